/**
 * The daily shape is cut where the rate changes by more than clustering explains, but it measures clustering over only
 * a few minutes. Slower feedback then has its largest swings cut out as the time of day, and comes out too weak. So
 * feedback that is plain even then sets the price of a cut: with the branching ratio n, counts over long spans have
 * 1/(1 − n)² times Poisson's variance. Once is enough. Further rounds would take a wavy day's real changes for feedback.
 */
import { LAMBDA_PLUS } from "./likelihood.ts";
import { corrected, fitLinearOpenings, PLAIN_LEVEL, testAlpha } from "./openings.ts";
import { type Openings, openingsOf, type SpreadSeries, tallyOf } from "./series.ts";

export function openingsThroughDay(series: SpreadSeries): Openings {
  const tally = tallyOf(series, 1);
  const openings = openingsOf(series, tally.shape());
  const steps = openings.shape.levels.length;
  if (steps === tally.shape(Infinity).levels.length) return openings;
  const fit = fitLinearOpenings(openings);
  if (testAlpha(openings, fit).pValue > PLAIN_LEVEL) return openings;
  const quietShare = (corrected(fit).parameters[LAMBDA_PLUS] * openings.duration) / openings.count;
  const shape = tally.shape(quietShare ** -2);
  return shape.levels.length < steps ? openingsOf(series, shape) : openings;
}
