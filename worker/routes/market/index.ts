import type { Operation } from "../../http/operation.ts";

export const marketOperations: readonly Operation[] = [];
