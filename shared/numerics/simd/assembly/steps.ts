/** Decimals as whole steps of 1 / scale, and back. `bytes` of doubles lie at `x`, padded to a multiple of 64. */

function stepsAt(at: usize, scale: v128): v128 {
  return f64x2.nearest(f64x2.mul(v128.load(at), scale));
}

/** Whether every value is a whole number of steps. If so, the least and the greatest number of steps are put at `out`. */
export function boundSteps(x: usize, bytes: usize, scale: f64, out: usize): bool {
  const s = f64x2.splat(scale);
  let low = stepsAt(x, s);
  let high = low;
  // Many columns are constant, and a comparison costs less than a division.
  const opening = v128.load64_splat(x);
  let same = x;
  while (
    same < x + bytes &&
    !v128.any_true(v128.or(v128.xor(v128.load(same), opening), v128.xor(v128.load(same, 16), opening)))
  )
    same += 32;
  for (let at = same > x ? same - 32 : x; at < x + bytes; at += 32) {
    const first = stepsAt(at, s);
    const second = stepsAt(at + 16, s);
    const areWhole = v128.and(
      f64x2.eq(f64x2.div(first, s), v128.load(at)),
      f64x2.eq(f64x2.div(second, s), v128.load(at, 16)),
    );
    if (!i64x2.all_true(areWhole)) return false;
    low = f64x2.pmin(low, f64x2.pmin(first, second));
    high = f64x2.pmax(high, f64x2.pmax(first, second));
  }
  store<f64>(out, min(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1)));
  store<f64>(out, max(f64x2.extract_lane(high, 0), f64x2.extract_lane(high, 1)), 8);
  return true;
}

/** Whether every value lies within the bounds, which NaN does not. */
export function liesWithin(x: usize, bytes: usize, least: f64, most: f64): bool {
  const low = f64x2.splat(least);
  const high = f64x2.splat(most);
  let within = f64x2.le(low, high);
  for (let at = x; at < x + bytes; at += 16) {
    within = v128.and(within, v128.and(f64x2.ge(v128.load(at), low), f64x2.le(v128.load(at), high)));
  }
  return i64x2.all_true(within);
}

/** Closes up the values that differ from the one before, behind the first, and counts them with it. */
export function dropRepeats(x: usize, bytes: usize): u32 {
  let out = x + 8;
  let last = load<u64>(x);
  for (let at = out; at < x + bytes; at += 8) {
    // Without a branch, since no processor can foresee when a price moves.
    const value = load<u64>(at);
    store<u64>(out, value);
    out += usize(value !== last) << 3;
    last = value;
  }
  return u32(out - x) >> 3;
}

/** With 2⁵² added, a whole number below 2³² is the low half of its double. */
const SHIFT: f64 = 4503599627370496;

function fourSteps(at: usize, scale: v128, base: v128): v128 {
  const first = f64x2.add(f64x2.sub(stepsAt(at, scale), base), f64x2.splat(SHIFT));
  const second = f64x2.add(f64x2.sub(stepsAt(at + 16, scale), base), f64x2.splat(SHIFT));
  return i32x4.shuffle(first, second, 0, 2, 4, 6);
}

/** Writes the steps above `base` over the values, as unsigned integers of `width` bytes. */
export function toSteps(x: usize, bytes: usize, scale: f64, base: f64, width: usize): void {
  const s = f64x2.splat(scale);
  const b = f64x2.splat(base);
  for (let at = x, out = x; at < x + bytes; at += 64, out += 8 * width) {
    const first = fourSteps(at, s, b);
    const second = fourSteps(at + 32, s, b);
    const narrow = i16x8.narrow_i32x4_u(first, second);
    v128.store(out, width === 4 ? first : width === 2 ? narrow : i8x16.narrow_i16x8_u(narrow, narrow));
    if (width === 4) v128.store(out, second, 16);
  }
}

/** Writes how far each value lies above the one before, in four bytes, and says whether that loses nothing. */
export function toGaps(x: usize, bytes: usize, gaps: usize): bool {
  const shift = f64x2.splat(SHIFT);
  const lowHalves = i64x2.splat(u32.MAX_VALUE);
  let exact = i64x2.eq(shift, shift);
  for (let at = x; at < x + bytes; at += 16, gaps += 8) {
    const before = v128.load(at);
    const now = v128.load(at, 8);
    const gap = v128.and(f64x2.add(f64x2.sub(now, before), shift), lowHalves);
    exact = v128.and(exact, f64x2.eq(f64x2.add(before, f64x2.sub(v128.or(gap, shift), shift)), now));
    v128.store64_lane(gaps, i32x4.shuffle(gap, gap, 0, 2, 0, 2), 0);
  }
  return i64x2.all_true(exact);
}

export function fromGaps(x: usize, bytes: usize, base: f64, gaps: usize): void {
  for (let at = x, value = base; at < x + bytes; at += 16, gaps += 8) {
    const two = f64x2.convert_low_i32x4_u(v128.load64_zero(gaps));
    value += f64x2.extract_lane(two, 0);
    store<f64>(at, value);
    value += f64x2.extract_lane(two, 1);
    store<f64>(at, value, 8);
  }
}

function storeFour(at: usize, steps: v128, shift: v128, base: v128): void {
  v128.store(at, f64x2.add(f64x2.sub(v128.or(i64x2.extend_low_i32x4_u(steps), shift), shift), base));
  v128.store(at, f64x2.add(f64x2.sub(v128.or(i64x2.extend_high_i32x4_u(steps), shift), shift), base), 16);
}

/** x ← (steps + base) / scale */
export function fromSteps(x: usize, bytes: usize, scale: f64, base: f64, width: usize, steps: usize): void {
  const s = f64x2.splat(scale);
  const b = f64x2.splat(base);
  const shift = f64x2.splat(SHIFT);
  for (let at = x; at < x + bytes; at += 32, steps += 4 * width) {
    let four = v128.load(steps);
    if (width === 1) four = i16x8.extend_low_i8x16_u(four);
    if (width <= 2) four = i32x4.extend_low_i16x8_u(four);
    storeFour(at, four, shift, b);
  }
  for (let at = x; scale !== 1 && at < x + bytes; at += 16) v128.store(at, f64x2.div(v128.load(at), s));
}

/** asks ← asks − bids, or NaN if that is negative, or ∞ where `shown` is not `both`. */
export function toSpreads(asks: usize, bytes: usize, bids: usize, shown: usize, both: f64): void {
  const twoSided = f64x2.splat(both);
  const oneSided = f64x2.splat(f64.POSITIVE_INFINITY);
  for (let at: usize = 0; at < bytes; at += 16) {
    const ask = v128.load(asks + at);
    const bid = v128.load(bids + at);
    // A comparison that holds has all its bits set, which is a NaN.
    const judged = v128.or(f64x2.sub(ask, bid), f64x2.lt(ask, bid));
    v128.store(asks + at, v128.bitselect(judged, oneSided, f64x2.eq(v128.load(shown + at), twoSided)));
  }
}

function fourAtMost(at: usize, level: v128): v128 {
  return i32x4.shuffle(f64x2.le(v128.load(at), level), f64x2.le(v128.load(at, 16), level), 0, 2, 4, 6);
}

/** Sets a bit at `marks` for each value that is at most `level` when the one before is not, or the reverse. */
export function markCrossings(x: usize, bytes: usize, level: f64, marks: usize): void {
  const levels = f64x2.splat(level);
  let before: u32 = 0;
  for (let at = x; at < x + bytes; at += 64, marks++) {
    const eight = u32(i16x8.bitmask(i16x8.narrow_i32x4_s(fourAtMost(at, levels), fourAtMost(at + 32, levels))));
    store<u8>(marks, u32(load<u8>(marks)) | (eight ^ ((eight << 1) | before)));
    before = eight >> 7;
  }
}

function fourChange(at: usize): v128 {
  const first = f64x2.ne(v128.load(at), v128.load(at, 8));
  return i32x4.shuffle(first, f64x2.ne(v128.load(at, 16), v128.load(at, 24)), 0, 2, 4, 6);
}

/** For each value that the next differs from, widens the span from its byte at `starts` to that at `ends` to hold `place`. */
export function spanChanges(x: usize, bytes: usize, place: u32, starts: usize, ends: usize): void {
  const start = i8x16.splat(i8(place));
  const end = i8x16.splat(i8(place + 1));
  for (let at = x; at < x + bytes; at += 64, starts += 8, ends += 8) {
    const eight = i16x8.narrow_i32x4_s(fourChange(at), fourChange(at + 32));
    const changes = i8x16.narrow_i16x8_s(eight, eight);
    v128.store64_lane(starts, i8x16.min_u(v128.load64_zero(starts), v128.or(start, v128.not(changes))), 0);
    v128.store64_lane(ends, i8x16.max_u(v128.load64_zero(ends), v128.and(end, changes)), 0);
  }
}
