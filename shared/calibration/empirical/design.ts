/** The rows of the empirical model's regressions: one for each wait, with the covariates at its start. */
import { sumOfSquares, weightedSum } from "../../numerics/dense.ts";
import { evenShare, sampleQuantile, spacedSample } from "../../numerics/select.ts";
import { covariateNames, covariatesOf, isShortCount, LOG_WAIT, logSeconds } from "../../spread/empirical/memory.ts";
import { type CovariateRange, standardised } from "../../spread/empirical/model.ts";
import type { SpreadSeries } from "../spread/series.ts";
import { waitsOf } from "./waits.ts";

/** More waits than this add little to a fit of a few hundred coefficients. Beyond it they are sampled. */
export const MOST_ROWS = 50_000;
/** The share of a covariate's values, at each end, that lies outside its range. */
const TRIMMED = 0.001;
/** Short counts are held sooner, as a rate that rises with them without limit can trap a path in endless flicker. */
const TRIMMED_COUNTS = 0.1;

/** Two designs, and a regression's copy of one. */
export const designBytes = ({ times }: SpreadSeries): number =>
  Math.min(times.length, MOST_ROWS) * 3 * 8 * (covariateNames.length + 4);

export interface Design {
  /** Standardised. */
  readonly columns: Float64Array[];
  readonly ranges: CovariateRange[];
  /** Of each wait: its length, its spread, and the jumps that began and ended it. */
  readonly seconds: Float64Array;
  readonly spreads: Float64Array;
  readonly lastJumps: Float64Array;
  readonly jumps: Float64Array;
  /** The share of the waits that have a row. */
  readonly share: number;
}

/** Standardises the column in place. */
function rangeOf(column: Float64Array, index: number): CovariateRange {
  const sorted = spacedSample(column, 4096).sort();
  const trimmed = isShortCount(index) ? TRIMMED_COUNTS : TRIMMED;
  const [low, high] = [TRIMMED, 1 - trimmed].map((quantile) => sampleQuantile(sorted, quantile) || 0);
  const held = sorted.map((value) => Math.min(Math.max(value, low), high));
  const centre = weightedSum(held) / held.length || 0;
  const deviation = Math.sqrt(sumOfSquares(held, centre) / held.length);
  const range = { low, high, centre, scale: deviation > 1e-3 ? 1 / deviation : 0 };
  for (let i = 0; i < column.length; i++) column[i] = standardised(column[i], range);
  return range;
}

export function designOf(series: SpreadSeries, clock: number): Design {
  const capacity = Math.min(series.times.length, MOST_ROWS);
  const share = capacity / series.times.length;
  const vectors = (count: number): Float64Array[] => Array.from({ length: count }, () => new Float64Array(capacity));
  const columns = vectors(covariateNames.length);
  const [lengths, spreads, lastJumps, jumps] = vectors(4);
  const x = new Float64Array(columns.length);
  let count = 0;
  for (const { row, memory, seconds, dithered, jump } of waitsOf(series, clock)) {
    // Openings and closings often alternate, so a fixed stride could see only one kind.
    if (evenShare(row) >= share || count === capacity) continue;
    covariatesOf(memory, x);
    x[LOG_WAIT] = logSeconds(seconds);
    for (let c = 0; c < x.length; c++) columns[c][count] = x[c];
    lengths[count] = dithered;
    spreads[count] = memory.spread;
    lastJumps[count] = memory.jump;
    jumps[count++] = jump;
  }
  const filled = (vector: Float64Array): Float64Array => vector.subarray(0, count);
  const used = columns.map(filled);
  return {
    columns: used,
    ranges: used.map(rangeOf),
    seconds: filled(lengths),
    spreads: filled(spreads),
    lastJumps: filled(lastJumps),
    jumps: filled(jumps),
    share,
  };
}
