import type { Operation } from "../../http/operation.ts";
import { jobEvents } from "./events.ts";
import { cancelJob, deleteJob, getJob, listJobs } from "./jobs.ts";

export const jobOperations: readonly Operation[] = [listJobs, getJob, cancelJob, deleteJob, jobEvents];
