/** The paper's three spread models, each fitted to the whole sample and judged by a fit to its early part. */
import type { Steps } from "../../memory.ts";
import { NANOSECOND } from "../../work.ts";
import { DailyShape } from "../daily-shape.ts";
import { checkSpreadModel, misfitsOf } from "./checks.ts";
import { closingWeight, fitClosings, spreadTypes } from "./closings.ts";
import { jumpLawsOf } from "./jumps.ts";
import { modelOf } from "./model.ts";
import { fitLinearOpenings, fitQuadraticOpenings, type OpeningFits, testFeedback } from "./openings.ts";
import { thresholdsOf } from "./risk.ts";
import type { SpreadSample } from "./sample.ts";
import { headOf, type Openings, openingsOf, tallyOf, trainingRows } from "./series.ts";

/** Of one stage of a fit, for each row of the series. */
export const FIT_ROW_WORK = 300 * NANOSECOND;

function* fitOpenings(openings: Openings, beta?: number): Steps<OpeningFits> {
  const linear = fitLinearOpenings(openings, beta);
  yield 2 * FIT_ROW_WORK * openings.gaps.length;
  const quadratic = fitQuadraticOpenings(openings, linear);
  yield 2 * FIT_ROW_WORK * openings.gaps.length;
  return { linear, quadratic };
}

/** Best first by BIC. The early fits take the time of day from the whole sample, as no morning foretells an afternoon's. */
export function* fitCandidates(sample: SpreadSample, { beta, significance }: { beta?: number; significance: number }) {
  const { series, openings, timeOfDay } = sample;
  const first = trainingRows(series);
  const head = headOf(series, first);
  const earlyOpenings = openingsOf(head, openings.shape);
  const { fits: whole, tests } = testFeedback(openings, yield* fitOpenings(openings, beta));
  const early = earlyOpenings.count > 0 ? yield* fitOpenings(earlyOpenings, beta) : undefined;
  const jumps = jumpLawsOf(series);
  const [constant, proportional] = (["linear", "stabilized"] as const).map((type) =>
    timeOfDay ? tallyOf(series, -1, (spread) => closingWeight(type, spread)).shape() : new DailyShape(),
  );
  const candidates = [];
  for (const type of spreadTypes) {
    const side = type === "quadratic" ? type : "linear";
    const shape = type === "stabilized" ? proportional : constant;
    const fit = { type, openings: whole[side], closings: fitClosings(series, type, shape), jumps };
    // With no early opening there is no early fit, and so no row to judge one on.
    const judged = early ? { ...fit, openings: early[side], closings: fitClosings(head, type, shape) } : fit;
    const { residuals, verdict } = checkSpreadModel(series, judged, significance, early ? first : Infinity);
    yield FIT_ROW_WORK * series.times.length;

    const logLikelihood = fit.openings.logLikelihood + fit.closings.logLikelihood;
    const levels = openings.shape.levels.length + shape.levels.length;
    const parameters = levels + 1 + Number(beta === undefined) + Number(type === "quadratic");
    const criterion = (price: number): number => price * parameters - 2 * logLikelihood;
    const heldOut = misfitsOf(residuals);
    const row = {
      model: type,
      outcome: verdict.outcome,
      pValue: verdict.pValue,
      openingKs: heldOut.openingKs,
      closingKs: heldOut.closingKs,
      converged: fit.openings.converged,
      logLikelihood,
      parameters,
      aic: criterion(2),
      bic: criterion(Math.log(openings.count + fit.closings.count)),
      regime: verdict.outcome === "not-rejected" ? thresholdsOf(modelOf(fit)).regime : null,
    };
    candidates.push({ fit, residuals, verdict, heldOut, row });
  }
  candidates.sort((a, b) => Number(b.row.converged) - Number(a.row.converged) || a.row.bic - b.row.bic);
  return { candidates, tests };
}
