import type { Operation } from "../../http/operation.ts";

export const calibrationOperations: readonly Operation[] = [];
