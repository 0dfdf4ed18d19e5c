import type { Limit } from "./limit.ts";

export const datasets = {} satisfies Record<string, Limit>;
