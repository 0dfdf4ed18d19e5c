/** The state of Eq. 1 from one timestamp to the next. A prime is a derivative in the logarithm of a decay. */
import { addProduct, exp, total } from "../products";
import {
  accumulate,
  BOOK,
  bookTermCount,
  decayCount,
  EXPONENTS,
  FACTORS,
  GROUP_ENDS,
  groupCount,
  KAPPAS,
  PRIMES,
  QUEUES,
  RATES,
  ROW,
  TAYLOR,
  TERMS,
  TINY,
  typeCount,
  VALUES,
  WEIGHTS,
  Z,
} from "./memory";

/** out ← Σ aₖ · rowₖ. Each aₖ is one double, or if it `isSided` a pair: one for each side of the book. */
function combineRows(rows: usize, count: usize, a: usize, isSided: bool, out: usize): void {
  let cancel = f64x2.splat(0);
  let limit = cancel;
  let market = cancel;
  for (let k: usize = 0; k < count; k++) {
    const factor = isSided ? v128.load(a + 16 * k) : v128.load64_splat(a + 8 * k);
    cancel = addProduct(cancel, factor, v128.load(rows + ROW * k));
    limit = addProduct(limit, factor, v128.load(rows + ROW * k, 16));
    market = addProduct(market, factor, v128.load(rows + ROW * k, 32));
  }
  storeRow(out, cancel, limit, market);
}

/** Q = exp(κ·m), times the queue for cancellations and market orders. */
export function weighQueues(bidQueue: f64, askQueue: f64): void {
  combineRows(KAPPAS, bookTermCount(), BOOK, true, EXPONENTS);
  storeRow(QUEUES, v128.load(EXPONENTS), v128.load(EXPONENTS + 16), v128.load(EXPONENTS + 32));
  exp(QUEUES, ROW, TAYLOR);
  const queues = f64x2.replace_lane(f64x2.splat(bidQueue), 1, askQueue);
  v128.store(QUEUES, f64x2.mul(queues, v128.load(QUEUES)));
  v128.store(QUEUES + 32, f64x2.mul(queues, v128.load(QUEUES + 32)));
}

export function storeRow(at: usize, cancel: v128, limit: v128, market: v128): void {
  v128.store(at, cancel);
  v128.store(at, limit, 16);
  v128.store(at, market, 32);
}

/** Writes each group's e^(−rs). It stops at e⁻⁵⁰, as products of far smaller factors would be subnormal. */
export function decayOver(s: f64, factors: usize): void {
  const bytes: usize = 8 * groupCount();
  const back = f64x2.splat(-s);
  const least = f64x2.splat(-50);
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(factors + at, f64x2.pmax(f64x2.mul(back, v128.load(at, RATES)), least));
  exp(factors, bytes, TAYLOR);
}

/** The factors and θ·z at the end of a gap. */
export function lookAhead(gap: f64): void {
  decayOver(gap, FACTORS);
  combineRows(TERMS, groupCount(), FACTORS, false, VALUES);
}

/** The most that the sum of the rates can be before the next event, since each term only decays. */
export function rateBound(): f64 {
  const zero = f64x2.splat(0);
  let bound = zero;
  for (let at: usize = 0, end = ROW * groupCount(); at < end; at += ROW) {
    const cancel = f64x2.mul(v128.load(QUEUES), f64x2.pmax(v128.load(at, TERMS), zero));
    const both = addProduct(cancel, v128.load(QUEUES + 16), f64x2.pmax(v128.load(at, TERMS + 16), zero));
    bound = f64x2.add(bound, addProduct(both, v128.load(QUEUES + 32), f64x2.pmax(v128.load(at, TERMS + 32), zero)));
  }
  return total(bound);
}

function raisePair(terms: usize, weights: v128, by: v128, primeBy: v128): void {
  accumulate(TERMS + terms, weights, by);
  accumulate(PRIMES + terms, weights, primeBy);
}

/** Raises an entry of z and its prime. θ·z and θ·z′ are kept up to date, which costs less than forming them anew. */
export function raiseFeature(group: usize, feature: usize, by: f64, primeBy: f64): void {
  store<f64>(8 * feature, load<f64>(8 * feature, Z) + by, Z);
  const rise = f64x2.splat(by);
  const primeRise = f64x2.splat(primeBy);
  raisePair(ROW * group, v128.load(ROW * feature, WEIGHTS), rise, primeRise);
  raisePair(ROW * group + 16, v128.load(ROW * feature, WEIGHTS + 16), rise, primeRise);
  raisePair(ROW * group + 32, v128.load(ROW * feature, WEIGHTS + 32), rise, primeRise);
}

function decayPair(at: usize, factor: v128, exponent: v128, tiny: v128): void {
  const terms = v128.load(at, TERMS);
  v128.store(at, addProduct(tiny, factor, addProduct(v128.load(at, PRIMES), exponent, terms)), PRIMES);
  v128.store(at, addProduct(tiny, factor, terms), TERMS);
}

/** Moves to the end of the gap that `lookAhead` saw, where the types in `fired` occur. */
export function advanceProcess(gap: f64, fired: u32): void {
  const tiny = v128.load(TINY);
  for (let g: usize = 1, k: usize = 8, groups = groupCount(); g < groups; g++) {
    const factor = load<f64>(8 * g, FACTORS);
    for (const end: usize = 8 * load<usize>(4 * g, GROUP_ENDS); k < end; k += 8)
      store<f64>(k, factor * load<f64>(k, Z) + f64x2.extract_lane(tiny, 0), Z);
    const factors = f64x2.splat(factor);
    const exponent = f64x2.splat(-gap * load<f64>(8 * g, RATES));
    decayPair(ROW * g, factors, exponent, tiny);
    decayPair(ROW * g + 16, factors, exponent, tiny);
    decayPair(ROW * g + 32, factors, exponent, tiny);
  }
  for (let sources = fired & ((1 << u32(typeCount())) - 1); sources !== 0; sources &= sources - 1) {
    for (let g: usize = 1, decays = decayCount(); g <= decays; g++) {
      const rate = load<f64>(8 * g, RATES);
      raiseFeature(g, load<usize>(4 * g - 4, GROUP_ENDS) + ctz(sources), rate, rate);
    }
  }
}
