/** From a spread's history to the empirical model, the verdict on it, and its distance from a crisis. */

import { info, type Note, notesAmong, warning } from "../../notes.ts";
import { withInterval } from "../../numerics/estimate.ts";
import { EMPIRICAL_VERSION, type EmpiricalModel } from "../../spread/empirical/model.ts";
import { CHANGE_WORK } from "../../spread/empirical/path.ts";
import { Table } from "../../table/table.ts";
import { residualTable } from "../rescaling.ts";
import { type SpreadOptions, spreadBytes } from "../spread/calibrate.ts";
import { fitCandidates } from "../spread/candidates.ts";
import { misfitsOf } from "../spread/checks.ts";
import { notesOnSample } from "../spread/notes.ts";
import { FEEDBACK_LEVEL } from "../spread/openings.ts";
import { marginOf, noRisk } from "../spread/risk.ts";
import {
  barrierInSteps,
  barrierInTicks,
  besideData,
  dailyShapeTable,
  type Label,
  sampleOf,
  twoDigits,
} from "../spread/sample.ts";
import type { SpreadSeries } from "../spread/series.ts";
import { thresholdOf } from "../spread-profile.ts";
import { verdictOf } from "../verdict.ts";
import { branchingBytes, fitBranching } from "./branching.ts";
import { checkedChance, empiricalChance, observedChance } from "./crisis.ts";
import { designBytes } from "./design.ts";
import { fitEmpirical } from "./model.ts";

/** By default a crisis is a spread wider than the market's for this share of its time. */
const BARRIER_QUANTILE = 0.999;
/** The default horizon is the mean time of so many openings, or this share of the sample if that is less. */
const [HORIZON_OPENINGS, HORIZON_SHARE] = [300, 0.05];
/** The path that is set beside the data stops after this many changes. */
const MOST_SHOWN_CHANGES = 500_000;

/** The stages take their memory in turn. */
export const empiricalBytes = (series: SpreadSeries): number =>
  Math.max(
    spreadBytes(series, {}),
    20 * series.times.length + Math.max(designBytes(series), branchingBytes(series.times.length)),
  );

function notesOnFit(isSupported: boolean, pValue: number, share: number, droughtRatio: number): Note[] {
  return notesAmong(
    !isSupported &&
      warning(
        "model-not-supported",
        "The data do not support the model, so it gives no regime, margin or chance of a crisis.",
      ),
    pValue >= FEEDBACK_LEVEL && warning("no-feedback", "The test finds no feedback: the branching ratio may be 0."),
    Math.abs(Math.log2(droughtRatio)) > 1 &&
      warning(
        "droughts-differ",
        `The simulated median drought is ${droughtRatio.toPrecision(2)} times the observed one. See tedDistribution.`,
      ),
    share < 1 &&
      info("waits-sampled", `The hazards were fitted to an even sample of ${twoDigits(100 * share)}% of the changes.`),
    info(
      "no-paper-parameters",
      "Of the paper's parameters this model has only lambdaPlus, and it has no rolling windows.",
    ),
  );
}

/** The series starts at time 0. The paper's models are fitted too, for comparison. */
export function* calibrateEmpirical(
  given: SpreadSeries,
  options: Omit<SpreadOptions, "model">,
  limits: { readonly simulationWork: number },
  label: Label,
) {
  const sample = sampleOf(given, options.timeOfDay);
  const { series, openings } = sample;
  const { candidates, tests } = yield* fitCandidates(sample, options);
  const { quietRate, ratio, test, memories } = yield* fitBranching(openings);
  const fit = yield* fitEmpirical(series, quietRate.estimate);
  const verdict = verdictOf(
    fit.residuals.flatMap((each) => each.tests()),
    fit.converged,
    options.significance,
  );
  const isSupported = verdict.outcome === "not-rejected";

  const { duration, count } = openings;
  const horizon = options.horizon ?? twoDigits(duration * Math.min(HORIZON_OPENINGS / count, HORIZON_SHARE));
  const steps = options.barrier ? barrierInSteps(sample, options.barrier) : thresholdOf(series, BARRIER_QUANTILE);
  const barrier = barrierInTicks(sample, steps);
  const model: EmpiricalModel = {
    type: "empirical",
    version: EMPIRICAL_VERSION,
    alpha: 1,
    barrier: steps,
    fitted: fit.fitted,
  };
  const changeRate = series.times.length / duration;
  const simulated =
    isSupported && (yield* empiricalChance(model, fit, { ...options, horizon, changeRate }, limits.simulationWork));
  const crisis = simulated ? checkedChance(simulated, observedChance(series, steps, horizon)) : undefined;
  const work = CHANGE_WORK * Math.min(1e4 + 4 * series.times.length, MOST_SHOWN_CHANGES);
  const beside = besideData(sample, options, { model: { ...model, barrier: Infinity }, horizon: duration, work });
  const droughtRatio = beside.distributions.model.medianMs / beside.distributions.observed.medianMs;
  const branchingRatio = { estimate: ratio.estimate, low: ratio.low, high: ratio.high };
  const none = withInterval(Number.NaN, Number.NaN);
  return {
    verdict,
    converged: fit.converged,
    heldOut: misfitsOf(fit.residuals),
    risk: {
      ...noRisk(verdict.summary),
      ...(crisis && {
        supported: true,
        reason: undefined,
        regime: ratio.high < 1 ? ("stable" as const) : ("critical" as const),
        branchingRatio,
        margin: marginOf(branchingRatio),
        crisis: { spread: barrier + 1, horizon, ...crisis.chance },
      }),
    },
    tests: { ...tests, branchingRatio: { ...ratio, ...test } },
    memories,
    estimates: { lambdaPlus: quietRate, lambdaMinus: none, alpha: none, beta: none },
    logLikelihood: fit.logLikelihood,
    comparison: candidates.map(({ row }) => row),
    ...beside,
    residuals: residualTable(fit.residuals),
    dailyShape: dailyShapeTable(sample, label),
    rolling: Table.of({}),
    model,
    sample: { seconds: duration, openings: count, closings: candidates[0].fit.closings.count },
    notes: [
      ...notesOnSample(sample),
      ...notesOnFit(isSupported, test.pValue, fit.share, droughtRatio),
      ...(crisis?.notes ?? []),
    ],
    options: { ...options, barrier, horizon, model: model.type },
  };
}
