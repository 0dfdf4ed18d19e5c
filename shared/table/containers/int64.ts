/** 64-bit integers from their two halves, with no BigInt for each row. */
import type { TimeColumn } from "../typed-columns.ts";

/** The nearest double. */
export const numberOfHalves = (low: number, high: number): number => high * 2 ** 32 + (low >>> 0);

/**
 * Sets each row's time from the count at its index, of which `perSecond`, at most 10⁹, make a second. A row whose index
 * is negative has no time.
 */
export function setCounts(
  { seconds, nanos, kinds }: TimeColumn,
  halves: Int32Array,
  indices: Int32Array,
  perSecond: number,
  kind: number,
): void {
  const divisor = perSecond | 0;
  const nanosEach = (1e9 / perSecond) | 0;
  kinds.fill(kind, 0, indices.length);
  for (let row = 0; row < indices.length; ) {
    const first = 2 * indices[row];
    if (first < 0) {
      kinds[row++] = 0;
      continue;
    }
    const low = halves[first];
    const high = halves[first + 1];
    // The quotient of doubles is off by one at most, so the remainder fits the low half, where it is exact.
    let whole = Math.floor(numberOfHalves(low, high) / perSecond);
    let rest = (low - Math.imul(whole, divisor)) | 0;
    const carry = rest < 0 ? -1 : rest >= divisor ? 1 : 0;
    whole += carry;
    rest -= carry * divisor;
    const start = (low - rest) | 0;
    // The next rows are mostly of the same second. Counts with the same top 33 bits differ as their low halves do.
    for (let isSame = true; isSame; ) {
      seconds[row] = whole;
      nanos[row] = Math.imul(rest, nanosEach);
      if (++row === indices.length) return;
      const at = 2 * indices[row];
      if (at < 0) break;
      rest = (halves[at] - start) | 0;
      isSame = halves[at + 1] === high && (halves[at] ^ low) >= 0 && rest >= 0 && rest < divisor;
    }
  }
}
