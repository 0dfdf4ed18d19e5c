import { type Limit, limit, MB } from "./limit.ts";

export const market = {
  textBytes: limit(1000 * MB, 200_000 * MB, "The market files of one request or part, once decompressed"),
  rows: limit(
    8_000_000,
    500_000_000,
    "Lines in the market files of one request or part, and rows of a stored day that a request reads",
  ),
  files: limit(200, 5000, "Market files of one request, counting each one in a zip"),
  episodes: limit(200_000, 5_000_000, "Episodes in one answer, over all its thresholds"),
  restingOrders: limit(200_000, 10_000_000, "Orders on the book at one time"),
  priceLevels: limit(50_000, 500_000, "Occupied prices on the book at one time"),
  recentStates: limit(250_000, 10_000_000, "Timestamps within the span that the lagged covariates look back"),
} satisfies Record<string, Limit>;
