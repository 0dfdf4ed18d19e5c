/**
 * Between events θ·z is a sum of exponentials, f(s) = Σ c_g e^(−r_g s), with r₀ = 0. Eq. 1 takes its positive part, so
 * its integrals run only over the times where f > 0. A type and its mirror are followed together from one checkpoint to
 * the next, until neither can be negative again.
 */
import { addProduct, total } from "../products";
import { factorsAt, lookUp } from "./decay-table";
import { scoreZero } from "./derivatives";
import {
  AREAS,
  FACTORS,
  groupCount,
  INTEGRALS,
  LIFETIMES,
  MOMENTS,
  NODE_TIMES,
  NODES,
  QUEUES,
  RATES,
  ROW,
  SLOWEST_FIRST,
  STRETCH,
  TERMS,
  TRIAL_FACTORS,
  ZEROS,
} from "./memory";
import { storeRow } from "./process";

/** In nodes of the table. f is smooth in ln s, and turns about once at most between checkpoints. */
const CHECK_EVERY: usize = 14;
const MOST_STEPS = 12;
/** Of the bracket. Newton's step leaves about the square of this, and an error in s moves ∫f₊ only by its own square. */
const TOLERANCE: f64 = 0.05;

/** One type's entries in the rows of two groups. Such rows are six times as far apart as the groups' doubles. */
function twoGroups(at: usize): v128 {
  return v128.load64_lane(at + ROW, v128.load64_zero(at), 1);
}

function addToTwoGroups(at: usize, pair: v128): void {
  const sum = f64x2.add(twoGroups(at), pair);
  v128.store64_lane(at, sum, 0);
  v128.store64_lane(at + ROW, sum, 1);
}

/** A type's f and f′ as a pair. */
function evaluateAt(lane: usize, s: f64): v128 {
  lookUp(s, TRIAL_FACTORS);
  let value = f64x2.splat(0);
  let slope = value;
  for (let at: usize = 0, end: usize = 8 * groupCount(); at < end; at += 16) {
    const terms = f64x2.mul(twoGroups(TERMS + 6 * at + lane), v128.load(at, TRIAL_FACTORS));
    value = f64x2.add(value, terms);
    slope = addProduct(slope, terms, v128.load(at, RATES));
  }
  return f64x2.replace_lane(f64x2.splat(total(value)), 1, -total(slope));
}

/** Adds the time from s, the trial time, to the end of the gap to a type's areas and moments, with this `sign`. */
function addRest(lane: usize, s: f64, gap: f64, sign: f64): void {
  const signs = f64x2.splat(sign);
  const from = f64x2.splat(sign * s);
  const to = f64x2.splat(-sign * gap);
  for (let at: usize = 0, end: usize = 8 * groupCount(); at < end; at += 16) {
    const early = v128.load(at, TRIAL_FACTORS);
    const late = v128.load(at, FACTORS);
    const areas = f64x2.mul(f64x2.sub(early, late), f64x2.mul(signs, v128.load(at, LIFETIMES)));
    addToTwoGroups(AREAS + 6 * at + lane, areas);
    addToTwoGroups(MOMENTS + 6 * at + lane, addProduct(addProduct(areas, from, early), to, late));
  }
  store<f64>(lane, load<f64>(lane, AREAS) + sign * (gap - s), AREAS);
}

/**
 * Newton's method within a bracket, at whose ends f and f′ are given. It starts near the zero of Hermite's cubic, from
 * which one step is nearly always enough. Exported to keep it out of line.
 */
export function crossZero(lane: usize, from: f64, to: f64, atFrom: v128, atTo: v128, gap: f64, copies: f64): void {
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
  for (let step = 0; step < MOST_STEPS; step++) {
    const at = evaluateAt(lane, s);
    const value = f64x2.extract_lane(at, 0);
    slope = f64x2.extract_lane(at, 1);
    const last = s;
    s -= value / slope;
    if (abs(s - last) <= TOLERANCE * (to - from) && s >= from && s <= to) break;
    if (value > 0 === before > 0) low = last;
    else high = last;
    if (!(s > low && s < high)) s = (low + high) / 2;
  }
  store<u32>(ZEROS, load<u32>(ZEROS) + 1);
  lookUp(s, TRIAL_FACTORS);
  addRest(lane, s, gap, copysign(1, rise));
  if (copies === 0) return;
  // A change of the parameters moves the zero, which gives the integral a curvature. Where f only grazes zero its slope
  // vanishes, and the secant keeps that finite.
  const steepness = max(abs(slope), abs(rise) / (4 * (to - from)));
  scoreZero(lane, s, TRIAL_FACTORS, sqrt((copies * load<f64>(lane, QUEUES)) / steepness));
}

/** Finds a type's zero between two checkpoints, or the two about its turn. Exported to keep it out of line. */
export function crossZeros(lane: usize, from: f64, to: f64, gap: f64, copies: f64): void {
  const atFrom = v128.load(2 * (lane % 16), STRETCH);
  const atTo = v128.load(2 * (lane % 16), STRETCH + 32);
  const wasPositive = f64x2.extract_lane(atFrom, 0) > 0;
  if (f64x2.extract_lane(atTo, 0) > 0 !== wasPositive) {
    crossZero(lane, from, to, atFrom, atTo, gap, copies);
    return;
  }
  const slope = f64x2.extract_lane(atFrom, 1);
  const turn = from + ((to - from) * slope) / (slope - f64x2.extract_lane(atTo, 1));
  const atTurn = evaluateAt(lane, turn);
  if (f64x2.extract_lane(atTurn, 0) > 0 === wasPositive) return;
  crossZero(lane, from, turn, atFrom, atTurn, gap, copies);
  crossZero(lane, turn, to, atTurn, atTo, gap, copies);
}

/**
 * Sign bits: whether f may cross zero twice between two ends of one sign, given what the tangent at each gains over that
 * stretch. It must near zero and turn away again, and since it bends away from its tangents, one of them must reach zero.
 */
function mayDip(before: v128, earlyGain: v128, after: v128, lateGain: v128): v128 {
  const reaches = v128.or(v128.xor(before, f64x2.add(before, earlyGain)), v128.xor(after, f64x2.sub(after, lateGain)));
  const nears = v128.xor(before, earlyGain);
  return v128.and(reaches, v128.andnot(nears, v128.xor(after, lateGain)));
}

function storeEnd(at: usize, values: v128, slopes: v128): void {
  v128.store(at, f64x2.shuffle(values, slopes, 0, 2));
  v128.store(at, f64x2.shuffle(values, slopes, 1, 3), 16);
}

/** Takes the times at which f is not above zero out of the areas and moments of a pair of types. */
function clipAreas(pair: usize, gap: f64, copies: f64): void {
  const groups = groupCount();
  const zero = f64x2.splat(0);
  let before = zero;
  let slopesBefore = zero;
  for (let node: usize = 0, from: f64 = 0; ; node += CHECK_EVERY) {
    const isLast = node >= NODES || (node > 0 && load<f64>(8 * node, NODE_TIMES) >= gap);
    const to = isLast ? gap : load<f64>(8 * node, NODE_TIMES);
    const factors = isLast ? FACTORS : factorsAt(node);
    let after = v128.load(pair, TERMS);
    let slopes = zero;
    // f stays positive if no partial sum from the slowest term on is negative, by Laguerre's rule of signs. So it does
    // if the sum is positive with each term at the lower of its two ends.
    let leastSum = after;
    let least = after;
    for (let k: usize = 1; k < groups; k++) {
      const g = load<usize>(4 * k, SLOWEST_FIRST);
      const c = v128.load(ROW * g + pair, TERMS);
      const term = f64x2.mul(c, v128.load64_splat(factors + 8 * g));
      after = f64x2.add(after, term);
      slopes = f64x2.sub(slopes, f64x2.mul(term, v128.load64_splat(8 * g, RATES)));
      leastSum = f64x2.pmin(leastSum, after);
      least = f64x2.add(least, f64x2.pmin(term, f64x2.mul(c, v128.load64_splat(8 * g, FACTORS))));
    }
    const isPositive = f64x2.gt(after, zero);
    if (node === 0) {
      for (let at = pair; !i64x2.all_true(isPositive) && at < ROW * groups; at += ROW) {
        v128.store(at, v128.and(v128.load(at, AREAS), isPositive), AREAS);
        v128.store(at, v128.and(v128.load(at, MOMENTS), isPositive), MOMENTS);
      }
    } else {
      const width = f64x2.splat(to - from);
      const dips = mayDip(before, f64x2.mul(width, slopesBefore), after, f64x2.mul(width, slopes));
      let sides = i64x2.bitmask(v128.or(v128.xor(f64x2.gt(before, zero), isPositive), dips));
      if (sides !== 0) {
        storeEnd(STRETCH, before, slopesBefore);
        storeEnd(STRETCH + 32, after, slopes);
        for (; sides !== 0; sides &= sides - 1) crossZeros(pair + 8 * ctz(sides), from, to, gap, copies);
      }
    }
    if (isLast || i64x2.bitmask(v128.and(leastSum, least)) === 0) return;
    before = after;
    slopesBefore = slopes;
    from = to;
  }
}

/** Each type's Q∫(θ·z)₊ over the gap that `lookAhead` saw, and their sum. Zeros add so many `copies` of their curvature. */
export function integrateGap(gap: f64, copies: f64): f64 {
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
  for (let pair: usize = 0; pair < ROW; pair += 16) clipAreas(pair, gap, copies);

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
