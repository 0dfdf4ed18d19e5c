import type { Operation } from "../../http/operation.ts";

export const obligationOperations: readonly Operation[] = [];
