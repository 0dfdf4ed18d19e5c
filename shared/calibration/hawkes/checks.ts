/** Does a fit of Eq. 1 describe the events? The rescaled times of those that it did not see, and the spread and TEDs of a simulated path. */

import { info, notesAmong, warning } from "../../notes.ts";
import { twoSidedP } from "../../numerics/test-distributions.ts";
import { type Events, RESUMED } from "../events/events.ts";
import { type FitTest, kolmogorovSurvival, Residuals, residualTable } from "../rescaling.ts";
import { type CheckOptions, compareDistributions } from "../spread-profile.ts";
import { TRAINING_SHARE, verdictOf } from "../verdict.ts";
import type { HawkesFit } from "./fit.ts";
import { passWork } from "./optimiser.ts";
import { HawkesProcess } from "./process.ts";
import { type SimulationLimits, simulatedBook } from "./simulate.ts";

const notConverged = warning(
  "not-converged",
  "The fit did not converge within its work limit. Give decays and beta, or narrow start and end.",
  "own-machine",
);
const noSpread = info("no-spread", "The events have no spread, so there are no distributions of it and its TEDs.");

/** The simulated book's examples and episodes, and the episodes of the data. */
export const checkBytes = ({ times }: Events): number => Math.min(2e6 + 100 * times.length, 12e6) + 10 * times.length;

function rescale(events: Events, fit: HawkesFit) {
  const { times, fired, bidQueues, askQueues, types, duration } = events;
  const process = new HawkesProcess({ ...fit, parameters: fit.trained ?? fit.parameters });
  const firstHeldOut = Math.ceil(TRAINING_SHARE * times.length);
  const residuals = types.map((type) => new Residuals(type));
  const pooled = new Residuals("pooled");
  const silentSeconds = new Float64Array(types.length);
  for (let row = 0; row < times.length; row++) {
    process.approach(events, row);
    process.integrate();
    for (let type = 0; (fired[row] & RESUMED) === 0 && type < types.length; type++) {
      silentSeconds[type] += process.silenceOf(type);
      if (row < firstHeldOut) continue;
      residuals[type].compensator += process.integralOf(type);
      if (((fired[row] >> type) & 1) === 0) continue;
      pooled.compensator = residuals[type].compensator;
      pooled.event(0);
      residuals[type].event(Math.log1p(type < 3 ? bidQueues[row] : askQueues[row]));
    }
    process.pass(events, row);
  }
  return { residuals, pooled, negativeShares: silentSeconds.map((seconds) => Math.max(seconds / duration, 0)) };
}

/** The fit's own error adds to that of the held-out rows, as if they were fewer by the share that it saw. */
const withFitError = (test: FitTest): FitTest => {
  const count = TRAINING_SHARE * test.events;
  const isDistance = test.test === "uniformity";
  return {
    ...test,
    pValue: isDistance ? kolmogorovSurvival(test.statistic, count) : twoSidedP(test.statistic * Math.sqrt(count)),
  };
};

export function* checkHawkes(events: Events, fit: HawkesFit, options: CheckOptions, limits: SimulationLimits) {
  const { residuals, pooled, negativeShares } = rescale(events, fit);
  yield passWork(events);
  const hasSpread = events.spreads.some((spread) => spread > 0);
  // Types that are each too rare to judge may fail together.
  const together = residuals.length > 1 ? pooled.tests().filter(({ test }) => test === "uniformity") : [];
  const tests = [...residuals.flatMap((each) => each.tests()), ...together].map(withFitError);
  yield passWork(events);
  return {
    verdict: verdictOf(tests, fit.converged, options.significance),
    converged: fit.converged,
    negativeShares,
    residuals: residualTable(residuals),
    ...(hasSpread && compareDistributions(events, options, simulatedBook(events, fit, options.seed, limits))),
    notes: notesAmong(!fit.converged && notConverged, !hasSpread && noSpread),
  };
}
