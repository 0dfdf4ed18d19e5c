/** Where the fit of Eq. 1 starts, and the weak ridge that keeps it finite. Both scale with the data's own rates. */
import type { Interval } from "../../numerics/estimate.ts";
import { type Events, queueWeight, RESUMED } from "../events/events.ts";
import type { Background } from "./background.ts";
import type { ParameterLayout } from "./layout.ts";

const SAMPLED_GAPS = 2000;

/** The mean of Qᵢ, with the two sides pooled. */
export const meanWeight = ({ meanQueue }: Events, type: number): number => queueWeight(type, meanQueue, meanQueue);

/** The mean rate of a type and its mirror, kept above zero. */
const rateOf = ({ counts, duration }: Events, type: number): number =>
  Math.max(counts[type] + counts[counts.length - 1 - type], 1) / (2 * duration);

/** The mean of θᵢ·z. */
export const meanIntensity = (events: Events, type: number): number => rateOf(events, type) / meanWeight(events, type);

/**
 * The rates between which memory is sought: from the pace of a burst to that of thirty events. Both come from quantiles
 * of the gaps, which a long lull such as a pre-open does not move.
 */
export function paceOf({ times, fired, duration }: Events, longestMemory: number): Interval {
  const gaps: number[] = [];
  for (let row = 1; row < times.length; row += Math.ceil(times.length / SAMPLED_GAPS)) {
    if ((fired[row] & RESUMED) === 0) gaps.push(times[row] - times[row - 1]);
  }
  const sorted = Float64Array.from(gaps).sort();
  const [short, long] = [0.1, 0.8].map((share) => sorted[Math.floor(share * gaps.length)] ?? duration);
  const low = 1 / Math.min(20 * long, longestMemory);
  return { low, high: Math.max(1 / short, 10 * low) };
}

/** Spread evenly in the logarithm, fastest first. */
export const decaysAcross = ({ low, high }: Interval, count: number): number[] =>
  Array.from({ length: count }, (_, k) => high * (low / high) ** (count > 1 ? k / (count - 1) : 0.5));

/** A trend may be slower than a kernel, as its sign owes nothing to the time of day. But Σ² shares its β, and does. */
export const leastBeta = ({ shape }: Background): number => 1 / (4 * shape.longestMemory);

/** A real market also answers each move within a millisecond or so. That is a reflex, and no trend. */
export const mostBeta = ({ times, duration }: Events): number => (20 * times.length) / duration;

/** A memory of about ten moves of the price. */
export const firstBeta = ({ moves, duration }: Events): number => Math.max(moves / 10, 1) / duration;

export interface Start {
  readonly parameters: Float64Array;
  /** The ridge is a normal prior with these means and standard deviations. */
  readonly centres: Float64Array;
  readonly widths: Float64Array;
}

/**
 * If one type never follows another, the likelihood rises as their weight goes to −∞, and a decay with no weight has no
 * best value. The ridge allows each event three offspring and each κ a size of 1, far beyond any standard error.
 * It allows each decay a factor of e from where its ascent begins, which also keeps Newton's steps short.
 */
export function startOf(events: Events, layout: ParameterLayout, decays: readonly number[]): Start {
  const [parameters, centres, widths] = [0, 1, 2].map(() => new Float64Array(layout.parameters));
  const totalRate = events.counts.reduce((sum, _, type) => sum + rateOf(events, type), 0);
  const variance = events.squaredMoves / events.duration;
  for (let type = 0; type < layout.systems; type++) {
    const [first, intensity] = [type * layout.features, meanIntensity(events, type)];
    parameters.fill(intensity / (2 * totalRate * layout.decays), first, first + layout.firstPrice);
    widths.fill(3 / meanWeight(events, type), first, first + layout.firstPrice);
    parameters[first] = intensity / 2;
    widths[first] = 10 * intensity;
    const priceScales = layout.hasPrice ? [Math.sqrt(variance / 2), variance, variance] : [];
    for (const [k, scale] of priceScales.entries()) widths[first + layout.firstPrice + k] = (3 * intensity) / scale;
  }
  for (const vector of [parameters, centres]) vector.set(decays.map(Math.log), layout.firstDecay);
  widths.fill(1, layout.firstDecay);
  return { parameters, centres, widths };
}
