import type { Operation } from "../../http/operation.ts";

export const analyticsOperations: readonly Operation[] = [];
