/** The replenishment rule of section 8: liquidity must be back within X ms in a share of its droughts. */

export interface Drought {
  /** Nanoseconds on the tape's clock. */
  readonly start: number;
  readonly end: number;
  /** Time while the market was halted or crossed is left out. */
  readonly durationMs: number;
  /** Its start or its end was not seen, so it lasted at least this long. */
  readonly censored: boolean;
}

/**
 * Finds droughts in a run of spans of time. Unlike a table of TED episodes, it keeps the drought that is in force when
 * the window opens, and carries one across a halt: else a sponsor who never quoted would have no drought to answer for.
 */
export class DroughtFinder {
  readonly #holdNs: number;
  readonly #found: (drought: Drought) => void;
  #open?: { start: number; end: number; lengthNs: number; censored: boolean };
  /** How long liquidity has been back since the open drought's `end`. */
  #backNs = 0;
  #lastSeen = Number.NaN;

  /** A recovery shorter than `holdMs` does not end a drought. */
  constructor(holdMs: number, found: (drought: Drought) => void) {
    this.#holdNs = holdMs * 1e6;
    this.#found = found;
  }

  /** Spans come in order. A gap between two is time that was not observed. */
  observe(from: number, to: number, isDry: boolean): void {
    const afterGap = from !== this.#lastSeen;
    this.#lastSeen = to;
    if (isDry) {
      this.#open ??= { start: from, end: to, lengthNs: 0, censored: afterGap };
      this.#open.lengthNs += this.#backNs + to - from;
      this.#open.end = to;
      this.#backNs = 0;
    } else if (this.#open) {
      if (afterGap && this.#backNs === 0) this.#open.censored = true;
      this.#backNs += to - from;
      if (this.#backNs >= this.#holdNs) this.finish();
    }
  }

  finish(): void {
    if (!this.#open) return;
    const { start, end, lengthNs, censored } = this.#open;
    this.#found({ start, end, durationMs: lengthNs / 1e6, censored: censored || this.#backNs === 0 });
    this.#open = undefined;
    this.#backNs = 0;
  }
}
