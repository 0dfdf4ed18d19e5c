/** Repeated calibrations of simulated markets. The tests run a few replications, and the benchmark many. */

import { fitBranching } from "../../shared/calibration/empirical/branching.ts";
import { calibrateFlux } from "../../shared/calibration/flux/calibrate.ts";
import { checkHawkes } from "../../shared/calibration/hawkes/checks.ts";
import { fitHawkes, priceTest } from "../../shared/calibration/hawkes/fit.ts";
import { meanFactorOf, normTable, radiusOf, spectralRadius } from "../../shared/calibration/hawkes/kernels.ts";
import { priceTerms } from "../../shared/calibration/hawkes/layout.ts";
import { fitBinnedKernels } from "../../shared/calibration/hawkes/nonparametric.ts";
import { calibrateSpread } from "../../shared/calibration/spread/calibrate.ts";
import { fitLinearOpenings, fitQuadraticOpenings, testFeedback } from "../../shared/calibration/spread/openings.ts";
import { sampleOf as spreadSampleOf } from "../../shared/calibration/spread/sample.ts";
import { completed } from "../../shared/memory.ts";
import { machineLimits } from "../../worker/limits.ts";
import { parametersOf, seriesOf, simulateEvents, simulateSpread, weightOf } from "./oracles.ts";
import { sampleOf } from "./samples.ts";

export const limits = machineLimits.calibrations;
const checks = { significance: 0.05, seed: 1 };
export const background = { timeOfDay: true, mechanics: true };

export const spreadModels = {
  linear: { type: "linear", lambdaPlus: 0.5, lambdaMinus: 1, alpha: 0.3, beta: 1 },
  stabilized: {
    type: "stabilized",
    lambdaPlus: 1,
    lambdaMinus: 0.5,
    alpha: 0.5,
    beta: 20,
    opening: [0.75, 0.25],
    closing: [0.6, 0.3, 0.1],
  },
  quadratic: {
    type: "quadratic",
    lambdaPlus: 0.5,
    lambdaMinus: 1.5,
    alpha: 0.1,
    epsilon: 0.06,
    beta: 0.5,
    opening: [0.75, 0.25],
  },
  poisson: { type: "linear", lambdaPlus: 0.5, lambdaMinus: 1, alpha: 0, beta: 1 },
};

export const replicate = (count, run) => Array.from({ length: count }, (_, index) => run(index + 1));
export const mean = (values) => values.reduce((sum, value) => sum + Number(value), 0) / values.length;
export const covers = ({ low, high }, truth) => low <= truth && truth <= high;
export const isCovered = (errors) => Math.abs(errors) < 1.96;
const withoutSpread = ({ spread, ...data }) => data;

/** Unless `options` asks for more, the risk is for one short step and there are no windows, which keeps a study quick. */
export function spreadCalibration(model, horizon, seed, options = {}) {
  const quick = { ...checks, model: model.type, horizon: 1, barrier: 1, replicas: 10, windowSeconds: 2 * horizon };
  const series = seriesOf(simulateSpread(model, horizon, seed));
  return completed(calibrateSpread(series, { ...quick, ...options }, limits, (seconds) => ({ seconds })));
}

/** The tests of α, ε and the empirical model's branching ratio, without the rest of a calibration. */
export function feedbackIn(day) {
  const { openings } = spreadSampleOf(seriesOf(day));
  const linear = fitLinearOpenings(openings);
  const { tests } = testFeedback(openings, { linear, quadratic: fitQuadraticOpenings(openings, linear) });
  const { ratio, test } = completed(fitBranching(openings));
  return { ...tests, ratio: { ...ratio, ...test } };
}

/** Each parameter's error in standard errors, the price tests' p-values, and the verdict. */
export function hawkesTrial(model, count, seed, options = {}) {
  const { events } = sampleOf(withoutSpread(simulateEvents(model, count, seed)));
  const fit = completed(
    fitHawkes(events, { ...background, exponentials: model.decays.length, price: true, ...options }, limits.fitWork),
  );
  const errors = parametersOf(model).map(
    (truth, j) => (fit.parameters[j] - truth) / Math.sqrt(fit.covariance[j * (fit.parameters.length + 1)]),
  );
  const { firstDecay } = fit.layout;
  return {
    fit,
    weightErrors: [...errors.subarray(0, firstDecay)],
    decayErrors: [...errors.subarray(firstDecay)].filter(Number.isFinite),
    pValues: priceTerms.map((term) => priceTest(fit, [term]).pValue),
    outcome: completed(checkHawkes(events, fit, checks, limits)).verdict.outcome,
  };
}

/** Whether the spectral radius's interval covers it. The model must have no price terms. */
export function radiusTrial(model, count, seed) {
  const { events } = sampleOf(withoutSpread(simulateEvents(model, count, seed)));
  const fit = completed(
    fitHawkes(events, { ...background, exponentials: model.decays.length, price: false }, limits.fitWork),
  );
  return covers(radiusOf(meanFactorOf(events, fit), fit), spectralRadius(trueNorms(model, events)));
}

export function trueNorms({ kernels }, { meanQueue }) {
  return Float64Array.from({ length: 36 }, (_, at) => {
    const [i, j] = [Math.floor(at / 6), at % 6];
    return (
      weightOf(i, meanQueue, meanQueue) *
      kernels.reduce((sum, kernel) => sum + (i < 3 ? kernel[i][j] : kernel[5 - i][5 - j]), 0)
    );
  });
}

/** The error of each of the bid's non-parametric norms, in standard errors. The model must have no price terms. */
export function binnedTrial(model, count, seed) {
  const { events } = sampleOf(simulateEvents(model, count, seed));
  const edges = [0, 0.02, 0.05, 0.12, 0.3, 0.7, 1.5, 3, 6];
  const fit = completed(fitHawkes(events, { ...background, decays: model.decays, price: false }, limits.fitWork));
  const truth = trueNorms(model, events);
  const rows = normTable(events, meanFactorOf(events, fit), fit, fitBinnedKernels(events, fit, edges)).toJSON();
  return rows.slice(0, 18).map((row, at) => (row.nonParametric - truth[at]) / row.nonParametricError);
}

export function fluxTrial(model, count, seed, options = {}) {
  const sample = sampleOf(withoutSpread(simulateEvents(model, count, seed)));
  return completed(calibrateFlux(sample, { ...checks, ...background, decays: model.decays, ...options }, limits));
}

const leaps = Array.from({ length: 12 }, (_, k) => 0.6 ** k);
/** For `simulateSpread`: a market whose widest spreads come in a few long jumps. */
export const leaping = {
  type: "stabilized",
  lambdaPlus: 0.4,
  lambdaMinus: 1,
  alpha: 0.1,
  beta: 1,
  opening: leaps.map((weight) => weight / leaps.reduce((a, b) => a + b)),
};
