/** Each type's gradient and information: in its own weights, then in the logarithm of each decay, then in its own κ. */
import { STRIDE } from "../products";
import {
  AREAS,
  accumulate,
  BOOK,
  bookTermCount,
  decayCount,
  FACTORS,
  featureCount,
  GROUP_ENDS,
  gradientWidth,
  groupCount,
  INTEGRALS,
  MOMENTS,
  PRIMES,
  QUEUES,
  RATES,
  ROW,
  SCORES,
  TERMS,
  Z,
} from "./memory";
import { nextVector, SHORT, takeVector } from "./outer-products";

function scoreDecay(score: usize, group: usize, pair: usize, area: v128): void {
  accumulate(score + pair, v128.load(group + pair, PRIMES), area);
  const moment = f64x2.mul(v128.load(pair, QUEUES), v128.load(group + pair, MOMENTS));
  accumulate(score + pair, v128.load(group + pair, TERMS), moment);
}

function negatedArea(group: usize, pair: usize): v128 {
  return f64x2.neg(f64x2.mul(v128.load(pair, QUEUES), v128.load(group + pair, AREAS)));
}

/** Takes off the gradient of the integrals that were just computed. */
export function scoreGap(): void {
  const decays = decayCount();
  const firstDecay = SCORES + ROW * featureCount();
  for (let g: usize = 0, k: usize = 0, groups = groupCount(); g < groups; g++) {
    const cancel = negatedArea(ROW * g, 0);
    const limit = negatedArea(ROW * g, 16);
    const market = negatedArea(ROW * g, 32);
    for (const end = load<usize>(4 * g, GROUP_ENDS); k < end; k++) {
      const z = v128.load64_splat(8 * k, Z);
      accumulate(SCORES + ROW * k, z, cancel);
      accumulate(SCORES + ROW * k + 16, z, limit);
      accumulate(SCORES + ROW * k + 32, z, market);
    }
    if (g === 0) continue;
    // Both groups of the price follow β.
    const score = firstDecay + ROW * min(g - 1, decays);
    scoreDecay(score, ROW * g, 0, cancel);
    scoreDecay(score, ROW * g, 16, limit);
    scoreDecay(score, ROW * g, 32, market);
  }
  const terms = bookTermCount();
  for (let k: usize = 0, score = SCORES + ROW * (gradientWidth() - terms); k < terms; k++, score += ROW) {
    const term = f64x2.neg(v128.load(16 * k, BOOK));
    accumulate(score, term, v128.load(INTEGRALS));
    accumulate(score + 16, term, v128.load(INTEGRALS + 16));
    accumulate(score + 32, term, v128.load(INTEGRALS + 32));
  }
}

/** An entry of a vector, which also adds to the gradient unless the `gain` is zero. */
function put(vector: usize, lane: usize, k: usize, entry: f64, gain: f64): void {
  store<f64>(vector + STRIDE * k, entry);
  if (gain !== 0) store<f64>(ROW * k + lane, load<f64>(ROW * k + lane, SCORES) + gain * entry, SCORES);
}

/** `scale` times the gradient of θ·z, at the time s into the gap, where the groups have decayed by `factors`. */
function putGradient(vector: usize, lane: usize, s: f64, factors: usize, scale: f64, gain: f64): void {
  const features = featureCount();
  const decays = decayCount();
  const groups = groupCount();
  let inBeta: f64 = 0;
  for (let g: usize = 0, k: usize = 0; g < groups; g++) {
    const factor = scale * load<f64>(factors + 8 * g);
    for (const end = load<usize>(4 * g, GROUP_ENDS); k < end; k++)
      put(vector, lane, k, factor * load<f64>(8 * k, Z), gain);
    const at = ROW * g + lane;
    const slope = factor * (load<f64>(at, PRIMES) - load<f64>(8 * g, RATES) * s * load<f64>(at, TERMS));
    if (g > decays) inBeta += slope;
    else if (g > 0) put(vector, lane, features + g - 1, slope, gain);
  }
  if (groups > decays + 1) put(vector, lane, features + decays, inBeta, gain);
}

/**
 * Let v be `scale` times the gradient of Q·θ·z over Q at the end of the gap, where θ·z is `value`. Adds vvᵀ to one type's
 * information, and `gain`·v to its gradient.
 */
export function scoreEvent(lane: usize, gap: f64, value: f64, scale: f64, gain: f64): void {
  const vector = nextVector(lane);
  putGradient(vector, lane, gap, FACTORS, scale, gain);
  const terms = bookTermCount();
  for (let k: usize = 0, first = gradientWidth() - terms; k < terms; k++)
    put(vector, lane, first + k, scale * value * load<f64>(16 * k + (lane % 16), BOOK), gain);
  takeVector(lane);
}

/** The same at a zero of θ·z, which κ does not move and which adds nothing to the gradient. */
export function scoreZero(lane: usize, s: f64, factors: usize, scale: f64): void {
  putGradient(nextVector(lane + SHORT), lane, s, factors, scale, 0);
  takeVector(lane + SHORT);
}
