/** The crisis probability P[τ ≤ T], and the mean and variance χ of min(τ, T) (section 3.3), with 95% intervals. */
import { type Interval, wilsonInterval, Z_95 } from "../numerics/intervals.ts";

export interface CrisisStatistics {
  readonly replicas: number;
  readonly crises: number;
  /** Paths that ran out of work. They enter no estimate, and each interval widens to allow for either outcome. */
  readonly undecided: number;
  readonly probability: number;
  readonly probabilityLow: number;
  readonly probabilityHigh: number;
  readonly meanTime: number;
  readonly meanTimeLow: number;
  readonly meanTimeHigh: number;
  readonly susceptibility: number;
  readonly susceptibilityLow: number;
  readonly susceptibilityHigh: number;
}

/** The mean and central moments of a sample. */
interface Moments {
  readonly count: number;
  readonly mean: number;
  readonly second: number;
  readonly third: number;
  readonly fourth: number;
}

function momentsOf(values: Float64Array): Moments {
  const count = values.length;
  // Summing from the first value keeps the mean exact when all are equal.
  let sum = 0;
  for (const value of values) sum += value - values[0];
  const mean = values[0] + sum / count;
  let [second, third, fourth] = [0, 0, 0];
  for (const value of values) {
    const square = (value - mean) * (value - mean);
    second += square;
    third += square * (value - mean);
    fourth += square * square;
  }
  return { count, mean, second: second / count, third: third / count, fourth: fourth / count };
}

/** The moments once `copies` of `value` have joined the sample. */
function joined(sample: Moments, value: number, copies: number): Moments {
  const count = sample.count + copies;
  const share = copies / count;
  const shift = share * (sample.mean - value);
  const gap = value - sample.mean + shift;
  const { second, third, fourth } = sample;
  return {
    count,
    mean: sample.mean - shift,
    second: (1 - share) * (second + shift ** 2) + share * gap ** 2,
    third: (1 - share) * (third + 3 * second * shift + shift ** 3) + share * gap ** 3,
    fourth: (1 - share) * (fourth + 4 * third * shift + 6 * second * shift ** 2 + shift ** 4) + share * gap ** 4,
  };
}

const variance = ({ count, second }: Moments): number => (second * count) / Math.max(count - 1, 1);
const meanError = (sample: Moments): number => Math.sqrt(variance(sample) / sample.count);
const varianceError = ({ count, second, fourth }: Moments): number =>
  Math.sqrt(Math.max(fourth - second * second, 0) / count);

/**
 * The sample, and what it might have been. Normal intervals collapse when few paths have a crisis, so, as Agresti and
 * Coull do for a proportion, two paths are added at each extreme. The extremes close in on those seen as crises mount.
 */
function plausibleSamples(stopped: Float64Array, crises: number, undecided: number, horizon: number): Moments[] {
  const sample = momentsOf(stopped);
  const trust = crises / (crises + 3);
  const earliest = stopped.reduce((a, b) => Math.min(a, b)) * trust;
  const latest = Math.min(stopped.reduce((a, b) => Math.max(a, b)) / trust || horizon, horizon);
  const padded = joined(joined(sample, earliest, 2), latest, 2);
  return [sample, joined(padded, 0, undecided), joined(padded, horizon, undecided)];
}

function hull(samples: Moments[], estimate: (m: Moments) => number, error: (m: Moments) => number, most: number) {
  const low = Math.min(...samples.map((sample) => estimate(sample) - Z_95 * error(sample)));
  const high = Math.max(...samples.map((sample) => estimate(sample) + Z_95 * error(sample)));
  return { low: Math.max(low, 0), high: Math.min(high, Math.max(most, estimate(samples[0]))) };
}

function timeStatistics(stopped: Float64Array, crises: number, undecided: number, horizon: number) {
  const largestVariance = (horizon * horizon) / 4;
  const unknown = (high: number): Interval & { estimate: number } => ({ estimate: Number.NaN, low: 0, high });
  if (stopped.length === 0) return { mean: unknown(horizon), chi: unknown(largestVariance) };
  const samples = plausibleSamples(stopped, crises, undecided, horizon);
  return {
    mean: { estimate: samples[0].mean, ...hull(samples, ({ mean }) => mean, meanError, horizon) },
    chi: { estimate: variance(samples[0]), ...hull(samples, variance, varianceError, largestVariance) },
  };
}

/** `times` holds each path's crisis time: anything past the horizon for none, and NaN for a path that was cut short. */
export function crisisStatistics(times: Float64Array, horizon: number): CrisisStatistics {
  const stopped = new Float64Array(times.length);
  let [decided, crises] = [0, 0];
  for (const time of times) {
    if (!Number.isNaN(time)) stopped[decided++] = Math.min(time, horizon);
    if (time <= horizon) crises++;
  }
  const replicas = times.length;
  const undecided = replicas - decided;
  const { mean, chi } = timeStatistics(stopped.subarray(0, decided), crises, undecided, horizon);
  return {
    replicas,
    crises,
    undecided,
    probability: crises / decided,
    probabilityLow: wilsonInterval(crises, replicas).low,
    probabilityHigh: wilsonInterval(crises + undecided, replicas).high,
    meanTime: mean.estimate,
    meanTimeLow: mean.low,
    meanTimeHigh: mean.high,
    susceptibility: chi.estimate,
    susceptibilityLow: chi.low,
    susceptibilityHigh: chi.high,
  };
}
