/**
 * Where the kernels of the Q-Hawkes model keep its state, as byte addresses. The names are those of
 * shared/calibration/hawkes/layout.ts. A row holds a double for each of the six types of event, in three pairs: a type
 * of the bid and its mirror. So one operation serves both sides of the book.
 */

export const ROW: usize = 48;
const MOST_GROUPS: usize = 20;
const MOST_FEATURES: usize = 96;
const MOST_BOOK_TERMS: usize = 16;
/** Of a type's gradient: in its weights, the decays and its κ. */
export const MOST_WIDTH: usize = 128;
/** Of the table of decays, which spans 56 octaves. */
export const NODES: usize = 896;

/** Whole numbers: the counts of groups, decays, types, features, book terms and entries in a gradient. */
export const SIZES: usize = 0;
export const TAYLOR: usize = 32;
/** A pair of numbers too small to matter. Added to what decays, it keeps that clear of the subnormals, which are slow. */
export const TINY: usize = TAYLOR + 160;

/** Whole numbers for each group: where its features end, and the groups in the order of their rates. */
export const GROUP_ENDS: usize = TINY + 16;
export const SLOWEST_FIRST: usize = GROUP_ENDS + 4 * MOST_GROUPS;
/** Doubles for each group: its rate r, 1/r, and e^(−r·gap). */
export const RATES: usize = SLOWEST_FIRST + 4 * MOST_GROUPS;
export const LIFETIMES: usize = RATES + 8 * MOST_GROUPS;
export const FACTORS: usize = LIFETIMES + 8 * MOST_GROUPS;
/** The same at a trial time in the search for a zero. */
export const TRIAL_FACTORS: usize = FACTORS + 8 * MOST_GROUPS;
/** θ·z and its slope, for a type and its mirror, at the start and then at the end of the stretch that is searched. */
export const STRETCH: usize = TRIAL_FACTORS + 8 * MOST_GROUPS;

/** Single rows: κ·m, Q, θ·z at the end of the gap, and Q∫(θ·z)₊ over it. */
export const EXPONENTS: usize = STRETCH + 64;
export const QUEUES: usize = EXPONENTS + ROW;
export const VALUES: usize = QUEUES + ROW;
export const INTEGRALS: usize = VALUES + ROW;

/** A row for each group: θ·z, θ·z′, and ∫ e^(−rs) ds and ∫ rs·e^(−rs) ds over the times at which θ·z > 0. */
export const TERMS: usize = INTEGRALS + ROW;
export const PRIMES: usize = TERMS + ROW * MOST_GROUPS;
export const AREAS: usize = PRIMES + ROW * MOST_GROUPS;
export const MOMENTS: usize = AREAS + ROW * MOST_GROUPS;

export const Z: usize = MOMENTS + ROW * MOST_GROUPS;
/** A pair for each term of m, the bid's and the ask's. */
export const BOOK: usize = Z + 8 * MOST_FEATURES;
/** A row for each entry of κ, of θ, and of the gradient. */
export const KAPPAS: usize = BOOK + 16 * MOST_BOOK_TERMS;
export const WEIGHTS: usize = KAPPAS + ROW * MOST_BOOK_TERMS;
export const SCORES: usize = WEIGHTS + ROW * MOST_FEATURES;

/** For the binned kernels: rows of ∫Q dt and ∫Qz₀² dt, and a row for each feature. */
export const CLOCKS: usize = SCORES + ROW * MOST_WIDTH;
export const LEVELS: usize = CLOCKS + ROW;
export const OFFSETS: usize = LEVELS + ROW;

/** For each of up to sixteen edges of the bins, when the next event passes it. */
export const DUE: usize = OFFSETS + ROW * MOST_FEATURES;

/** For each batch, the vectors that wait to be multiplied. */
export const WAITING: usize = DUE + 8 * 16;
/** How many zeros of θ·z have been found, which is what the work of a pass most depends on. */
export const ZEROS: usize = WAITING + 48;
/** All up to here starts at zero. */
export const STATE_END: usize = ZEROS + 16;

export const TILES: usize = STATE_END;
/** The table of decays: its origin, rising times, and for each the groups' factors. */
export const ORIGIN: usize = TILES + 32 * MOST_WIDTH;
export const NODE_TIMES: usize = ORIGIN + 16;
export const TABLED_FACTORS: usize = NODE_TIMES + 8 * NODES;
export const NODE_STRIDE: usize = 8 * MOST_GROUPS;
export const COLUMNS: usize = TABLED_FACTORS + NODE_STRIDE * NODES;

export function groupCount(): usize {
  return load<usize>(SIZES);
}

export function decayCount(): usize {
  return load<usize>(SIZES + 4);
}

export function typeCount(): usize {
  return load<usize>(SIZES + 8);
}

export function featureCount(): usize {
  return load<usize>(SIZES + 12);
}

export function bookTermCount(): usize {
  return load<usize>(SIZES + 16);
}

export function gradientWidth(): usize {
  return load<usize>(SIZES + 20);
}

/** The pair at `at` ← itself + a · b */
export function accumulate(at: usize, a: v128, b: v128): void {
  v128.store(at, f64x2.add(v128.load(at), f64x2.mul(a, b)));
}
