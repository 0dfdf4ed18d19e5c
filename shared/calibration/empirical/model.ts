/** From a spread's history to the empirical model, and to the evidence on it. */

import { InputError } from "../../errors.ts";
import type { Steps } from "../../memory.ts";
import type { TimeBins } from "../../regression/hazard/bins.ts";
import { type Level, levelOf } from "../../spread/empirical/memory.ts";
import type { Fitted, Hazards } from "../../spread/empirical/model.ts";
import { NANOSECOND } from "../../work.ts";
import { Residuals } from "../rescaling.ts";
import { largestJump } from "../spread/jumps.ts";
import { headOf, type SpreadSeries, trainingRows } from "../spread/series.ts";
import { type Design, designOf } from "./design.ts";
import { type BySides, fitJumps, fitWaits, mapSides, waitBins } from "./fit.ts";
import { rescaleEmpirical } from "./held-out.ts";
import { hazardOf, type Regression, rounded } from "./regression.ts";
import { clockOf, waitsOf } from "./waits.ts";

/** Of a walk through the series. */
const ROW_WORK = 300 * NANOSECOND;
/** With shorter steps, the first level would be the noise of a few seconds, and rare crises would all start there. */
const [MOST_LEVELS, LEAST_STEP_SECONDS] = [400, 60];

/** The level in the middle of each step of the observed time. */
function dayOf(series: SpreadSeries): Fitted["day"] {
  let seconds = 0;
  for (const wait of waitsOf(series, 0)) seconds += wait.seconds;
  const steps = Math.min(Math.ceil(seconds / LEAST_STEP_SECONDS), MOST_LEVELS);
  const stepSeconds = seconds / steps;
  const levels: Level[] = [];
  let elapsed = 0;
  for (const wait of waitsOf(series, 0)) {
    elapsed += wait.seconds;
    while (elapsed > (levels.length + 0.5) * stepSeconds) levels.push(levelOf(wait.memory).map(rounded));
  }
  return { stepSeconds, levels };
}

const listOf = <T>({ opening, closing }: BySides<T>): T[] => [opening, closing].flatMap(Object.values);

/** The held-out rows are forecast in this many stretches, each by a fit to all the rows before it. */
const STRETCHES = 3;
const LEAST_WAITS = 10;

export interface EmpiricalFit {
  readonly fitted: Fitted;
  /** A model that the data might as well have given, from standard normal draws. */
  draw(normal: () => number): Fitted;
  /** Of the held-out openings and closings. */
  readonly residuals: Residuals[];
  /** Of the times of the changes. */
  readonly logLikelihood: number;
  readonly converged: boolean;
  /** Of the waits that the regressions saw. */
  readonly share: number;
}

/** The waits are fitted to more and more of the day, and each fit is judged on what follows it. The last is to it all. */
export function* fitEmpirical(series: SpreadSeries, quietRate: number): Steps<EmpiricalFit> {
  const [first, rows] = [trainingRows(series), series.times.length];
  const clock = clockOf(headOf(series, first));
  const whole = designOf(series, clock);
  if (whole.jumps.length < LEAST_WAITS) {
    const fault = `The empirical model needs at least ${LEAST_WAITS} changes of the spread, and hundreds to be judged.`;
    throw new InputError(`${fault} Send more data, or widen start and end.`, { field: "model" });
  }
  const largest = largestJump(series);
  const jumps = yield* fitJumps(whole, largest);
  const widestSpread = series.spreads.reduce((widest, spread) => Math.max(widest, spread || 1), 1);
  const hazardsOf = ({ ranges }: Design, waits: BySides<Regression>, normal?: () => number): Hazards => ({
    quietRate,
    clock,
    widestSpread,
    largestJump: largest,
    covariates: ranges,
    after: mapSides((last, next) => {
      const { size, undo } = jumps[last][next];
      const wait = hazardOf(waits[last][next], normal);
      return { wait, size: hazardOf(size, normal), ...(undo && { undo: hazardOf(undo, normal) }) };
    }),
  });

  const residuals = [new Residuals("opening"), new Residuals("closing")];
  const edge = (stretch: number): number => Math.round(first + (stretch * (rows - first)) / STRETCHES);
  let earlier: BySides<Regression> | undefined;
  let bins: TimeBins | undefined;
  for (let stretch = 0; stretch < STRETCHES; stretch++) {
    const design = designOf(headOf(series, edge(stretch)), clock);
    yield ROW_WORK * rows;
    bins ??= waitBins(design, clock);
    earlier = yield* fitWaits(design, bins, earlier);
    rescaleEmpirical(headOf(series, edge(stretch + 1)), hazardsOf(design, earlier), edge(stretch), residuals);
    yield ROW_WORK * rows;
  }
  const waits = yield* fitWaits(whole, bins as TimeBins, earlier);
  const day = dayOf(series);
  return {
    fitted: { ...hazardsOf(whole, waits), day },
    draw: (normal) => ({ ...hazardsOf(whole, waits, normal), day }),
    residuals,
    logLikelihood: listOf(waits).reduce((sum, fit) => sum + fit.logLikelihood, 0) / whole.share,
    converged: [...listOf(waits), ...listOf(jumps).flatMap(Object.values)].every(({ converged }) => converged),
    share: whole.share,
  };
}
