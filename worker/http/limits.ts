/** Every limit of the service. They count bytes and work, never time: a Worker's clock stands still while it computes. */
import { analytics } from "./limits/analytics.ts";
import { calibrations } from "./limits/calibrations.ts";
import { datasets } from "./limits/datasets.ts";
import { fits } from "./limits/fits.ts";
import { jobs } from "./limits/jobs.ts";
import { type Limit, limit, MB } from "./limits/limit.ts";
import { market } from "./limits/market.ts";
import { simulations } from "./limits/simulations.ts";
import { tables } from "./limits/tables.ts";

const requests = {
  memoryBytes: limit(100 * MB, 4000 * MB, "Memory that all the requests and job slices in one isolate may reserve"),
  bodyBytes: limit(100 * MB, 100_000 * MB, "One request's body, as sent"),
  jsonBytes: limit(24 * MB, 400 * MB, "A JSON body that holds a table"),
  optionBytes: limit(2 * MB, 20 * MB, "Any other JSON body, or the `options` part of an upload"),
  jsonDepth: limit(32, 32, "Nesting in a JSON body"),
  files: limit(64, 1024, "Files in one request"),
  chartCells: limit(600_000, 20_000_000, "Cells of a table that a chart draws"),
  chartShapes: limit(15_000, 500_000, "Tiles, dots and bars in a chart"),
  tokenSeconds: limit(30 * 86_400, 30 * 86_400, "A token's life"),
};

export const limitTable = { requests, tables, fits, market, simulations, analytics, jobs, datasets, calibrations };

export type Limits = {
  readonly [Area in keyof typeof limitTable]: { readonly [Name in keyof (typeof limitTable)[Area]]: number };
};

/** The table of limits with each entry replaced by what `pick` makes of it. */
export function mapLimits<T>(pick: (limit: Limit) => T): Record<string, Record<string, T>> {
  const mapArea = (area: Record<string, Limit>): Record<string, T> =>
    Object.fromEntries(Object.entries(area).map(([name, entry]) => [name, pick(entry)]));
  return Object.fromEntries(Object.entries(limitTable).map(([name, area]) => [name, mapArea(area)]));
}

export const workerLimits = mapLimits((entry) => entry.worker) as Limits;
export const machineLimits = mapLimits((entry) => entry.machine) as Limits;
