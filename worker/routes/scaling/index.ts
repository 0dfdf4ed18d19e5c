import type { Operation } from "../../http/operation.ts";

export const scalingOperations: readonly Operation[] = [];
