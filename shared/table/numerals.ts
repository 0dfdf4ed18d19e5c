/** Numbers as files spell them. */
import { productError } from "../numerics/exact.ts";

const [PLUS, MINUS, ZERO, UPPER_E, LOWER_E] = [43, 45, 48, 69, 101];

/** Up to 10²², every power of ten is a double. */
const POWERS = Float64Array.from({ length: 23 }, (_, k) => Number(`1e${k}`));

/** Every integer of 15 digits is a double. A longer one is a timestamp or an id, and is kept as text. */
const EXACT_DIGITS = 15;

export const isLongInteger = (text: string): boolean => /^[+-]?\d{16,}$/.test(text);

/** (high · shift + low) / divisor, worked in twice a double's precision and rounded once. */
function longQuotient(high: number, shift: number, low: number, divisor: number): number {
  const dividend = high * shift;
  const quotient = dividend / divisor;
  const remainder = dividend - quotient * divisor - productError(quotient, divisor);
  return quotient + (remainder + (productError(high, shift) + low)) / divisor;
}

/**
 * Reads a plain numeral straight from bytes, since making a string of each cell would take most of a file's time.
 * Stores it in `into[slot]` and gives the position after it. NaN is stored for whatever `parseNumeral` must decide.
 */
export function scanNumeral(bytes: Uint8Array, start: number, point: number, into: Float64Array, slot: number): number {
  const isNegative = bytes[start] === MINUS;
  const first = isNegative ? start + 1 : start;
  let at = first;
  let pointAt = -1;
  let digits = 0;
  let high = 0;
  let low = 0;
  for (; ; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >= 0 && digit <= 9) {
      if (digits++ < EXACT_DIGITS) high = high * 10 + digit;
      else low = low * 10 + digit;
    } else if (digit === point - ZERO && pointAt < 0) pointAt = at;
    else break;
  }
  let decimals = pointAt < 0 ? 0 : at - pointAt - 1;
  if (bytes[at] === LOWER_E || bytes[at] === UPPER_E) {
    const [sign, tens, units] = [bytes[at + 1], bytes[at + 2] - ZERO, bytes[at + 3] - ZERO];
    if ((sign === PLUS || sign === MINUS) && tens >= 0 && tens <= 9 && units >= 0 && units <= 9) {
      decimals += (sign === MINUS ? 1 : -1) * (10 * tens + units);
      at += 4;
    }
  }
  let size = Number.NaN;
  if (digits > 0 && decimals >= 0 && decimals < POWERS.length) {
    if (digits <= EXACT_DIGITS) size = high / POWERS[decimals];
    else if (pointAt >= 0 && digits <= 22) {
      size = longQuotient(high, POWERS[digits - EXACT_DIGITS], low, POWERS[decimals]);
    }
  }
  into[slot] = isNegative ? -size : size;
  return at;
}

const withPoint = /^[+-]?((\d+|[1-9]\d{0,2}([,'’\s]\d{3})+)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const withComma = /^[+-]?((\d+|[1-9]\d{0,2}([.'’\s]\d{3})+)(,\d*)?|,\d+)(e[+-]?\d+)?$/i;

/** The value of a numeral, with or without marks between its thousands, or undefined for other text. */
export function parseNumeral(text: string, decimalComma = false): number | undefined {
  const numeral = text.replace("−", "-");
  if (!(decimalComma ? withComma : withPoint).test(numeral)) return undefined;
  return Number(decimalComma ? numeral.replace(/[.'’\s]/g, "").replace(",", ".") : numeral.replace(/[,'’\s]/g, ""));
}

/** How R, pandas, databases and spreadsheets write a missing value. */
export const isMissing = (text: string): boolean => /^(|NA|[Nn]\/[Aa]|NaN|nan|NULL|null|#N\/A|<NA>|\\N)$/.test(text);

/** A cell as a number: NaN where it is missing, 1 and 0 for true and false, and undefined for other text. */
export function parseCell(text: string, decimalComma = false): number | undefined {
  // These mean nothing among numbers, though in a column of text they may be levels.
  if (isMissing(text) || /^(none|na|nan|null|[-–—.])$/i.test(text)) return Number.NaN;
  if (/^(true|false)$/i.test(text)) return Number(text.length === 4);
  if (/^[+-]?inf(inity)?$/i.test(text)) return (text[0] === "-" ? -1 : 1) * Number.POSITIVE_INFINITY;
  return parseNumeral(text, decimalComma);
}
