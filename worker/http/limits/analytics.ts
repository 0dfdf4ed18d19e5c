import type { Limit } from "./limit.ts";

export const analytics = {} satisfies Record<string, Limit>;
