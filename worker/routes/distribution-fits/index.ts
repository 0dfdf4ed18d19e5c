import type { Operation } from "../../http/operation.ts";
import { comparison } from "./comparison.ts";
import { gamlss } from "./gamlss.ts";
import { glm } from "./glm.ts";
import { predictions } from "./predictions.ts";

export const distributionFitOperations: readonly Operation[] = [glm, gamlss, comparison, predictions];
