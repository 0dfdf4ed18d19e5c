import type { Limit } from "./limit.ts";

export const calibrations = {} satisfies Record<string, Limit>;
