/** Days of dependent droughts with a known truth, and how often the default intervals cover it. */
import { dot } from "../../shared/numerics/dense.ts";
import { normalCdf, normalQuantile } from "../../shared/numerics/normal.ts";
import { openStream } from "../../shared/numerics/random.ts";
import { findRoot } from "../../shared/numerics/roots.ts";
import { fitGlm } from "../../shared/regression/gamlss/glm.ts";
import { fitDistribution } from "../../shared/regression/gamlss/index.ts";
import { fitLinear } from "../../shared/regression/linear/index.ts";
import { fitQuantiles } from "../../shared/regression/quantile/index.ts";
import { Table } from "../../shared/table/table.ts";
import { mixQuantiles } from "../../shared/ted/mix.ts";
import { context, simulated } from "./support.ts";

/** A standard normal series that is a sum of autoregressions, each given by its correlation and its share. */
function series(normal, count, components) {
  const total = components.reduce((sum, [, share]) => sum + share, 0);
  const values = new Float64Array(count);
  for (const [rho, share] of components) {
    for (let i = 0, level = normal(); i < count; i++) {
      values[i] += Math.sqrt(share / total) * level;
      level = rho * level + Math.sqrt(1 - rho * rho) * normal();
    }
  }
  return values;
}

export const dependences = {
  independent: () => [[0, 1]],
  "AR(1) of 0.5": () => [[0.5, 1]],
  "AR(1) of 0.9": () => [[0.9, 1]],
  "drifting level": (count) => [
    [0, 0.75],
    [Math.exp(-15 / count), 0.25],
  ],
  // Correlations fall as the lag to the power −0.4, out to lags far longer than the day.
  "long memory": () => [[0, 1.2], ...Array.from({ length: 9 }, (_, k) => [Math.exp(-(4 ** -k)), 4 ** (-0.4 * k)])],
};

const TRUTH = [1, 0.5, -0.3, 0.2];

/** Covariates that are fresh in each row, persistent, and as dependent as the errors. */
function day(components, count, seed, noiseOf) {
  const uniform = openStream(seed);
  const draw = (parts) => series(() => normalQuantile(uniform()), count, parts);
  const [fresh, slow, alike, errors] = [[[0, 1]], [[0.98, 1]], components, components].map(draw);
  const y = errors.map(
    (e, i) => Math.exp(TRUTH[0] + TRUTH[1] * fresh[i] + TRUTH[2] * slow[i] + TRUTH[3] * alike[i]) * noiseOf(e),
  );
  return Table.of({ start: y.map((_, i) => i), y, fresh, slow, alike });
}

const exponential = (e) => -Math.log(normalCdf(-e));
const [plain, logged] = ["y", "log(y)"].map((response) => `${response} ~ fresh + slow + alike`);

export const fits = {
  linear: [fitLinear, { formula: logged }, Math.exp, "classical"],
  "gamma GLM": [fitGlm, { formula: plain, family: "gamma", link: "log" }, exponential, "expected"],
  Weibull: [fitDistribution, { formula: plain, family: "weibull" }, exponential, "observed"],
  median: [fitQuantiles, { formula: logged }, Math.exp, "sandwich"],
};

/** For each coefficient, the share of intervals that cover, and their mean width over the one that would just cover 95%. */
function judge(trials, truth) {
  return truth.map((value, j) => {
    const rows = trials.map((coefficients) => coefficients[j]);
    const misses = rows.map(({ estimate }) => Math.abs(estimate - value)).sort((a, b) => a - b);
    const halfWidth = rows.reduce((sum, { low, high }) => sum + (high - low) / 2, 0) / rows.length;
    const covers = rows.filter(({ low, high }) => low < value && value < high).length / rows.length;
    return { covers, width: halfWidth / misses[Math.floor(0.95 * misses.length)] };
  });
}

export async function dependentCoverage(fit, dependence, { count, days, asIndependent = false }) {
  const [run, spec, noiseOf, independent] = fits[fit];
  const trials = [];
  for (let seed = 0; seed < days; seed++) {
    const table = day(dependences[dependence](count), count, seed, noiseOf);
    const standardErrors = asIndependent ? independent : undefined;
    trials.push((await run(table, { ...spec, standardErrors, quantiles: [0.5] }, context)).coefficients);
  }
  return judge(trials, TRUTH);
}

const LEVELS = [0.5, 0.9, 0.99];

/** The report's quantiles in logarithms, from a lognormal fit on one covariate. */
async function reportOf(logDurations, state) {
  const table = Table.of({ durationMs: logDurations.map(Math.exp), censored: state.map(() => 0), state });
  const { model } = await fitDistribution(table, { formula: "durationMs ~ state", family: "lognormal" }, context);
  return mixQuantiles(model, table, table, { quantiles: LEVELS }).quantiles.map((row) => mapEnds(row, Math.log));
}

const mapEnds = ({ estimate, low, high }, map) => ({ estimate: map(estimate), low: map(low), high: map(high) });

/** On days whose covariate is persistent and of no use. */
export async function reportCoverage(dependence, { count, days }) {
  const trials = [];
  for (let seed = 0; seed < days; seed++) {
    const uniform = openStream(seed);
    const [slow, errors] = [[[0.98, 1]], dependences[dependence](count)].map((parts) =>
      series(() => normalQuantile(uniform()), count, parts),
    );
    trials.push(await reportOf(errors, slow));
  }
  return judge(trials, LEVELS.map(normalQuantile));
}

/**
 * On days whose covariate is a moving average of earlier droughts, as the report's are. The truth is either that of each
 * day's own mix of states, under the regression of all the days together, or that of the long run.
 */
export async function trackedCoverage(dependence, { count, days }) {
  const made = Array.from({ length: days }, (_, seed) => {
    const uniform = openStream(seed);
    const all = series(() => normalQuantile(uniform()), count + 50, dependences[dependence](count));
    const average = new Float64Array(all.length);
    for (let i = 1; i < all.length; i++) average[i] = 0.9 * average[i - 1] + 0.1 * all[i - 1];
    return { y: all.slice(50), x: average.slice(50) };
  });
  const moment = (a, b) => made.reduce((sum, one) => sum + dot(one[a], one[b]), 0) / (count * days);
  const slope = moment("x", "y") / moment("x", "x");
  const deviation = Math.sqrt(moment("y", "y") - slope * moment("x", "y"));
  const [trials, misses] = [[], []];
  for (const { x, y } of made) {
    const within = (at) => x.reduce((sum, state) => sum + normalCdf((at - slope * state) / deviation), 0) / count;
    const own = LEVELS.map((level) => findRoot((at) => within(at) - level, -8, 8, 1e-4));
    const rows = await reportOf(y, x);
    trials.push(rows);
    misses.push(rows.map((row, j) => mapEnds(row, (end) => end - own[j])));
  }
  return { ofDay: judge(misses, [0, 0, 0]), ofLongRun: judge(trials, LEVELS.map(normalQuantile)) };
}

/** Independent droughts but for a trend and a U shape that are the same each day, and that the covariate knows. */
export async function shapedCoverage({ count, days }) {
  const shape = Float64Array.from({ length: count }, (_, i) => 1 - i / count - (2 * (i / count) - 1) ** 2);
  const within = (at) => shape.reduce((sum, level) => sum + normalCdf(at - level), 0) / count;
  const trials = [];
  for (let seed = 0; seed < days; seed++) {
    const uniform = openStream(seed);
    const logDurations = shape.map((level) => level + normalQuantile(uniform()));
    trials.push(await reportOf(logDurations, shape));
  }
  const truth = LEVELS.map((level) => findRoot((at) => within(at) - level, -8, 8, 1e-4));
  return judge(trials, truth);
}

/** Independent rows, whose covariates are normal, skewed and rare, and whose noise has one of these laws. */
export const noises = {
  normal: { quantile: normalQuantile, spread: () => 1 },
  "skewed to the left": { quantile: (u) => Math.log(-Math.log1p(-u)), spread: () => 1 },
  "heavy-tailed": { quantile: (u) => (2 * u - 1) / Math.sqrt(2 * u * (1 - u)), spread: () => 1 },
  "of varying spread": { quantile: normalQuantile, spread: (skewed, rare) => 1 + 0.5 * skewed + rare },
};

export async function quantileCoverage(noise, level, { count, days }) {
  const { quantile, spread } = noises[noise];
  const draw = ({ uniform, normal }) => {
    const [a, b, skewed, rare] = [normal(), uniform(), Math.exp(normal()), Number(uniform() < 0.1)];
    return { y: spread(skewed, rare) * (quantile(uniform()) - quantile(level)), a, b, skewed, rare };
  };
  const trials = [];
  for (let seed = 0; seed < days; seed++)
    trials.push(
      (await fitQuantiles(simulated(count, draw, seed), { formula: "y ~ .", quantiles: [level] }, context))
        .coefficients,
    );
  return judge(trials, [0, 0, 0, 0, 0]);
}
