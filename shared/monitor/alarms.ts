/** Alerts on how long a drought has lasted, and each rule's record. */
import { MS } from "../market/clock.ts";
import type { Distribution } from "../regression/distribution.ts";
import { brief, duration } from "../spelling.ts";
import type { AlarmRecord, Alert, AlertRule } from "./types.ts";

/** An alert whose times are still numbers on the day's clock. */
export interface Raised extends Omit<Alert, "id" | "at" | "start"> {
  readonly at: number;
  readonly start?: number;
}

export type Raise = (alert: Raised) => void;

export interface RuleState {
  fired: number;
  /** The droughts judged, those of them that had a forecast, and the sum of their chances of firing. */
  droughts: number;
  forecast: number;
  expected: number;
  /** The start of the last drought that it fired on while that was under way. */
  firedOn?: number;
}

export const startRule = (): RuleState => ({ fired: 0, droughts: 0, forecast: 0, expected: 0 });

export const recordOf = ({ fired, droughts, forecast, expected }: RuleState, rule: number): AlarmRecord => ({
  rule,
  fired,
  droughts,
  expected: forecast > 0 ? (expected * droughts) / forecast : null,
});

export const tailOf = (law: Distribution, elapsedMs: number): number => Math.exp(law.logSurvival(elapsedMs));

export class DroughtAlarms {
  readonly #rules: readonly AlertRule[];
  readonly #states: readonly RuleState[];
  readonly #minMs: number;
  readonly #raise: Raise;
  readonly hasRules: boolean;

  constructor(rules: readonly AlertRule[], states: readonly RuleState[], minMs: number, raise: Raise) {
    this.#rules = rules;
    this.#states = states;
    this.#minMs = minMs;
    this.#raise = raise;
    this.hasRules = rules.some((rule) => "longerThanMs" in rule || "tailProbability" in rule);
  }

  /** The next moment past which a rule fires on the drought that began at `start`. */
  dueOf(start: number, law?: Distribution): number {
    return Math.min(...this.#rules.map((_, rule) => this.#momentOf(rule, start, law)));
  }

  /** The drought has lasted until `end`, and may go on. */
  see(start: number, end: number, law?: Distribution, isOpen = true): void {
    for (let rule = 0; rule < this.#rules.length; rule++) {
      const at = this.#momentOf(rule, start, law);
      if (!(at < end)) continue;
      if (isOpen) this.#states[rule].firedOn = start;
      const elapsedMs = (at - start) / MS;
      const tailProbability = law && tailOf(law, elapsedMs);
      const odds = tailProbability === undefined ? "" : `, as ${brief(100 * tailProbability)}% of those like it do`;
      const type = "longerThanMs" in this.#rules[rule] ? "duration" : "tail";
      const message = `The drought has lasted ${duration(elapsedMs)}${odds}.`;
      this.#raise({ type, rule, at, message, start, elapsedMs, ...(law && { tailProbability }) });
    }
  }

  conclude(start: number, end: number, law?: Distribution): void {
    this.see(start, end, law, false);
    for (const [index, rule] of this.#rules.entries()) {
      const state = this.#states[index];
      if ("longerThanMs" in rule || (law && "tailProbability" in rule)) state.droughts++;
      else continue;
      if (!law) continue;
      state.forecast++;
      state.expected += "longerThanMs" in rule ? tailOf(law, rule.longerThanMs) : rule.tailProbability;
    }
  }

  #momentOf(index: number, start: number, law?: Distribution): number {
    const rule = this.#rules[index];
    if (this.#states[index].firedOn === start) return Infinity;
    let limitMs = Infinity;
    if ("longerThanMs" in rule) limitMs = rule.longerThanMs;
    else if ("tailProbability" in rule && law) limitMs = law.inverseLogSurvival(Math.log(rule.tailProbability));
    return Number.isNaN(limitMs) ? Infinity : start + Math.round(Math.max(limitMs, this.#minMs) * MS);
  }
}
