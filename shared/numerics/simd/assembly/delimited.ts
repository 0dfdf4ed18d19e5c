/**
 * Delimited text. One pass marks where each cell ends, and then one loop for each wanted column converts its cells,
 * sixteen digits at a time. A cell that is not plain is left to the caller. Arguments are byte addresses.
 */

/** A scan stops soon after so many rows. */
const MOST_ROWS: usize = 4096;
const ROW_ROOM: usize = MOST_ROWS + 128;
const SLOT_BITS: u32 = 13;

/** For each length of a numeral and place of its point: the shuffle that lines up its digits, and their divisor. */
const SHUFFLES: usize = 0;
const DIVISORS: usize = SHUFFLES + 17 * 17 * 16;
const POWERS: usize = DIVISORS + 17 * 17 * 8;
/** Constant vectors. V8 would build a literal anew at each use, which costs more than a load. */
const ZEROS: usize = 7136;
const NINES: usize = ZEROS + 16;
const TENS: usize = NINES + 16;
const HUNDREDS: usize = TENS + 16;
const MYRIADS: usize = HUNDREDS + 16;
const LFS: usize = MYRIADS + 16;
const QUOTES: usize = LFS + 16;
/** Eight zeros and eight bytes of ones, so that the eight bytes from the n-th on keep the last n of a word. */
const LAST_BYTES: usize = QUOTES + 16;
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
const SLOTS: usize = LISTED + 4 * ROW_ROOM;
export const TEXT: usize = SLOTS + (2 << SLOT_BITS) + 64;

const LF: u32 = 10;
const CR: u32 = 13;
const SPACE: u32 = 32;
const QUOTE: u32 = 34;
const PLUS: u32 = 43;
const MINUS: u32 = 45;
const ZERO: u32 = 48;
const LOWER_E: u32 = 101;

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

/** A bit for each of 64 bytes that equals the wanted one. */

function matches(a: v128, b: v128, c: v128, d: v128, wanted: v128): u64 {
  const low = i8x16.bitmask(i8x16.eq(a, wanted)) | (i8x16.bitmask(i8x16.eq(b, wanted)) << 16);
  const high = i8x16.bitmask(i8x16.eq(c, wanted)) | (i8x16.bitmask(i8x16.eq(d, wanted)) << 16);
  return u64(u32(low)) | (u64(high) << 32);
}

function holds(a: v128, b: v128, c: v128, d: v128, wanted: v128): bool {
  const low = v128.or(i8x16.eq(a, wanted), i8x16.eq(b, wanted));
  return v128.any_true(v128.or(low, v128.or(i8x16.eq(c, wanted), i8x16.eq(d, wanted))));
}

/** Writes the places of the four lowest bits, whether there are so many or not, and gives the other bits. */

function markFour(out: usize, at: usize, bits: u64): u64 {
  const second = bits & (bits - 1);
  const third = second & (second - 1);
  const fourth = third & (third - 1);
  store<u32>(out, at + u32(ctz(bits)));
  store<u32>(out, at + u32(ctz(second)), 4);
  store<u32>(out, at + u32(ctz(third)), 8);
  store<u32>(out, at + u32(ctz(fourth)), 12);
  return fourth & (fourth - 1);
}

function opensCell(quote: usize, lastMark: usize): bool {
  let at = quote - 1;
  while (at > lastMark && byteAt(at) === SPACE) at--;
  return at === lastMark;
}

/**
 * Marks each separator and line feed outside quotes, after a first mark just before the text, and counts the whole
 * rows. A run of spaces is one separator. The text is padded with zeros to a multiple of 64 bytes.
 */
export function markCells(length: usize, separator: u32, marks: usize): u32 {
  const separators = i8x16.splat(i8(separator));
  const lineFeeds = v128.load(LFS);
  const quotes = v128.load(QUOTES);
  let count: u32 = 1;
  let rows: u32 = 0;
  let lines: u32 = 0;
  let isQuoted = false;
  let closedAt: usize = 0;
  let followsBlank: u64 = 1;
  store<u32>(marks, TEXT - 1);
  for (let at = TEXT; at < TEXT + length && rows < u32(MOST_ROWS); at += 64) {
    const a = v128.load(at);
    const b = v128.load(at, 16);
    const c = v128.load(at, 32);
    const d = v128.load(at, 48);
    let ends = matches(a, b, c, d, lineFeeds);
    let cuts = matches(a, b, c, d, separators);
    if (separator === SPACE) {
      const blanks = cuts | ends;
      cuts &= ~((blanks << 1) | followsBlank);
      followsBlank = blanks >> 63;
    }
    cuts |= ends;
    if (isQuoted || holds(a, b, c, d, quotes)) {
      for (let bits = cuts | matches(a, b, c, d, quotes); bits !== 0; bits &= bits - 1) {
        const place = at + u32(ctz(bits));
        const byte = byteAt(place);
        if (byte === LF) lines++;
        if (byte === QUOTE) {
          if (isQuoted) closedAt = place;
          isQuoted = !isQuoted && (closedAt === place - 1 || opensCell(place, load<u32>(marks + 4 * count - 4)));
        } else if (!isQuoted) {
          store<u32>(4 * rows, count, LAST_MARKS);
          store<u32>(4 * rows, lines, LINE_FEEDS);
          store<u32>(marks + 4 * count++, place);
          rows += u32(byte === LF);
        }
      }
      continue;
    }
    // Written before it is known that there is a line feed, which spares a branch that no processor could foresee.
    do {
      const found = u32(ends !== 0);
      lines += found;
      store<u32>(4 * rows, count + u32(popcnt(cuts & (ends - 1) & ~ends)), LAST_MARKS);
      store<u32>(4 * rows, lines, LINE_FEEDS);
      rows += found;
      ends &= ends - 1;
    } while (ends !== 0);
    let out = marks + 4 * count;
    count += u32(popcnt(cuts));
    cuts = markFour(out + 16, at, markFour(out, at, cuts));
    for (out += 32; cuts !== 0; out += 16) cuts = markFour(out, at, cuts);
  }
  return rows;
}

function isDigit(byte: u32): bool {
  return byte - ZERO <= 9;
}

/**
 * Lists the rows from `from` on, after the `listed` ones, while they are plainly data: so wide, and with a digit at
 * the start of the last cell or, if `firstTells`, of the first. Gives the first row that is not.
 */
export function listRows(marks: usize, from: u32, rows: u32, listed: u32, width: u32, firstTells: bool): u32 {
  let first = from === 0 ? 0 : load<u32>(4 * from - 4, LAST_MARKS);
  for (let row = from; row < rows; row++) {
    const end = load<u32>(4 * row, LAST_MARKS);
    if (end - first !== width) return row;
    if (
      !isDigit(byteAt(load<u32>(marks + 4 * end - 4) + 1)) &&
      !(firstTells && isDigit(byteAt(load<u32>(marks + 4 * first) + 1)))
    )
      return row;
    store<u32>(4 * listed++, first, FIRST_MARKS);
    first = end;
  }
  return rows;
}

/** `column` is the address of the marks, moved on by one for each column before it. */

function marksOf(column: usize, row: u32): usize {
  return column + 4 * load<u32>(4 * row, FIRST_MARKS);
}

/** A cell without its padding and quotes: its start, and in the upper half its end. */

function bareCell(column: usize, row: u32): u64 {
  const marks = marksOf(column, row);
  let start: usize = load<u32>(marks) + 1;
  let end: usize = load<u32>(marks, 4);
  if (byteAt(start) <= QUOTE || byteAt(end - 1) <= QUOTE) {
    while (start < end && byteAt(start) === SPACE) start++;
    while (start < end && (byteAt(end - 1) === SPACE || byteAt(end - 1) === CR)) end--;
    if (end - start >= 2 && byteAt(start) === QUOTE && byteAt(end - 1) === QUOTE) {
      start++;
      end--;
    }
  }
  return u64(start) | (u64(end) << 32);
}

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

function wordsAt(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

/**
 * Reads two cells at a time while both are bare numerals of up to eight characters, and gives the first row that it
 * left. The digits after a point move up over it, so 12.5 is read as 1250 / (99 + 1).
 */
export function readShortNumbers(column: usize, from: u32, rows: u32, point: u32): u32 {
  const zeros = v128.load(ZEROS);
  const nines = v128.load(NINES);
  const points = v128.xor(i8x16.splat(i8(point)), zeros);
  const minuses = v128.xor(i8x16.splat(i8(MINUS)), zeros);
  const one = v128.load64_splat(POWERS);
  let row = from;
  for (; row + 1 < rows; row += 2) {
    const first = marksOf(column, row);
    const second = marksOf(column, row + 1);
    const firstEnd = load<u32>(first, 4);
    const secondEnd = load<u32>(second, 4);
    const firstLength = firstEnd - load<u32>(first) - 1;
    const secondLength = secondEnd - load<u32>(second) - 1;
    if (firstLength > 8 || secondLength > 8) break;
    const cell = wordsAt(LAST_BYTES + firstLength, LAST_BYTES + secondLength);
    const text = v128.and(v128.xor(wordsAt(firstEnd - 8, secondEnd - 8), zeros), cell);
    const minus = v128.andnot(i8x16.eq(text, minuses), i64x2.shl(cell, 8));
    const pointed = i8x16.eq(text, points);
    const others = v128.or(minus, pointed);
    const digits = v128.andnot(text, others);
    const pointBit = i8x16.neg(pointed);
    const fraction = i64x2.neg(pointBit);
    const faults = v128.or(i8x16.sub_sat_u(digits, nines), v128.andnot(pointBit, fraction));
    if (v128.any_true(v128.or(faults, i64x2.eq(others, cell)))) break;
    const closed = v128.or(v128.andnot(digits, fraction), i64x2.shr_u(v128.and(digits, fraction), 8));
    const eights = eightsOf(foursOf(closed), foursOf(v128.and(fraction, nines)));
    const divisors = f64x2.add(f64x2.convert_low_i32x4_s(i64x2.shuffle(eights, eights, 1, 1)), one);
    const signs = i64x2.shl(i64x2.ne(others, pointed), 63);
    v128.store(8 * row, v128.or(f64x2.div(f64x2.convert_low_i32x4_s(eights), divisors), signs), DOUBLES);
  }
  return row;
}

/** After a cell that is not short, so many are taken one by one. */
const LONG_RUN: u32 = 32;

/** Gives NaN for an empty cell. Lists and counts the rows that it cannot read, or that are longer than `longest`. */
export function readNumbers(column: usize, rows: u32, point: u32, longest: u32): u32 {
  const points = i8x16.splat(i8(point));
  const longestPlain = min<u32>(longest, 16);
  let listed: u32 = 0;
  for (let row: u32 = 0; row < rows; ) {
    row = readShortNumbers(column, row, rows, point);
    for (const until = min(row + LONG_RUN, rows); row < until; row++) {
      const cell = bareCell(column, row);
      const end = usize(cell >> 32);
      const isNegative = u32(byteAt(usize(cell)) === MINUS);
      const start = usize(cell) + isNegative;
      const length = u32(end - start);
      let size = f64.NaN;
      if (length <= longestPlain) {
        const entry = 17 * length + pointIn(start, length, points);
        const digits = digitsAt(start, entry);
        if (digits >= 0) size = f64(digits) / load<f64>(8 * entry, DIVISORS);
      }
      if (F64.isNaN(size) && end > usize(cell)) {
        if (longest > 16) size = longNumeral(start, end, point);
        if (F64.isNaN(size)) store<u32>(4 * listed++, row, LISTED);
      }
      store<u64>(8 * row, reinterpret<u64>(size) | (u64(isNegative) << 63), DOUBLES);
    }
  }
  return listed;
}

/** It may look up to fifteen bytes past either end. */

function areSame(a: usize, b: usize, length: u32): bool {
  let at: u32 = 0;
  for (; at + 16 < length; at += 16) if (v128.any_true(v128.xor(v128.load(a + at), v128.load(b + at)))) return false;
  return u32(ctz(~i8x16.bitmask(i8x16.eq(v128.load(a + at), v128.load(b + at))))) >= length - at;
}

/**
 * Reads times that are a count between the affixes, whose last `subsecond` whole digits are parts of a second, and
 * adds `base` to their seconds. Gives the first row that is otherwise, or whose seconds lie outside the bounds.
 */
export function readTimes(
  column: usize,
  from: u32,
  rows: u32,
  before: u32,
  after: u32,
  point: u32,
  subsecond: u32,
  least: f64,
  most: f64,
  base: f64,
): u32 {
  const points = i8x16.splat(i8(point));
  const perSecond = u64(powerOfTen(subsecond));
  const tickNanos = u32(powerOfTen(9 - subsecond));
  let seconds: u64 = 0;
  for (let row = from; row < rows; row++) {
    const cell = bareCell(column, row);
    const start = usize(cell) + before;
    const end = usize(cell >> 32) - after;
    if (end <= start) return row;
    if ((before | after) !== 0 && !(areSame(usize(cell), AFFIXES, before) && areSame(end, AFFIXES + before, after)))
      return row;
    const length = u32(end - start);
    let wholeLength = pointIn(start, min<u32>(length, 16), points);
    let whole = u64(wholeAt(start, wholeLength));
    if (i64(whole) < 0 || wholeLength === 0) return row;
    for (; wholeLength < length && byteAt(start + wholeLength) !== point; wholeLength++) {
      const digit = byteAt(start + wholeLength) - ZERO;
      if (digit > 9 || wholeLength === 19) return row;
      whole = 10 * whole + digit;
    }
    // A division is slow, and rows come in runs of one second.
    if (whole - seconds * perSecond >= perSecond) seconds = whole / perSecond;
    let nanos = u32(whole - seconds * perSecond) * tickNanos;
    if (wholeLength < length) {
      const decimals = length - wholeLength - 1;
      const fraction = decimals <= 16 ? wholeAt(end - decimals, decimals) : -1;
      if (fraction < 0) return row;
      const spare = 9 - i32(subsecond + decimals);
      const unit = i64(powerOfTen(min(abs(spare), 18)));
      nanos += u32(spare >= 0 ? fraction * unit : (fraction + unit / 2) / unit);
    }
    const count = f64(i64(seconds));
    if (count < least || count > most) return row;
    store<f64>(8 * row, base + count, DOUBLES);
    store<u32>(4 * row, nanos, INTEGERS);
  }
  return rows;
}

/** The first row after `row` whose cell differs from its own. */

function endOfRun(column: usize, row: u32, rows: u32): u32 {
  const start: usize = load<u32>(marksOf(column, row)) + 1;
  const length = load<u32>(marksOf(column, row), 4) - u32(start);
  const head = v128.load(start);
  const inCell = length < 16 ? (1 << length) - 1 : 0xffff;
  for (let next = row + 1; next < rows; next++) {
    const marks = marksOf(column, next);
    const before = load<u32>(marks);
    const differences = ~i8x16.bitmask(i8x16.eq(v128.load(before, 1), head)) & inCell;
    if (((load<u32>(marks, 4) - before) ^ (length + 1)) | differences) return next;
    if (length > 16 && !areSame(before + 1, start, length)) return next;
  }
  return rows;
}

/** Numbers the different cells from 0, lists the first row of each, and counts them. */
export function readLabels(column: usize, rows: u32): u32 {
  let listed: u32 = 0;
  memory.fill(SLOTS, 0, 2 << SLOT_BITS);
  for (let row: u32 = 0; row < rows; ) {
    const marks = marksOf(column, row);
    const start: usize = load<u32>(marks) + 1;
    const length = load<u32>(marks, 4) - u32(start);
    let code: u32 = 0;
    let hash: u32 = 0;
    for (let at = start; at < start + length; at++) hash = (hash ^ byteAt(at)) * 0x9e3779b1;
    for (let slot = hash >> (32 - SLOT_BITS); ; slot = (slot + 1) & ((1 << SLOT_BITS) - 1)) {
      if (load<u16>(2 * slot, SLOTS) === 0) {
        store<u32>(4 * listed++, row, LISTED);
        store<u16>(2 * slot, listed, SLOTS);
      }
      code = u32(load<u16>(2 * slot, SLOTS)) - 1;
      const known = marksOf(column, load<u32>(4 * code, LISTED));
      const knownStart = load<u32>(known) + 1;
      if (load<u32>(known, 4) - knownStart === length && areSame(start, knownStart, length)) break;
    }
    // Four at a time, since the next run writes over any too many.
    const end = endOfRun(column, row, rows);
    for (; row < end; row += 4) v128.store(4 * row, i32x4.splat(code), INTEGERS);
    row = end;
  }
  return listed;
}
