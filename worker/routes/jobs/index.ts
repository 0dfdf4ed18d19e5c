import type { Operation } from "../../http/operation.ts";

export const jobOperations: readonly Operation[] = [];
