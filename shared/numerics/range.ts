import { significant } from "./rounding.ts";

/** `count` values from `from` to `to`, both included, evenly spaced or in a constant ratio. */
export interface Range {
  readonly from: number;
  readonly to: number;
  readonly count: number;
  readonly scale?: "linear" | "log";
}

export function expandRange({ from, to, count, scale }: Range): number[] {
  return Array.from({ length: count }, (_, i) => {
    if (i === 0 || i === count - 1) return i === 0 ? from : to;
    const share = i / (count - 1);
    const value = scale === "log" ? from * (to / from) ** share : from * (1 - share) + to * share;
    // The fourth value of 0:0.9:10 should be 0.3, as a caller would type it, and not 0.30000000000000004.
    const rounding = 16 * Number.EPSILON * (scale === "log" ? value : Math.max(Math.abs(from), Math.abs(to)));
    return [0, significant(value, 12)].find((round) => Math.abs(round - value) <= rounding) ?? value;
  });
}
