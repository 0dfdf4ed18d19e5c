/** A spread through time, and its openings. */
import { DailyShape, DayTally } from "../daily-shape.ts";
import { TRAINING_SHARE } from "../verdict.ts";

/**
 * Each spread, in whole ticks, holds from its time in seconds until the next. Times rise strictly, the last one
 * ends the sample, and NaN marks a book that is unobserved, locked or one-sided.
 */
export interface SpreadSeries {
  readonly times: Float64Array;
  readonly spreads: Float64Array;
}

export const SERIES_BYTES_PER_ROW = 16;

/** The rows that a model is fitted to before it is judged on the others. */
export const trainingRows = ({ times }: SpreadSeries): number => Math.ceil(TRAINING_SHARE * times.length);

export const headOf = ({ times, spreads }: SpreadSeries, rows: number): SpreadSeries => ({
  times: times.subarray(0, rows),
  spreads: spreads.subarray(0, rows),
});

/** In `Openings.sizes`: the gap ends with no opening, or was not observed at all. */
const QUIET = 0;
export const UNSEEN = -1;

export interface Openings {
  /** The seconds from each mark to the next. */
  readonly gaps: Float64Array;
  /** The ticks that the spread opens by at the end of each gap, or `QUIET` or `UNSEEN`. */
  readonly sizes: Float64Array;
  /** The time of day's factor on λ₀⁺ at each mark: `shape` over `meanLevel`, its mean in the observed time. */
  readonly levels: Float64Array;
  readonly shape: DailyShape;
  readonly meanLevel: number;
  readonly count: number;
  readonly ticks: number;
  /** Observed seconds. */
  readonly duration: number;
}

type Totals = Pick<Openings, "count" | "ticks" | "duration">;

function totalsOf(gaps: Float64Array, sizes: Float64Array): Totals {
  let [count, ticks, duration] = [0, 0, 0];
  for (let mark = 0; mark < gaps.length; mark++) {
    if (sizes[mark] === UNSEEN) continue;
    duration += gaps[mark];
    ticks += sizes[mark];
    if (sizes[mark] !== QUIET) count++;
  }
  return { count, ticks, duration };
}

/** A mark is an opening, an edge of an unobserved stretch, or the end. */
const isMark = (spreads: Float64Array, row: number): boolean =>
  !(spreads[row] <= spreads[row - 1]) || row + 1 === spreads.length;

export function countMarks({ spreads }: SpreadSeries): number {
  let count = 0;
  for (let row = 1; row < spreads.length; row++) count += Number(isMark(spreads, row));
  return count;
}

/** The changes on one `side`, 1 or −1, through the day. Their rate is otherwise in proportion to `weight`. */
export function tallyOf({ times, spreads }: SpreadSeries, side: number, weight = (_spread: number) => 1): DayTally {
  const tally = new DayTally(times[times.length - 1]);
  for (let row = 1; row < times.length; row++) {
    if (Number.isNaN(spreads[row - 1])) continue;
    tally.expose(times[row - 1], times[row], weight(spreads[row - 1]));
    if (side * (spreads[row] - spreads[row - 1]) > 0) tally.count(times[row]);
  }
  return tally;
}

export function openingsOf(series: SpreadSeries, shape = new DailyShape()): Openings {
  const { times, spreads } = series;
  const length = countMarks(series);
  const [gaps, sizes, levels] = [0, 1, 2].map(() => new Float64Array(length));
  let exposure = 0;
  for (let row = 1, mark = 0, since = times[0]; row < times.length; row++) {
    if (!isMark(spreads, row)) continue;
    const change = spreads[row] - spreads[row - 1];
    gaps[mark] = times[row] - since;
    if (!Number.isNaN(spreads[row - 1])) exposure += shape.integral(since, times[row]);
    levels[mark] = shape.at(times[row]);
    sizes[mark++] = change > 0 ? change : Number.isNaN(spreads[row - 1]) ? UNSEEN : QUIET;
    since = times[row];
  }
  const totals = totalsOf(gaps, sizes);
  const meanLevel = exposure / totals.duration;
  for (let mark = 0; mark < length; mark++) levels[mark] /= meanLevel;
  return { gaps, sizes, levels, shape, meanLevel, ...totals };
}

const STRETCHES = 16;

/** About `marks` of the openings, in stretches from all over the sample that are joined end to end. */
export function excerptOf(openings: Openings, marks: number): Openings {
  const [length, spacing] = [marks, openings.gaps.length].map((total) => Math.floor(total / STRETCHES));
  const [gaps, sizes, levels] = [openings.gaps, openings.sizes, openings.levels].map((all) => {
    const picked = new Float64Array(length * STRETCHES);
    for (let k = 0; k < STRETCHES; k++) picked.set(all.subarray(k * spacing, k * spacing + length), k * length);
    return picked;
  });
  return { ...openings, gaps, sizes, levels, ...totalsOf(gaps, sizes) };
}
