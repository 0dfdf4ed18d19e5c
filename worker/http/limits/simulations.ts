import type { Limit } from "./limit.ts";

export const simulations = {} satisfies Record<string, Limit>;
