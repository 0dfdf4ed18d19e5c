import type { Operation } from "../../http/operation.ts";
import { jobEvents } from "./events.ts";
import { cancelJob, deleteJob, getJob, listJobs } from "./jobs.ts";
import { jobResults } from "./results.ts";
import { jobScaling } from "./scaling.ts";
import { estimateSweep, startSweep } from "./sweeps.ts";

export const jobOperations: readonly Operation[] = [
  startSweep,
  estimateSweep,
  listJobs,
  getJob,
  cancelJob,
  deleteJob,
  jobEvents,
  jobResults,
  jobScaling,
];
