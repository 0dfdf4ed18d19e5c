/** Where each cell ends, and which rows are plainly data. */
import {
  byteAt,
  FIRST_MARKS,
  LAST_MARKS,
  LF,
  LFS,
  LINE_FEEDS,
  MOST_ROWS,
  QUOTE,
  QUOTES,
  SPACE,
  TEXT,
  ZERO,
} from "./memory";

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
