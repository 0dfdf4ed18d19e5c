/** Maximum likelihood for the openings' side of Eqs. 8 and 14, and the tests of α = 0 and ε = 0. */
import { addScaled } from "../../numerics/dense.ts";
import { type Interval, nonNegative } from "../../numerics/estimate.ts";
import { maximise } from "../../numerics/newton.ts";
import { normalCdf } from "../../numerics/normal.ts";
import { covarianceOn, errorOf, lastStep } from "../information.ts";
import { decayRangeOf, type ProfilePoint, peaksOf, scanDecays } from "./decay-scan.ts";
import { levelCorrection } from "./level-bias.ts";
import { ALPHA, EPSILON, LAMBDA_PLUS, LOG_BETA, openingLikelihood, SumOfLogs } from "./likelihood.ts";
import { excerptOf, type Openings } from "./series.ts";

export interface OpeningFit extends Pick<Openings, "count" | "shape" | "meanLevel"> {
  /** λ₀⁺, α, ε, ln β */
  readonly parameters: Float64Array;
  /** Zero in the rows of parameters that were held, or that the data do not identify. */
  readonly covariance: Float64Array;
  readonly logLikelihood: number;
  readonly converged: boolean;
  /** Where β was sought. A given β is both ends. */
  readonly range: Interval;
}

/** In deviance, which puts each estimate within a thousandth of a standard error of the maximum. */
const TOLERANCE = 1e-6;
const EXCERPT_MARKS = 4096;
/** With this gain over a Poisson process in an excerpt, the whole likelihood is so near a parabola that its last step may be long. */
const [PLAIN_GAIN, PLAIN_TOLERANCE] = [12, 0.3];

function optimise(
  openings: Openings,
  start: Float64Array,
  range: Interval,
  isQuadratic: boolean,
  tolerance = TOLERANCE,
): OpeningFit {
  const lower = [(1e-9 * openings.count) / openings.duration, 0, 0, Math.log(range.low)];
  const upper = [Infinity, Infinity, isQuadratic ? Infinity : 0, Math.log(range.high)];
  const hasNoFeedback = (x: Float64Array): boolean => x[ALPHA] === 0 && x[EPSILON] === 0;
  const objective = (x: Float64Array) => openingLikelihood(openings, x, isQuadratic);
  const ascent = maximise(objective, start, { lower, upper, tolerance, maxIterations: 50 });
  // Without feedback β has no effect, and the likelihood is flat along it.
  const isFlat = hasNoFeedback(ascent.x) && ascent.decrement <= TOLERANCE;
  const weights = [LAMBDA_PLUS, ALPHA, EPSILON].filter((j) => lower[j] < upper[j]);
  const fitted = lower[LOG_BETA] < upper[LOG_BETA] && !isFlat ? [...weights, LOG_BETA] : weights;
  const { x, value } = lastStep(ascent, { lower, upper });
  return {
    count: openings.count,
    shape: openings.shape,
    meanLevel: openings.meanLevel,
    parameters: x,
    covariance: covarianceOn(ascent.hessian, fitted) ?? covarianceOn(ascent.hessian, weights) ?? new Float64Array(16),
    logLikelihood: value,
    converged: ascent.status === "converged" || isFlat,
    range,
  };
}

const startAt = ({ count, ticks, duration }: Openings, beta: number, offspringShare: number): Float64Array =>
  Float64Array.of(((1 - offspringShare) * count) / duration, (offspringShare * count) / ticks, 0, Math.log(beta));

const bestOf = (fits: readonly OpeningFit[]): OpeningFit =>
  fits.reduce((best, fit) => (fit.logLikelihood > best.logLikelihood ? fit : best));

/** Where an excerpt of a long sample shows the feedback plainly, the scan and the first steps are made on it alone. */
function fitFromExcerpt(openings: Openings, range: Interval, marks = EXCERPT_MARKS): OpeningFit | undefined {
  if (openings.count < 4 * marks) return undefined;
  const excerpt = excerptOf(openings, marks);
  const low = Math.min(Math.max(20 / excerpt.duration, range.low), range.high);
  const peaks = excerpt.count > 0 ? peaksOf(scanDecays(excerpt, { ...range, low })) : [];
  if (!peaks.some(({ gain }) => gain > PLAIN_GAIN)) return fitFromExcerpt(openings, range, 4 * marks);
  return bestOf(
    peaks.map(({ beta, offspringShare }) => {
      const { parameters: x } = optimise(excerpt, startAt(excerpt, beta, offspringShare), range, false, 1);
      const share = Math.min((x[ALPHA] * excerpt.ticks) / excerpt.count, 0.99);
      return optimise(openings, startAt(openings, Math.exp(x[LOG_BETA]), share), range, false, PLAIN_TOLERANCE);
    }),
  );
}

/** Eq. 8. It needs at least one opening. */
export function fitLinearOpenings(openings: Openings, beta?: number): OpeningFit {
  if (beta !== undefined) return optimise(openings, startAt(openings, beta, 0.3), { low: beta, high: beta }, false);
  const range = decayRangeOf(openings);
  const fromPeak = (peak: ProfilePoint): OpeningFit =>
    optimise(openings, startAt(openings, peak.beta, peak.offspringShare), range, false);
  return fitFromExcerpt(openings, range) ?? bestOf(peaksOf(scanDecays(openings, range)).map(fromPeak));
}

/** Eq. 14, starting from the linear fit so that it can be no worse. */
export const fitQuadraticOpenings = (openings: Openings, linear: OpeningFit): OpeningFit =>
  optimise(openings, linear.parameters, linear.range, true);

/**
 * A parameter that cannot be negative gives ½χ²₁. If β has no meaning under the null, the fit has also picked the best
 * β, and Davies's (1987) bound adds the mean number of upcrossings. Scores at two decays correlate as sech(½ ln β/β′).
 */
function ratioTest(gain: number, searched?: Interval): { statistic: number; pValue: number } {
  const statistic = Math.max(2 * gain, 0);
  if (statistic <= TOLERANCE) return { statistic, pValue: 1 };
  const upcrossings = searched
    ? (Math.log(searched.high / searched.low) / (4 * Math.PI)) * Math.exp(-statistic / 2)
    : 0;
  return { statistic, pValue: Math.min(1, normalCdf(-Math.sqrt(statistic)) + upcrossings) };
}

export function testAlpha({ count, duration, sizes, levels }: Openings, linear: OpeningFit) {
  const logLevels = new SumOfLogs();
  for (let mark = 0; mark < sizes.length; mark++) if (sizes[mark] > 0) logLevels.add(levels[mark]);
  const withoutFeedback = logLevels.total + count * (Math.log(count / duration) - 1);
  return ratioTest(linear.logLikelihood - withoutFeedback, linear.range);
}

/** The level at which a calibration claims feedback, and that at which it goes on to build on it. */
export const [FEEDBACK_LEVEL, PLAIN_LEVEL] = [0.05, 0.01];

/** A search over β finds some weight by chance. So the interval of one that fails its test reaches 0. */
function tested({ parameters, covariance }: OpeningFit, index: number, test: ReturnType<typeof ratioTest>) {
  const weight = nonNegative(parameters[index], errorOf(covariance, index) || Number.NaN);
  return { ...weight, ...(test.pValue >= FEEDBACK_LEVEL && { low: 0 }), ...test };
}

export function corrected(fit: OpeningFit): OpeningFit {
  const { parameters, covariance, shape, range } = fit;
  const x = addScaled(levelCorrection(parameters, covariance, shape), 1, parameters);
  for (const weight of [ALPHA, EPSILON]) x[weight] = Math.max(x[weight], 0);
  x[LOG_BETA] = Math.min(Math.max(x[LOG_BETA], Math.log(range.low)), Math.log(range.high));
  return { ...fit, parameters: x };
}

export type OpeningFits = Record<"linear" | "quadratic", OpeningFit>;

/**
 * Each test comes with the estimate that it tests: α of the linear model, and ε of the quadratic. Where there is
 * feedback, the fits get back what the time of day took of it.
 */
export function testFeedback(openings: Openings, { linear, quadratic }: OpeningFits) {
  const alpha = testAlpha(openings, linear);
  const isPlain = alpha.pValue <= PLAIN_LEVEL;
  const epsilon = ratioTest(quadratic.logLikelihood - linear.logLikelihood, isPlain ? undefined : linear.range);
  const fits = isPlain ? { linear: corrected(linear), quadratic: corrected(quadratic) } : { linear, quadratic };
  return {
    fits,
    tests: { alpha: tested(fits.linear, ALPHA, alpha), epsilon: tested(fits.quadratic, EPSILON, epsilon) },
  };
}
