import type { Operation } from "../http/operation.ts";
import { analyticsOperations } from "./analytics/index.ts";
import { calibrationOperations } from "./calibrations/index.ts";
import { datasetOperations } from "./datasets/index.ts";
import { distributionFitOperations } from "./distribution-fits/index.ts";
import { jobOperations } from "./jobs/index.ts";
import { linearFitOperations } from "./linear-fits/index.ts";
import { marketOperations } from "./market/index.ts";
import { obligationOperations } from "./obligations/index.ts";
import { scalingOperations } from "./scaling/index.ts";
import { serviceOperations } from "./service.ts";
import { simulationOperations } from "./simulations/index.ts";

export const operations: readonly Operation[] = [
  ...marketOperations,
  ...obligationOperations,
  ...linearFitOperations,
  ...distributionFitOperations,
  ...simulationOperations,
  ...analyticsOperations,
  ...scalingOperations,
  ...jobOperations,
  ...datasetOperations,
  ...calibrationOperations,
  ...serviceOperations,
];
