import { describe, expect, it } from "vitest";
import { checkFit } from "../../shared/regression/checks.ts";
import { fitDistribution } from "../../shared/regression/gamlss/index.ts";
import { distributionsAt, predict, typicalQuantiles } from "../../shared/regression/prediction/index.ts";
import { quantileByTime } from "../../shared/ted/obligations/recommendation.ts";
import { context, expectClose, expectNear, simulate, tableOf } from "./support.ts";

const Z = 1.959964;
/** Thirty bins, a quarter of a decade wide. The last has no end. */
const EDGES = [0, ...Array.from({ length: 29 }, (_, j) => 10 ** (j / 4 - 3))];
const WIDTHS = EDGES.map((edge, j) => (EDGES[j + 1] ?? Infinity) - edge);
const BASELINE = EDGES.map((_, j) => 2 - 0.33 * j + 0.5 * Math.sin(j));
const lateness = (j) => j / 29;

/** The predictors are an early effect, a late effect, and each bin's log hazard. */
const hazardsOf = ([early, late, ...baseline]) =>
  baseline.map((level, j) => Math.exp(level + (1 - lateness(j)) * early + lateness(j) * late));

/** All that a model has to supply. */
class PiecewiseExponential {
  jumps = EDGES;
  at(predictors) {
    this.hazards = hazardsOf(predictors);
    return this;
  }
  logSurvival(time) {
    return -this.hazards.reduce(
      (sum, hazard, j) => sum + hazard * Math.min(Math.max(time - EDGES[j], 0), WIDTHS[j]),
      0,
    );
  }
  inverseLogSurvival(logSurvival) {
    let [j, left] = [0, -logSurvival];
    for (; left > this.hazards[j] * WIDTHS[j]; j++) left -= this.hazards[j] * WIDTHS[j];
    return EDGES[j] + left / this.hazards[j];
  }
}

/** Bin by bin, S(t), ∫ S and ∫ 2tS from `since` on, given survival to it. */
function closedForms(predictors, since = 0, until = Infinity) {
  let [survival, mean, square] = [1, 0, 0];
  for (const [j, hazard] of hazardsOf(predictors).entries()) {
    const [from, to] = [Math.max(EDGES[j], since), Math.min(EDGES[j] + WIDTHS[j], until)];
    if (to <= from) continue;
    const after = survival * Math.exp(-hazard * (to - from));
    mean += (survival - after) / hazard;
    square += (2 * (survival * (from + 1 / hazard) - (after && after * (to + 1 / hazard)))) / hazard;
    survival = after;
  }
  return { survival, mean, variance: square - mean ** 2 };
}

const columns = simulate(1, 50, ({ normal, duration }) => ({ x: normal(), y: duration(1, 1, 0) }));
const { coding } = (await fitDistribution(tableOf(columns), { family: "lognormal", formula: "y ~ 0 + x" }, context))
  .model.predictors[0];
const COEFFICIENTS = [0.4, -0.2, ...BASELINE];
const ERRORS = COEFFICIENTS.map((_, k) => 0.03 + 0.002 * k);
const model = {
  predictors: COEFFICIENTS.map((value, k) => ({ coding: k < 2 ? coding : undefined, coefficients: [value] })),
  covariance: ERRORS.map((error, k) => [...Array(k).fill(0), error ** 2]),
  distribution: () => new PiecewiseExponential(),
  estimateWork: 1e5,
};
const predictorsAt = (x, coefficients = COEFFICIENTS) =>
  coefficients.map((value, k) => (k < 2 ? value * x * coding.columns[0].scale : value));

/** Half the width of a 95% interval by the delta method, from the coefficients themselves. */
function reachOf(quantity) {
  const moved = (k, by) => quantity(COEFFICIENTS.with(k, COEFFICIENTS[k] + by));
  return Z * Math.hypot(...ERRORS.map((error, k) => (error * (moved(k, 1e-4) - moved(k, -1e-4))) / 2e-4));
}

describe("a piecewise-exponential hazard whose effect changes with time", async () => {
  const [x, elapsed, time] = [0.7, 0.2, 3];
  const spec = { quantiles: [0.9], outlast: [time], elapsed, effects: true, level: 0.95 };
  const answer = JSON.parse(JSON.stringify(await predict(model, tableOf({ x: [x] }), spec, context)));
  const [[row], [quantile], [survival], [effect]] = [answer.rows, answer.quantiles, answer.survival, answer.effects];
  const exact = (coefficients, ...span) => closedForms(predictorsAt(x, coefficients), ...span);

  it.each([
    ["mean", (c) => exact(c).mean],
    ["variance", (c) => exact(c).variance],
    ["meanRemaining", (c) => exact(c, elapsed).mean],
  ])("has the %s of its closed form, with the interval", (name, of) => {
    expectNear(row[name], of(COEFFICIENTS), 1e-8);
    expectNear(
      Math.log(row[`${name}High`] / row[name]),
      reachOf((c) => Math.log(of(c))),
      1e-3,
    );
  });

  it("has its quantiles and its chances of outlasting", () => {
    expectNear(exact(COEFFICIENTS, 0, quantile.estimate).survival, 0.1, 1e-10);
    expectNear(exact(COEFFICIENTS, elapsed, elapsed + quantile.remaining).survival, 0.1, 1e-10);
    expectNear(row.tailProbability, exact(COEFFICIENTS, 0, elapsed).survival, 1e-10);
    expectNear(survival.probability, exact(COEFFICIENTS, 0, time).survival, 1e-10);
    expectNear(survival.givenElapsed, exact(COEFFICIENTS, elapsed, time).survival, 1e-10);
    const reach = reachOf((c) => Math.log(-Math.log(exact(c, 0, time).survival)));
    expectNear(Math.log(Math.log(survival.low) / Math.log(survival.probability)), reach, 1e-3);
    const [typical] = typicalQuantiles(model, [0.5], 0.95);
    expectNear(closedForms(predictorsAt(coding.covariates[0].median), 0, typical.estimate).survival, 0.5, 1e-10);
  });

  it.each([
    ["onMean", "mean"],
    ["onVariance", "variance"],
  ])("has the effect %s, with the interval", (name, moment) => {
    const at = (x, c) => closedForms(predictorsAt(x, c))[moment];
    const slope = (c) => (at(x + 1e-3, c) - at(x - 1e-3, c)) / 2e-3;
    expectNear(effect[name], slope(COEFFICIENTS), 1e-5);
    expectNear(effect[`${name}High`] - effect[name], reachOf(slope), 1e-2);
  });

  it("gives a target by time, below which that share of the time in droughts lies", () => {
    const [distribution] = distributionsAt(model, tableOf({ x: [x] }));
    const target = quantileByTime(distribution, 0.5);
    const { mean, survival } = exact(COEFFICIENTS, 0, target);
    expectNear((mean - target * survival) / exact(COEFFICIENTS, 0).mean, 0.5, 1e-6);
  });

  it("passes the checks on its own draws, and fails them on longer ones", () => {
    const rows = simulate(2, 2000, ({ uniform }) => {
      const x = 2 * uniform() - 1;
      // The first bin in which an exponential wait ends.
      const waits = hazardsOf(predictorsAt(x)).map((hazard) => -Math.log(uniform()) / hazard);
      const bin = waits.findIndex((wait, j) => wait < WIDTHS[j]);
      return { x, y: EDGES[bin] + waits[bin], mean: closedForms(predictorsAt(x)).mean };
    });
    const predictors = COEFFICIENTS.map((value, k) =>
      k < 2 ? Float64Array.from(rows.x, (x) => predictorsAt(x)[k]) : value,
    );
    const [right, wrong] = [1, 10].map((factor) =>
      checkFit(new PiecewiseExponential(), predictors, { response: Float64Array.from(rows.y, (y) => factor * y) }),
    );
    expectNear(right.fittedMean, rows.mean.reduce((sum, mean) => sum + mean) / 2000, 1e-8);
    for (const { quantile, observed, high } of right.coverage) expectClose(observed, quantile, 1.5 * (high - quantile));
    expect(wrong.warnings.map(({ code }) => code)).toContain("poor-coverage");
  });
});

it("a moment that a heavy tail lacks is infinite, without a closed form to say so", async () => {
  const pareto = {
    at: () => pareto,
    logSurvival: (time) => -1.5 * Math.log1p(Math.max(time, 0)),
    inverseLogSurvival: (logS) => Math.expm1(-logS / 1.5),
  };
  const bare = { predictors: [{ coefficients: [0] }], covariance: [[1]], distribution: () => pareto, estimateWork: 1 };
  const { rows } = await predict(bare, undefined, { quantiles: [0.5], level: 0.95 }, context);
  expectNear(rows.columns.get("mean").values[0], 2, 1e-8);
  expect(rows.columns.get("variance").values[0]).toBe(Infinity);
});
