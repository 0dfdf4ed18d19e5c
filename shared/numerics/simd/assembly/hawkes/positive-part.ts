/**
 * Between events θ·z is a sum of exponentials, f(s) = Σ c_g e^(−r_g s), with r₀ = 0. Eq. 1 takes its positive part, so
 * its integrals run only over the times where f > 0. By Laguerre's rule of signs, f has no more zeros than the partial
 * sums of c, from the slowest term on, have changes of sign.
 */
import { addProduct, total } from "../products";
import { scoreZero } from "./derivatives";
import {
  AREAS,
  accumulate,
  BOUND_FACTORS,
  BOUND_TIMES,
  CHECKED_FACTORS,
  CHECKED_STRIDE,
  CHECKED_TIMES,
  CHECKPOINTS,
  COEFFICIENTS,
  FACTORS,
  groupCount,
  INTEGRALS,
  LIFETIMES,
  MOMENTS,
  QUEUES,
  RATES,
  ROW,
  SLOWEST_FIRST,
  TERMS,
  TRIAL_FACTORS,
  VALUES,
  ZEROS,
} from "./memory";
import { decayOver, storeRow } from "./process";

/** f is smooth in ln s, and turns about once at most between times in this ratio. */
const RATIO: f64 = 1.5;
const MOST_STEPS = 12;
const TOLERANCE: f64 = 3e-3;

export function placeCheckpoints(fastestRate: f64): void {
  for (let m: usize = 0, s = (RATIO * 0.2) / fastestRate; m < CHECKPOINTS; m++, s *= RATIO) {
    store<f64>(8 * m, s, CHECKED_TIMES);
    decayOver(s, CHECKED_FACTORS + CHECKED_STRIDE * m);
  }
}

/** f and f′ as a pair, where the groups have decayed by these factors. */
function evaluate(factors: usize): v128 {
  let value = f64x2.splat(0);
  let slope = value;
  for (let at: usize = 0, end: usize = 8 * groupCount(); at < end; at += 16) {
    const terms = f64x2.mul(v128.load(at, COEFFICIENTS), v128.load(factors + at));
    value = f64x2.add(value, terms);
    slope = addProduct(slope, terms, v128.load(at, RATES));
  }
  return f64x2.replace_lane(f64x2.splat(total(value)), 1, -total(slope));
}

/** Whether f > 0 from where the groups have decayed by these factors to the end: each term lies between its two ends. */
function staysPositive(factors: usize): bool {
  let least = f64x2.splat(0);
  for (let at: usize = 0, end: usize = 8 * groupCount(); at < end; at += 16) {
    const c = v128.load(at, COEFFICIENTS);
    least = f64x2.add(least, f64x2.pmin(f64x2.mul(c, v128.load(factors + at)), f64x2.mul(c, v128.load(at, FACTORS))));
  }
  return total(least) > 0;
}

function evaluateAt(s: f64): v128 {
  decayOver(s, TRIAL_FACTORS);
  return evaluate(TRIAL_FACTORS);
}

/** Notes an end (+1) or a start (−1) of a stretch where f > 0. */
function bound(s: f64, factors: usize, sign: f64): void {
  for (let at: usize = 0, end: usize = 8 * groupCount(); at < end; at += 16) {
    const factor = v128.load(factors + at);
    accumulate(BOUND_FACTORS + at, factor, f64x2.splat(sign));
    accumulate(BOUND_TIMES + at, factor, f64x2.splat(sign * s));
  }
}

/** Turns the bounds that were noted into a type's areas and moments, and clears them. */
function takeBounds(lane: usize, startsPositive: bool): void {
  const start = f64x2.splat(f64(startsPositive));
  const seconds = load<f64>(BOUND_TIMES);
  for (let at: usize = 0, row = lane, end: usize = 8 * groupCount(); at < end; at += 16, row += 2 * ROW) {
    const areas = f64x2.mul(f64x2.sub(start, v128.load(at, BOUND_FACTORS)), v128.load(at, LIFETIMES));
    const moments = f64x2.sub(areas, v128.load(at, BOUND_TIMES));
    store<f64>(row, f64x2.extract_lane(areas, 0), AREAS);
    store<f64>(row, f64x2.extract_lane(areas, 1), AREAS + ROW);
    store<f64>(row, f64x2.extract_lane(moments, 0), MOMENTS);
    store<f64>(row, f64x2.extract_lane(moments, 1), MOMENTS + ROW);
    v128.store(at, f64x2.splat(0), BOUND_FACTORS);
    v128.store(at, f64x2.splat(0), BOUND_TIMES);
  }
  store<f64>(lane, seconds, AREAS);
}

/**
 * Newton's method within a bracket, at whose ends f and f′ are given. An error in s moves ∫f₊ only by its square. It
 * starts near the zero of Hermite's cubic, which is seldom worth improving. Exported to keep it out of line.
 */
export function crossZero(lane: usize, from: f64, to: f64, atFrom: v128, atTo: v128, isScored: bool): void {
  const before = f64x2.extract_lane(atFrom, 0);
  const after = f64x2.extract_lane(atTo, 0);
  const rise = after - before;
  const early = (to - from) * f64x2.extract_lane(atFrom, 1) - rise;
  const late = (to - from) * f64x2.extract_lane(atTo, 1) - rise;
  const u = -before / rise;
  const v = 1 - u;
  const bulge = u * v * (v * early - u * late);
  const nearer = u - bulge / (rise + v * (v - 2 * u) * early + u * (u - 2 * v) * late);
  let low = from;
  let high = to;
  let s = from + (to - from) * (nearer > 0 && nearer < 1 ? nearer : u);
  let slope: f64 = 0;
  for (let step = 0; ; step++) {
    const at = evaluateAt(s);
    const value = f64x2.extract_lane(at, 0);
    slope = f64x2.extract_lane(at, 1);
    const next = s - value / slope;
    if (step === MOST_STEPS || abs(next - s) <= TOLERANCE * (to - from)) break;
    if (value > 0 === before > 0) low = s;
    else high = s;
    s = next > low && next < high ? next : (low + high) / 2;
  }
  store<u32>(ZEROS, load<u32>(ZEROS) + 1);
  bound(s, TRIAL_FACTORS, before > 0 ? 1 : -1);
  // A change of the parameters moves the zero, which gives the integral a curvature. Where f only grazes zero its slope
  // vanishes, and the secant keeps that finite.
  const steepness = max(abs(slope), abs(before - after) / (4 * (to - from)));
  if (isScored) scoreZero(lane, s, TRIAL_FACTORS, sqrt(load<f64>(lane, QUEUES) / steepness));
}

/**
 * Whether f may cross zero twice between two ends of one sign, given what the tangent at each gains over that stretch.
 * It must near zero and turn away again, and since it bends away from its tangents, one of them must reach zero.
 */
function mayDip(before: f64, earlyGain: f64, after: f64, lateGain: f64): bool {
  const reaches = abs(earlyGain) > abs(before) || abs(lateGain) > abs(after);
  return reaches && before * earlyGain < 0 && after * lateGain > 0;
}

/** The areas and moments of a type whose f may be negative somewhere in the gap. Exported to keep it out of line. */
export function clipAreas(lane: usize, gap: f64, isScored: bool): void {
  const groups = groupCount();
  let before = load<f64>(lane, TERMS);
  let slopeBefore: f64 = 0;
  let zerosLeft = 0;
  store<f64>(COEFFICIENTS, before);
  for (let k: usize = 1; k < groups; k++) {
    const g = load<usize>(4 * k, SLOWEST_FIRST);
    const c = load<f64>(ROW * g + lane, TERMS);
    store<f64>(8 * g, c, COEFFICIENTS);
    zerosLeft += i32(before + c > 0 !== before > 0);
    before += c;
    slopeBefore -= c * load<f64>(8 * g, RATES);
  }
  const startsPositive = before > 0;
  const endsPositive = load<f64>(lane, VALUES) > 0;
  let atFrom = f64x2.replace_lane(f64x2.splat(before), 1, slopeBefore);
  // Between two times at which f has one sign, its zeros come in pairs.
  for (let m: usize = 0, from: f64 = 0; from < gap && (zerosLeft > 1 || before > 0 !== endsPositive); m++) {
    const to = m < CHECKPOINTS ? min(load<f64>(8 * m, CHECKED_TIMES), gap) : gap;
    const factors = to < gap ? CHECKED_FACTORS + CHECKED_STRIDE * m : FACTORS;
    const atTo = evaluate(factors);
    const after = f64x2.extract_lane(atTo, 0);
    const slope = f64x2.extract_lane(atTo, 1);
    if (after > 0 !== before > 0) {
      crossZero(lane, from, to, atFrom, atTo, isScored);
      zerosLeft--;
    } else if (zerosLeft > 1 && mayDip(before, (to - from) * slopeBefore, after, (to - from) * slope)) {
      const turn = from + ((to - from) * slopeBefore) / (slopeBefore - slope);
      const atTurn = evaluateAt(turn);
      if (f64x2.extract_lane(atTurn, 0) > 0 !== before > 0) {
        crossZero(lane, from, turn, atFrom, atTurn, isScored);
        crossZero(lane, turn, to, atTurn, atTo, isScored);
        zerosLeft -= 2;
      }
    }
    atFrom = atTo;
    before = after;
    slopeBefore = slope;
    from = to;
    if (m % 2 === 1 && after > 0 && staysPositive(factors)) break;
  }
  bound(gap, FACTORS, f64(before > 0));
  takeBounds(lane, startsPositive);
}

/**
 * A bit for each of a pair of types whose f may be negative in the gap. It cannot be if no partial sum is, nor if the sum
 * is positive with each term at the lower of its two ends.
 */
function mayBeNegative(pair: usize): u32 {
  let sum = v128.load(pair, TERMS);
  let leastSum = sum;
  let least = sum;
  for (let k: usize = 1, groups = groupCount(); k < groups; k++) {
    const g = load<usize>(4 * k, SLOWEST_FIRST);
    const c = v128.load(ROW * g + pair, TERMS);
    sum = f64x2.add(sum, c);
    leastSum = f64x2.pmin(leastSum, sum);
    least = f64x2.add(least, f64x2.pmin(c, f64x2.mul(c, v128.load64_splat(8 * g, FACTORS))));
  }
  return i64x2.bitmask(v128.and(leastSum, least));
}

/** Each type's Q∫(θ·z)₊ over the gap that `lookAhead` saw, and their sum. If it `isScored`, zeros add their curvature. */
export function integrateGap(gap: f64, isScored: bool): f64 {
  const groups = groupCount();
  storeRow(AREAS, f64x2.splat(gap), f64x2.splat(gap), f64x2.splat(gap));
  for (let g: usize = 1; g < groups; g++) {
    const lifetime = load<f64>(8 * g, LIFETIMES);
    const factor = load<f64>(8 * g, FACTORS);
    const area = f64x2.splat(lifetime - factor * lifetime);
    const moment = f64x2.splat(lifetime - factor * (gap + lifetime));
    storeRow(AREAS + ROW * g, area, area, area);
    storeRow(MOMENTS + ROW * g, moment, moment, moment);
  }
  let lanes = mayBeNegative(0) | (mayBeNegative(16) << 2) | (mayBeNegative(32) << 4);
  for (; lanes !== 0; lanes &= lanes - 1) clipAreas(8 * ctz(lanes), gap, isScored);

  let cancel = f64x2.splat(0);
  let limit = cancel;
  let market = cancel;
  for (let at: usize = 0; at < ROW * groups; at += ROW) {
    cancel = addProduct(cancel, v128.load(at, TERMS), v128.load(at, AREAS));
    limit = addProduct(limit, v128.load(at, TERMS + 16), v128.load(at, AREAS + 16));
    market = addProduct(market, v128.load(at, TERMS + 32), v128.load(at, AREAS + 32));
  }
  cancel = f64x2.mul(cancel, v128.load(QUEUES));
  limit = f64x2.mul(limit, v128.load(QUEUES + 16));
  market = f64x2.mul(market, v128.load(QUEUES + 32));
  storeRow(INTEGRALS, cancel, limit, market);
  return total(f64x2.add(f64x2.add(cancel, limit), market));
}
