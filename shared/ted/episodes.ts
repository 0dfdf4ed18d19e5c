/**
 * Eq. 1: an episode starts at T_i, when L_t passes from at most c to above c, and lasts until L_t is back at or below c.
 * Here more is always worse, and NaN marks a book that is unobserved.
 */
import type { Window } from "../market/window.ts";

export interface Exceedances {
  readonly threshold: number;
  /** The last value seen. */
  before: number;
  /** The start of the episode that is under way, or NaN. */
  openedAt: number;
  /** Exceedances in force when the window opened or the book came back into view. Their starts were not seen. */
  unseenStarts: number;
  /** Episodes cut short by a crossed or halted book, or by a missing value. */
  interrupted: number;
}

export type Crossing = "none" | "opened" | "closed" | "censored";

export function watchThreshold(threshold: number): Exceedances {
  return { threshold, before: Number.NaN, openedAt: Number.NaN, unseenStarts: 0, interrupted: 0 };
}

/** Takes the value that holds from `time` on, and says what it does to the episodes. */
export function cross(watch: Exceedances, time: number, value: number, { start, end }: Window): Crossing {
  if (time > end) return "none";
  const { threshold, before } = watch;
  const isAbove = value > threshold;
  watch.before = value;
  if (time <= start) watch.unseenStarts = Number(isAbove);
  else if (!Number.isNaN(watch.openedAt)) {
    if (isAbove) return "none";
    watch.openedAt = Number.NaN;
    if (!Number.isNaN(value)) return "closed";
    watch.interrupted++;
    return "censored";
  } else if (isAbove && time < end) {
    if (Number.isNaN(before)) watch.unseenStarts++;
    if (!(before <= threshold)) return "none";
    watch.openedAt = time;
    return "opened";
  }
  return "none";
}
