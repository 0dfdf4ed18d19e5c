import type { Limit } from "./limit.ts";

export const jobs = {} satisfies Record<string, Limit>;
