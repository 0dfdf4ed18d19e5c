/** A day's droughts so far, in memory that does not grow with their number. */

import { significant } from "../numerics/rounding.ts";
import type { DayFigures } from "./types.ts";

/** A band is 2% wide, so its middle is within 1% of any duration in it. */
const BANDS_PER_E = 50;

export interface DroughtTally {
  censored: number;
  unseen: number;
  completed: number;
  completedMs: number;
  longestMs: number;
  /** The completed droughts in each band of duration. */
  readonly bands: Map<number, number>;
}

export const emptyTally = (): DroughtTally => ({
  censored: 0,
  unseen: 0,
  completed: 0,
  completedMs: 0,
  longestMs: 0,
  bands: new Map(),
});

export function addDrought(tally: DroughtTally, durationMs: number, kind: "completed" | "censored" | "unseen"): void {
  tally[kind]++;
  tally.longestMs = Math.max(tally.longestMs, durationMs);
  if (kind !== "completed") return;
  const band = Math.round(BANDS_PER_E * Math.log(durationMs));
  tally.completedMs += durationMs;
  tally.bands.set(band, (tally.bands.get(band) ?? 0) + 1);
}

type OfDroughts = Omit<DayFigures, "day" | "date" | "rows" | "lateRows" | "observedMs" | "exceedanceMs">;

export function figuresOf({ censored, unseen, completed, completedMs, longestMs, bands }: DroughtTally): OfDroughts {
  const rising = Float64Array.from(bands.keys()).sort();
  const quantile = (level: number): number => {
    let passed = 0;
    for (const band of rising) {
      passed += bands.get(band) as number;
      if (passed >= level * completed) return Math.min(longestMs, significant(Math.exp(band / BANDS_PER_E), 4));
    }
    return Number.NaN;
  };
  const droughts = completed + censored + unseen;
  return {
    droughts,
    episodes: completed + censored,
    censored,
    medianMs: quantile(0.5),
    meanMs: completedMs / completed,
    p90Ms: quantile(0.9),
    p99Ms: quantile(0.99),
    longestMs: droughts > 0 ? longestMs : Number.NaN,
  };
}
