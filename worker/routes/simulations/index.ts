import type { Operation } from "../../http/operation.ts";

export const simulationOperations: readonly Operation[] = [];
