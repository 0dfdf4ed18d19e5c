/** A spread's history made ready for any of its models, and what their answers have in common. */
import { type SimulationModel, startPath } from "../../crisis/models.ts";
import { InputError } from "../../errors.ts";
import { significant } from "../../numerics/rounding.ts";
import { tableOfRows } from "../../table/flatten.ts";
import type { Table } from "../../table/table.ts";
import { type CheckOptions, compareDistributions } from "../spread-profile.ts";
import { hideStubQuotes } from "./jumps.ts";
import { type Openings, openingsOf, type SpreadSeries } from "./series.ts";
import { openingsThroughDay } from "./time-of-day.ts";

export interface SpreadSample {
  /** In the caller's ticks. */
  readonly given: SpreadSeries;
  /** In steps of `tickMultiple` of them. */
  readonly series: SpreadSeries;
  readonly tickMultiple: number;
  readonly stubs: number;
  readonly timeOfDay: boolean;
  readonly openings: Openings;
}

/** Gives the columns that place a second of the series in the day. */
export type Label = (seconds: number) => object;

/** Fewer spreads may share a factor by chance. */
const LEAST_ROWS_FOR_TICK = 20;

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** The models' least spread is one tick. A tick finer than the price step would put that floor out of reach. */
function tickMultipleOf({ spreads }: SpreadSeries): number {
  if (spreads.length < LEAST_ROWS_FOR_TICK) return 1;
  let divisor = 0;
  for (let row = 0; row < spreads.length && divisor !== 1; row++) divisor = greatestDivisor(spreads[row] || 0, divisor);
  return divisor || 1;
}

/** The series starts at time 0. */
export function sampleOf(given: SpreadSeries, timeOfDay = true): SpreadSample {
  const stubs = hideStubQuotes(given);
  const tickMultiple = tickMultipleOf(given);
  const series = tickMultiple > 1 ? { ...given, spreads: given.spreads.map((spread) => spread / tickMultiple) } : given;
  const openings = timeOfDay ? openingsThroughDay(series) : openingsOf(series);
  if (openings.count > 0) return { given, series, tickMultiple, stubs, timeOfDay, openings };
  throw new InputError("The spread never widens, so there is nothing to fit. Send more data, or widen start and end.");
}

/** A crisis at `barrier` + 1 ticks, in the sample's steps, and the other way about. */
export const barrierInSteps = ({ tickMultiple }: SpreadSample, barrier: number): number =>
  Math.max(Math.ceil((barrier + 1) / tickMultiple) - 1, 1);
export const barrierInTicks = ({ tickMultiple }: SpreadSample, barrier: number): number =>
  (barrier + 1) * tickMultiple - 1;

export const twoDigits = (value: number): number => significant(value, 2);

export const dailyShapeTable = ({ openings: { shape } }: SpreadSample, label: Label): Table =>
  tableOfRows(shape.starts.map((start, step) => ({ ...label(start), level: shape.levels[step] })));

/** The data beside one path of the model, which is followed for `work` at most. */
export function besideData(
  { given, tickMultiple }: SpreadSample,
  options: CheckOptions,
  { model, horizon, work }: { model: SimulationModel; horizon: number; work: number },
) {
  return compareDistributions(given, options, (see) => {
    const path = startPath({ model, horizon, seed: options.seed, replica: 0 });
    path.watch = (time, spread) => see(time, tickMultiple * spread);
    path.advance(work);
    see(path.time, Number.NaN);
  });
}
