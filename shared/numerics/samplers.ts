/** Exact samplers. None keeps anything between calls, so a stream's state is all that a paused simulation must save. */
import { randomBinomial, randomPoisson } from "d3-random";
import { decay } from "./decay.ts";
import type { Random } from "./random.ts";

// Marsaglia and Tsang's ziggurat (2000): layers of equal area under e^(−x), the lowest of which holds the tail.
const LAYERS = 256;
const TAIL = 7.69711747013105;
const LAYER_AREA = (TAIL + 1) * Math.exp(-TAIL);
const widths = new Float64Array(LAYERS + 1);
widths.set([TAIL + 1, TAIL]);
for (let i = 1; i < LAYERS - 1; i++) widths[i + 1] = -Math.log(LAYER_AREA / widths[i] + Math.exp(-widths[i]));

/** Mean 1. Nearly every draw takes one uniform and no logarithm. */
export function exponential(random: Random): number {
  const u = random() * LAYERS;
  const layer = u | 0;
  const x = (u - layer) * widths[layer];
  // The + tells V8 that both arms are numbers. Without it, every x is boxed.
  return x < widths[layer + 1] ? x : +exponentialAtEdge(random, layer, x);
}

function exponentialAtEdge(random: Random, layer: number, x: number): number {
  if (layer === 0) return TAIL + exponential(random);
  const floor = decay(widths[layer]);
  return floor + random() * (decay(widths[layer + 1]) - floor) < decay(x) ? x : exponential(random);
}

// Up to here, counting one by one is the faster way. Beyond it, d3-random takes time in the logarithm of the count.
const SMALL_COUNT = 48;
const FEW_TRIALS = 24;

export function poisson(random: Random, mean: number): number {
  if (mean > SMALL_COUNT) return randomPoisson.source(random)(mean)();
  // Inversion, four terms of Σ meanᵏ/k! at a time: a loop whose length is the random count would stall on each draw.
  const target = random() / decay(mean);
  for (let k = 0, term = 1, sum = 1; ; k += 4) {
    const first = term * (mean / (k + 1));
    const second = first * (mean / (k + 2));
    const third = second * (mean / (k + 3));
    const upToThird = sum + first + second + third;
    if (target <= upToThird) return k + +(target > sum) + +(target > sum + first) + +(target > sum + first + second);
    term = third * (mean / (k + 4));
    sum = upToThird + term;
  }
}

// @types/d3-random leaves out the number of trials.
type BinomialSource = (trials: number, probability: number) => () => number;

export function binomial(random: Random, trials: number, probability: number): number {
  if (trials > FEW_TRIALS) return binomialOfMany(random, trials, probability);
  let count = 0;
  for (let trial = 0; trial < trials; trial++) count += +(random() < probability);
  return count;
}

function binomialOfMany(random: Random, trials: number, p: number): number {
  if (trials * (1 - p) > SMALL_COUNT || p < 0.5) return (randomBinomial.source(random) as BinomialSource)(trials, p)();
  // Inversion from the top: a deep queue that was outbid for a moment has lost few orders.
  let count = trials;
  let mass = decay(-trials * Math.log(p));
  for (let u = random() - mass; u > 0 && count > 0; u -= mass) mass *= (((1 - p) / p) * count) / (trials - --count);
  return count;
}

/** Draws the index i with a probability in proportion to `weights[i]`, in constant time by Chen and Asau's guide table. */
export function discrete(weights: readonly number[]): (random: Random) => number {
  let total = 0;
  const sums = Float64Array.from(weights, (weight) => {
    total += weight;
    return total;
  });
  const cumulative = sums.map((sum) => sum / total);
  let below = 0;
  const guide = Int32Array.from(weights, (_, cell) => {
    while (cumulative[below] <= cell / weights.length) below++;
    return below;
  });
  return (random) => {
    const u = random();
    let index = guide[Math.floor(u * guide.length)];
    while (cumulative[index] <= u) index++;
    return index;
  };
}
