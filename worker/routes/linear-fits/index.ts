import type { Operation } from "../../http/operation.ts";

export const linearFitOperations: readonly Operation[] = [];
