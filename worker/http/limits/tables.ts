import type { Limit } from "./limit.ts";

export const tables = {} satisfies Record<string, Limit>;
