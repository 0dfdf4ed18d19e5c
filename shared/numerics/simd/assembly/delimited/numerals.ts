/** The digits of one numeral, sixteen at a time. */
import {
  byteAt,
  HUNDREDS,
  LOWER_E,
  MINUS,
  MYRIADS,
  NINES,
  PLUS,
  powerOfTen,
  SHUFFLES,
  TENS,
  ZERO,
  ZEROS,
} from "./memory";

/** Where the first point is among a numeral's first sixteen bytes, or its length if there is none. */
function pointIn(start: usize, length: u32, points: v128): u32 {
  return ctz(i8x16.bitmask(i8x16.eq(v128.load(start), points)) | (1 << length));
}

/** Each four digits as an integer. */
function foursOf(digits: v128): v128 {
  return i32x4.dot_i16x8_s(i16x8.shr_u(i16x8.mul(digits, v128.load(TENS)), 8), v128.load(HUNDREDS));
}

/** Each eight digits as an integer, from the fours of two vectors. */
function eightsOf(first: v128, second: v128): v128 {
  return i32x4.dot_i16x8_s(i16x8.narrow_i32x4_u(first, second), v128.load(MYRIADS));
}

/** The digits that an entry of the shuffles picks, as an integer; negative if any is no digit. */
function digitsAt(start: usize, entry: usize): i64 {
  const digits = i8x16.swizzle(i8x16.sub(v128.load(start), v128.load(ZEROS)), v128.load(16 * entry, SHUFFLES));
  if (v128.any_true(i8x16.sub_sat_u(digits, v128.load(NINES)))) return -1;
  const fours = foursOf(digits);
  const eights = i64x2.extract_lane(eightsOf(fours, fours), 0);
  return i64(u32(eights)) * 100_000_000 + (eights >>> 32);
}

/** Up to sixteen digits with no point. */
function wholeAt(start: usize, length: u32): i64 {
  return digitsAt(start, 18 * length);
}

/** a·b less its rounded value, by Dekker's splitting. */
function productError(a: f64, b: f64): f64 {
  const aHigh = 134217729 * a - (134217729 * a - a);
  const bHigh = 134217729 * b - (134217729 * b - b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

/** A numeral of up to 19 digits that count, with or without an exponent, or NaN. Exported to keep it out of line. */
export function longNumeral(start: usize, end: usize, point: u32): f64 {
  let digits: u64 = 0;
  let pointAt: usize = 0;
  let at = start;
  for (; at < end; at++) {
    const digit = byteAt(at) - ZERO;
    if (digit <= 9 && digits < 1_000_000_000_000_000_000) digits = 10 * digits + digit;
    else if (byteAt(at) === point && pointAt === 0) pointAt = at;
    else break;
  }
  if (at - start === usize(pointAt !== 0)) return f64.NaN;
  let decimals = pointAt === 0 ? 0 : i32(at - pointAt - 1);
  if (at < end) {
    const sign = byteAt(at + 1);
    const exponent = end - at === 4 && (byteAt(at) | 32) === LOWER_E ? i32(wholeAt(at + 2, 2)) : -1;
    if (exponent < 0 || (sign !== PLUS && sign !== MINUS)) return f64.NaN;
    decimals += sign === MINUS ? exponent : -exponent;
  }
  if (decimals < 0 || decimals > 22) return f64.NaN;
  // The division is worked in twice a double's precision, and rounded once.
  const high = f64(digits);
  const divisor = powerOfTen(decimals);
  const quotient = high / divisor;
  const low = f64(i64(digits - u64(high)));
  if (low === 0 || decimals === 0) return quotient;
  return quotient + (high - quotient * divisor - productError(quotient, divisor) + low) / divisor;
}

// Exported apart from their declarations, so that the build still inlines them.
export { digitsAt, eightsOf, foursOf, pointIn, wholeAt };
