import type { Limit } from "./limit.ts";

export const fits = {} satisfies Record<string, Limit>;
