import type { Limit } from "./limit.ts";

export const market = {} satisfies Record<string, Limit>;
