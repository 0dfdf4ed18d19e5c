/** A market maker's running compliance, and alerts on the absence that it can still afford. */
import { MS } from "../market/clock.ts";
import { type Consumer, Replay, type ReplayState } from "../market/replay.ts";
import type { TapeInfo } from "../market/tape/tape.ts";
import { hoursOwed } from "../market/window.ts";
import { duration } from "../spelling.ts";
import type { DayRules } from "../ted/obligations/duties.ts";
import { DutyEngine, type EngineState, type Parties } from "../ted/obligations/engine.ts";
import { totalsOf } from "../ted/obligations/lengths.ts";
import type { ScanLimits } from "../ted/scan.ts";
import type { Raise } from "./alarms.ts";
import { type Piece, standingBook, unpacker } from "./blocks.ts";
import type { AlertRule, Compliance, Duties } from "./types.ts";

/**
 * The allowance falls no faster than time passes, so it is looked at only when it could have run down to a rule's level.
 * A firm that quotes on just above that level is looked at no more often than this.
 */
const SHORTEST_WAIT = 100 * MS;
/** Of the sponsor's quotes that wait for the market's. */
const MOST_WAITING_BYTES = 2_000_000;

interface Progress {
  checkedAt: number;
  due: number;
  /** The rule and session of each alert so far. */
  readonly fired: string[];
}

export interface DutyWatchState {
  readonly engine: EngineState;
  readonly progress: Progress;
  readonly sponsor?: { readonly info: TapeInfo; readonly replay: ReplayState };
}

export class DutyWatch {
  readonly market: Consumer;
  readonly #parties: Parties;
  readonly #rules: DayRules;
  readonly #alerts: readonly AlertRule[];
  readonly #engine: DutyEngine;
  readonly #progress: Progress;
  readonly #raise: Raise;
  readonly #limits: ScanLimits;
  #sponsor?: Replay;

  constructor(
    info: TapeInfo,
    { duties, alerts }: { readonly duties: Duties; readonly alerts: readonly AlertRule[] },
    limits: ScanLimits,
    raise: Raise,
    saved?: DutyWatchState,
  ) {
    const { of, sessions, ...terms } = duties;
    const owed = sessions.map((session) => ({ ...session, ...hoursOwed(info, session) }));
    this.#rules = { ...terms, sessions: owed, tick: info.tick, maxBreaches: 0, listed: [] };
    const firms = [{ participant: of, isBook: of === "book" }];
    this.#parties = { market: info, covered: { start: info.first, end: Infinity }, firms };
    this.#alerts = alerts;
    this.#limits = limits;
    this.#raise = raise;
    this.#engine = new DutyEngine(this.#parties, this.#rules, saved?.engine);
    this.#progress = saved?.progress ?? { checkedAt: info.first, due: info.first, fired: [] };
    this.market = this.#engine.consumerOf("market", info);
    if (saved?.sponsor) this.#followSponsor(saved.sponsor.info, saved.sponsor.replay);
  }

  get due(): number {
    return this.#progress.due;
  }

  /** Rows that build the sponsor's book as it stands. */
  get sponsorsBook(): Piece | undefined {
    return this.#sponsor && standingBook(this.#sponsor);
  }

  /** Whether too many of the sponsor's rows would still wait for the market's, once those have reached `time`. */
  isFarAhead(time = -Infinity): boolean {
    return this.#engine.waitingBytes(0) > MOST_WAITING_BYTES && time < (this.#sponsor?.time ?? -Infinity);
  }

  /** Rows stamped before a time that has been judged take effect from then. */
  playSponsor(info: TapeInfo, { blocks, last }: Piece): void {
    const replay = this.#sponsor ?? this.#followSponsor(info);
    for (const block of blocks) replay.play(block, unpacker);
    // More rows of the same timestamp may come, and must settle too.
    replay.now = -Infinity;
    replay.advance(last + 1);
  }

  advance(time: number): void {
    while (this.#progress.due <= time) this.#check(this.#progress.due);
    this.#engine.advance(time);
  }

  /** Only the total of the droughts' lengths is wanted, so they are kept as one row. */
  tidy(): void {
    const [{ lengths }] = this.#engine.accounts;
    if (lengths.rows <= 1) return;
    const { droughts, totalMs } = totalsOf(lengths);
    lengths.cells.set([0, droughts, totalMs]);
    lengths.rows = 1;
  }

  /** As it will be at `time` if nothing changes. */
  complianceAt(time: number): Compliance {
    const engine = new DutyEngine(this.#parties, this.#rules, structuredClone(this.#engine.save()));
    engine.advance(time);
    const [{ met, standing, presence, duties, sessions, resilience }] = engine.verdicts().firms;
    return { met, standing, presence, duties, sessions, resilience };
  }

  save(): DutyWatchState {
    const sponsor = this.#sponsor && { info: this.#sponsor.info, replay: this.#sponsor.save() };
    return { engine: this.#engine.save(), progress: this.#progress, sponsor };
  }

  #followSponsor(info: TapeInfo, saved?: ReplayState): Replay {
    this.#sponsor = new Replay(info, this.#engine.consumerOf(0, info), this.#limits, saved);
    return this.#sponsor;
  }

  #check(now: number): void {
    const progress = this.#progress;
    this.#engine.advance(now);
    progress.due = Infinity;
    const [{ sessions }] = this.#engine.verdicts().firms;
    for (const [place, { name, absenceLeftMs: leftMs }] of sessions.entries()) {
      const { start, end } = this.#rules.sessions[place];
      for (const [rule, asked] of this.#alerts.entries()) {
        const key = `${rule} ${place}`;
        const isOpen = "absenceLeftMs" in asked && progress.checkedAt < end && !progress.fired.includes(key);
        if (!isOpen || leftMs === undefined) continue;
        const margin = Math.round((leftMs - asked.absenceLeftMs) * MS);
        if (margin > 0 || now < start) {
          const wait = margin > 0 ? Math.max(margin, SHORTEST_WAIT) : 0;
          if (now < end) progress.due = Math.min(progress.due, end, Math.max(now, start) + wait);
          continue;
        }
        progress.fired.push(key);
        const at = Math.max(progress.checkedAt, start, now + margin);
        const absenceLeftMs = leftMs + (now - at) / MS;
        const message =
          absenceLeftMs > 0
            ? `The duty of presence in ${name} allows ${duration(absenceLeftMs)} more of absence.`
            : `The duty of presence in ${name} allows no more absence.`;
        this.#raise({ type: "duty", rule, at, message, session: name, absenceLeftMs });
      }
    }
    progress.checkedAt = now;
  }
}
