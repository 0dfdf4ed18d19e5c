import type { Operation } from "../../http/operation.ts";

export const datasetOperations: readonly Operation[] = [];
