import type { Operation } from "../../http/operation.ts";

export const distributionFitOperations: readonly Operation[] = [];
