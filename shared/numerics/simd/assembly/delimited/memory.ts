/** Where the scan of delimited text keeps its tables and results, and the bytes that it knows. */

/** A scan stops soon after so many rows. */
export const MOST_ROWS: usize = 4096;
const ROW_ROOM: usize = MOST_ROWS + 128;
export const SLOT_BITS: u32 = 13;

/** For each length of a numeral and place of its point: the shuffle that lines up its digits, and their divisor. */
export const SHUFFLES: usize = 0;
export const DIVISORS: usize = SHUFFLES + 17 * 17 * 16;
export const POWERS: usize = DIVISORS + 17 * 17 * 8;
/** Constant vectors. V8 would build a literal anew at each use, which costs more than a load. */
export const ZEROS: usize = 7136;
export const NINES: usize = ZEROS + 16;
export const TENS: usize = NINES + 16;
export const HUNDREDS: usize = TENS + 16;
export const MYRIADS: usize = HUNDREDS + 16;
export const LFS: usize = MYRIADS + 16;
export const QUOTES: usize = LFS + 16;
/** Eight zeros and eight bytes of ones, so that the eight bytes from the n-th on keep the last n of a word. */
export const LAST_BYTES: usize = QUOTES + 16;
/** What stands before a time's seconds, and straight after that what follows them. */
export const AFFIXES: usize = LAST_BYTES + 16;
/** For each row scanned, the index of its last mark, and the line feeds up to its end. */
export const LAST_MARKS: usize = 8192;
export const LINE_FEEDS: usize = LAST_MARKS + 4 * ROW_ROOM;
/** For each row to convert, the index of the mark before it. */
export const FIRST_MARKS: usize = LINE_FEEDS + 4 * ROW_ROOM;
/** A conversion's results, and the rows that the caller must look at. */
export const DOUBLES: usize = FIRST_MARKS + 4 * ROW_ROOM;
export const INTEGERS: usize = DOUBLES + 8 * ROW_ROOM;
export const LISTED: usize = INTEGERS + 4 * ROW_ROOM;
export const SLOTS: usize = LISTED + 4 * ROW_ROOM;
export const TEXT: usize = SLOTS + (2 << SLOT_BITS) + 64;

export const LF: u32 = 10;
export const CR: u32 = 13;
export const SPACE: u32 = 32;
export const QUOTE: u32 = 34;
export const PLUS: u32 = 43;
export const MINUS: u32 = 45;
export const ZERO: u32 = 48;
export const LOWER_E: u32 = 101;

export function prepareTables(): void {
  v128.store(ZEROS, i8x16.splat(i8(ZERO)));
  v128.store(NINES, i8x16.splat(9));
  v128.store(TENS, i16x8.splat(10 * 256 + 1));
  v128.store(HUNDREDS, i32x4.splat(0x10000 + 100));
  v128.store(MYRIADS, i32x4.splat(0x10000 + 10_000));
  v128.store(LFS, i8x16.splat(i8(LF)));
  v128.store(QUOTES, i8x16.splat(i8(QUOTE)));
  store<i64>(LAST_BYTES + 8, -1);
  for (let k: usize = 0, power: f64 = 1; k <= 22; k++, power *= 10) store<f64>(8 * k, power, POWERS);
  for (let length = 0; length <= 16; length++) {
    for (let point = 0; point <= length; point++) {
      const entry: usize = 17 * length + point;
      const digits = point < length ? length - 1 : length;
      for (let lane = 0; lane < 16; lane++) {
        const digit = lane - (16 - digits);
        store<u8>(16 * entry + lane, digit < 0 ? 128 : digit < point ? digit : digit + 1, SHUFFLES);
      }
      store<f64>(8 * entry, digits === 0 ? f64.NaN : powerOfTen(digits - point), DIVISORS);
    }
  }
}

function powerOfTen(exponent: i32): f64 {
  return load<f64>(8 * exponent, POWERS);
}

function byteAt(at: usize): u32 {
  return load<u8>(at);
}

// Exported apart from their declarations, so that the build still inlines them.
export { byteAt, powerOfTen };
