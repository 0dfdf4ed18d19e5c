import { machineLimits } from "../../worker/http/limits.ts";
import { unlimited } from "../support/uploads.ts";

export const context = { limits: machineLimits, reserve: unlimited };
