import { type Limit, limit } from "./limit.ts";

export const analytics = {
  work: limit(2.5e10, 5e11, "Multiply-adds in one analytics call. Past it, an approximation stands in and is named"),
  strangerWork: limit(1.2e8, 1.2e8, "The same for a call without a key to a deployed Worker: about 50 ms"),
  rows: limit(100_000, 5_000_000, "Rows of a spread distribution, over all the values of a list or range"),
  scalingWork: limit(2.5e10, 5e11, "Multiply-adds in one finite-size scaling analysis, with its resamples"),
} satisfies Record<string, Limit>;
