/** One loop for each type of column converts a batch's cells. */
import {
  AFFIXES,
  byteAt,
  CR,
  DIVISORS,
  DOUBLES,
  FIRST_MARKS,
  INTEGERS,
  LAST_BYTES,
  LISTED,
  MINUS,
  NINES,
  POWERS,
  powerOfTen,
  QUOTE,
  SLOT_BITS,
  SLOTS,
  SPACE,
  ZERO,
  ZEROS,
} from "./memory";
import { digitsAt, eightsOf, foursOf, longNumeral, pointIn, wholeAt } from "./numerals";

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
