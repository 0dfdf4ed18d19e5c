/**
 * Eq. 1: a drought starts at T_i, when L_t passes from at most c to above c, and lasts until L_t is back at or below c.
 * The paper does not say what becomes of one while the book cannot be judged, so the rules are an argument.
 */

import { MS } from "../market/clock.ts";
import type { Replay } from "../market/replay.ts";
import type { Window } from "../market/window.ts";

/** A paused market is halted, not yet known, or a series without a value. */
export type Condition = "liquid" | "dry" | "crossed" | "paused";

/** Why a book cannot be judged. */
export const gapOf = ({ halted, isFilling, info, value }: Replay): Condition =>
  halted || isFilling || (info.content === "series" && Number.isNaN(value)) ? "paused" : "crossed";

export interface DroughtRules {
  /** A shorter recovery does not end a drought. */
  readonly holdMs: number;
  /** A shorter drought is left out. */
  readonly minMs: number;
  /** A drought goes on through a shorter crossing, or pause. One of this length cuts it short. */
  readonly crossingMs: number;
  readonly pauseMs: number;
  /** Whether the gaps that it goes on through count in its duration. The book is then as it was before a crossing. */
  readonly countsGaps: boolean;
  /** Whether a drought that is under way when first seen is kept, as censored. */
  readonly keepsUnseenStarts: boolean;
}

/** For a table of episodes, each seen from its start. A brief crossing is a trade that the feed shows half done. */
export const episodeRules: DroughtRules = {
  holdMs: 0,
  minMs: 0,
  crossingMs: 250,
  pauseMs: 0,
  countsGaps: true,
  keepsUnseenStarts: false,
};

export interface Drought {
  /** Nanoseconds on the tape's clock. */
  readonly start: number;
  readonly end: number;
  readonly durationMs: number;
  /** Its start or its end was not seen, so it lasted at least this long. */
  readonly censored: boolean;
}

interface OpenDrought {
  readonly start: number;
  readonly isStartSeen: boolean;
  /** The last time that it was dry. */
  end: number;
  /** Nanoseconds: observed up to `end`, liquid since then, and in the present crossing or pause. */
  observed: number;
  recovered: number;
  gap: number;
  recoveredUnseen: boolean;
}

export interface FinderState {
  now: number;
  condition: Condition;
  /** When the last crossing began, and the condition that it interrupted. */
  crossing?: { readonly since: number; readonly before: Condition };
  open?: OpenDrought;
  /** The droughts left out, by reason. Those whose start was not seen lasted at least so many ms. */
  readonly unseenMs: number[];
  tooShort: number;
  /** Those that were kept, and cut short by a crossing or a pause. */
  interrupted: number;
}

export class DroughtFinder {
  /** Plain data, from which another finder can go on. */
  readonly state: FinderState;
  readonly #rules: DroughtRules;
  readonly #window: Window;
  readonly #found: (drought: Drought) => void;

  constructor(rules: DroughtRules, window: Window, found: (drought: Drought) => void, saved?: FinderState) {
    this.state = saved ?? {
      now: window.start,
      condition: "paused",
      crossing: undefined,
      open: undefined,
      unseenMs: [],
      tooShort: 0,
      interrupted: 0,
    };
    this.#rules = rules;
    this.#window = window;
    this.#found = found;
  }

  /** Takes the condition that holds from `time` on, and says whether a drought opens. */
  see(time: number, condition: Condition): boolean {
    const { state } = this;
    if (time > this.#window.end) return false;
    const isFirstSight = time <= this.#window.start;
    if (isFirstSight) state.open = undefined;
    this.advance(time);
    const { open, now } = state;
    const before = this.#conditionBefore(time);
    if (condition === "crossed" && state.condition !== "crossed") state.crossing = { since: time, before };
    state.condition = condition;
    if (open) {
      if (condition === "liquid" && before === "dry") open.end = now;
      else if (condition === "liquid" && open.gap > 0 && open.recovered === 0) open.recoveredUnseen = true;
      if (condition === "liquid" || condition === "dry") open.gap = 0;
      // A rule of 0 ms takes effect at once.
      this.advance(time);
    }
    if (open || condition !== "dry" || time === this.#window.end) return false;
    const isStartSeen = before === "liquid" && !isFirstSight;
    state.open = { start: now, isStartSeen, end: now, observed: 0, recovered: 0, gap: 0, recoveredUnseen: false };
    return true;
  }

  /** The condition has held until `time`. */
  advance(time: number): void {
    const { state } = this;
    const { open, condition, now } = state;
    state.now = Math.max(now, Math.min(time, this.#window.end));
    if (!open) return;
    const span = state.now - now;
    if (condition === "dry") {
      open.observed += open.recovered + span;
      open.recovered = 0;
      open.end = state.now;
    } else if (condition === "liquid") {
      open.recovered += span;
      if (open.recovered >= this.#rules.holdMs * MS) this.#close(open, "recovered");
    } else {
      open.gap += span;
      const mostMs = condition === "crossed" ? this.#rules.crossingMs : this.#rules.pauseMs;
      if (open.gap >= mostMs * MS) this.#close(open, open.recovered > 0 ? "recovered" : "interrupted");
    }
  }

  /** Runs on to the window's end, and closes the drought that is open there. */
  finish(): void {
    this.advance(Infinity);
    const { open } = this.state;
    if (open) this.#close(open, open.recovered > 0 ? "recovered" : "open");
  }

  /** A brief crossing hides neither the start of a drought nor its end. */
  #conditionBefore(time: number): Condition {
    const { condition, crossing } = this.state;
    const { countsGaps, crossingMs } = this.#rules;
    if (condition !== "crossed" || !crossing || !countsGaps) return condition;
    return time - crossing.since < crossingMs * MS ? crossing.before : condition;
  }

  #close(open: OpenDrought, ending: "recovered" | "interrupted" | "open"): void {
    const { state } = this;
    const { start, end, isStartSeen } = open;
    const { countsGaps, keepsUnseenStarts, minMs } = this.#rules;
    const durationMs = (countsGaps ? end - start : open.observed) / MS;
    state.open = undefined;
    if (durationMs < minMs) state.tooShort++;
    else if (!isStartSeen && !keepsUnseenStarts) state.unseenMs.push(durationMs);
    else {
      if (ending === "interrupted") state.interrupted++;
      this.#found({ start, end, durationMs, censored: !isStartSeen || open.recoveredUnseen || ending !== "recovered" });
    }
  }
}
