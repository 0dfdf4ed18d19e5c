/**
 * The rules engine: one book's day, judged for several firms at once. Each feed has a consumer, for a stored tape or a
 * live replay. They may run out of step, since nothing is judged until `advance` says that all have come so far.
 */
import type { Consumer } from "../../market/replay.ts";
import type { TapeInfo } from "../../market/tape/tape.ts";
import type { Window } from "../../market/window.ts";
import { type Condition, type Drought, DroughtFinder } from "../droughts.ts";
import {
  type Account,
  addBreach,
  hold,
  holdDepth,
  isWithinThreshold,
  type Moment,
  openAccount,
  takePosition,
} from "./account.ts";
import { ALL_TIME, Credit, type CreditState } from "./credit.ts";
import type { DayRules, DayVerdicts } from "./duties.ts";
import { addDrought } from "./lengths.ts";
import { type Phase, type Schedule, scheduleOf } from "./limits.ts";
import { consolidate, isTickInDoubt, TELLING_PRICES } from "./market.ts";
import { dutyRules } from "./replenishment.ts";
import { firmDayOf, lateBreach } from "./verdicts.ts";
import { dequeue, emptyQueue, emptyView, nextTime, type Queue, type View, viewer } from "./views.ts";

export interface Participant {
  readonly participant: string;
  readonly excused?: readonly Window[];
  /** The whole book is judged as if it were one firm's, and its droughts are the market's. */
  readonly isBook?: boolean;
}

export interface Parties {
  /** Without one, the market is the best of the firms' quotes. */
  readonly market?: TapeInfo;
  /** The times that the market's feed covers. By default all. */
  readonly covered?: Window;
  readonly firms: readonly Participant[];
}

/** Plain data and typed arrays. The market's feed comes after the firms'. */
export interface EngineState {
  readonly queues: Queue[];
  readonly views: View[];
  readonly accounts: Account[];
  credit?: CreditState;
  readonly bestPrices: number[];
  phase: number;
  /** The time up to which the day is judged. */
  now: number;
  /** The market could be judged when the positions were taken. */
  isOpen: boolean;
  /** What has changed since: the market or the rules, which move every position, or else some firms' quotes. */
  isStale: boolean;
  readonly moved: number[];
}

export class DutyEngine {
  readonly #state: EngineState;
  readonly #parties: Parties;
  readonly #rules: DayRules;
  readonly #schedule: Schedule;
  readonly #market: View;
  /** Each firm's own. */
  readonly #views: readonly View[];
  readonly #everyFirm: readonly number[];
  readonly #finders: readonly DroughtFinder[];
  readonly #credit?: Credit;

  constructor(parties: Parties, rules: DayRules, saved?: EngineState) {
    const { firms, covered = ALL_TIME } = parties;
    const { replenishment } = rules;
    const excused = firms.map((firm) => firm.excused ?? []);
    this.#schedule = scheduleOf(rules, covered, excused);
    const { limits } = this.#schedule;
    const state = saved ?? {
      queues: [...firms, parties].map(() => emptyQueue(limits)),
      views: [...firms, parties].map(() => emptyView(limits)),
      accounts: firms.map(() => openAccount(rules)),
      bestPrices: [],
      phase: 0,
      now: Math.min(...rules.sessions.map(({ start }) => start)),
      isOpen: false,
      isStale: true,
      moved: [],
    };
    this.#state = state;
    this.#parties = parties;
    this.#everyFirm = [...firms.keys()];
    this.#rules = rules;
    this.#market = state.views[firms.length];
    this.#views = firms.map(({ isBook }, firm) => (isBook ? this.#market : state.views[firm]));
    this.#finders = replenishment ? state.accounts.map((account) => this.#finderOf(account, replenishment.holdMs)) : [];
    this.#credit = replenishment && new Credit(state.accounts, replenishment.holdMs, state.credit);
    this.#state.credit = this.#credit?.state;
  }

  /** Of the market's feed, or a firm's by its place. `shift` is added to its times to put them on the market's clock. */
  consumerOf(feed: "market" | number, info: TapeInfo, shift = 0): Consumer & { reached(): number } {
    const isMarket = feed === "market";
    const queue = this.#state.queues[isMarket ? this.#views.length : feed];
    const { message, settled, takesOrdersAsGiven } = viewer(
      queue,
      { info, shift, isMarket },
      this.#schedule.limits,
      this.#rules,
    );
    return {
      message,
      settled,
      takesOrdersAsGiven,
      get bytes(): number {
        return queue.cells.byteLength;
      },
      finish(): void {
        queue.reached = Infinity;
      },
      reached: () => queue.reached,
    };
  }

  /** Every feed has settled all that is stamped before `time`. */
  advance(time: number): void {
    const state = this.#state;
    const { queues, views } = state;
    const marketFeed = queues.length - 1;
    const isBookJudged = this.#views.includes(this.#market);
    const isOneBook = this.#parties.market !== undefined;
    const times = Float64Array.from(queues, nextTime);
    for (;;) {
      let feed = marketFeed;
      for (let other = 0; other < marketFeed; other++) if (times[other] < times[feed]) feed = other;
      const next = times[feed];
      if (next >= time) break;
      this.#spendUntil(next);
      const hasChanged = dequeue(queues[feed], views[feed]);
      times[feed] = nextTime(queues[feed]);
      if (feed === marketFeed) state.isStale ||= hasChanged || isBookJudged;
      else if (!isOneBook) state.isStale = true;
      else if (!state.moved.includes(feed)) state.moved.push(feed);
      if (views[feed].activity > 0) this.#countActivity(views[feed].activity);
    }
    this.#spendUntil(time);
  }

  /** Every feed has ended. */
  finish(): void {
    this.advance(Infinity);
    for (const finder of this.#finders) finder.finish();
    this.#credit?.finder.finish();
  }

  /** The day so far. It may be asked for at any time. */
  verdicts(): DayVerdicts {
    const { accounts, bestPrices, now } = this.#state;
    this.#enter(this.#everyFirm);
    for (const finder of this.#finders) finder.advance(now);
    this.#credit?.finder.advance(now);
    const { firms, market } = this.#parties;
    const marketDroughts = this.#credit?.state.droughts ?? 0;
    const day = { rules: this.#rules, phases: this.#schedule.phases, now, marketDroughts };
    return {
      firms: firms.map(({ participant }, firm) => ({ participant, ...firmDayOf(accounts[firm], firm, day) })),
      marketDroughts,
      isTickInDoubt: isTickInDoubt(this.#rules.tick, bestPrices, market),
    };
  }

  /** It may be called between any two events. It shares parts with the engine, so store it at once. */
  save(): EngineState {
    for (const queue of this.#state.queues) {
      const cells = queue.cells.slice(queue.head, queue.tail);
      Object.assign(queue, { cells, head: 0, tail: cells.length });
    }
    return this.#state;
  }

  /** Of what a firm's feed has told, and is yet to be judged. */
  waitingBytes(firm: number): number {
    const { cells, head, tail } = this.#state.queues[firm];
    return cells.BYTES_PER_ELEMENT * (tail - head);
  }

  get accounts(): readonly Account[] {
    return this.#state.accounts;
  }

  get #phase(): Phase {
    return this.#schedule.phases[this.#state.phase];
  }

  #finderOf(account: Account, holdMs: number): DroughtFinder {
    const keep = (drought: Drought): void => {
      addDrought(account.lengths, drought);
      const breach = lateBreach(drought, this.#rules);
      if (!breach) return;
      account.late++;
      account.lateMs += drought.durationMs;
      addBreach(account, breach, this.#rules);
    };
    const finder = new DroughtFinder(dutyRules(holdMs), ALL_TIME, keep, account.finder);
    account.finder = finder.state;
    return finder;
  }

  /** Only what stands for some time is judged, so the order of the changes within one timestamp does not matter. */
  #spendUntil(time: number): void {
    const state = this.#state;
    while (state.now < time) {
      if (state.now >= this.#phase.end) {
        this.#enter(this.#everyFirm);
        state.phase++;
        state.isStale = true;
        continue;
      }
      if (state.isStale) this.#judgeAll();
      else if (state.moved.length > 0 && state.isOpen) this.#judge(state.moved);
      const { end, session, isOwed } = this.#phase;
      const until = Math.min(time, end);
      for (let firm = 0; state.isOpen && firm < isOwed.length; firm++)
        if (isOwed[firm]) holdDepth(state.accounts[firm], session, this.#market, until - state.now);
      state.now = until;
      this.#market.hasTraded = false;
    }
  }

  /** Enters the time for which these firms' positions have stood. */
  #enter(firms: readonly number[]): void {
    const { accounts, now, isOpen } = this.#state;
    const { session, isOwed } = this.#phase;
    for (const firm of firms) {
      const account = accounts[firm];
      if (isOpen && isOwed[firm] && account.entered < now) hold(account, session, account.entered, now, this.#rules);
      account.entered = now;
    }
  }

  /** A trade meets the quotes that stood just before it. */
  #countActivity(activity: number): void {
    const { accounts, isOpen } = this.#state;
    const { session, isOwed } = this.#phase;
    for (let firm = 0; isOpen && firm < accounts.length; firm++) {
      const { tallies, position } = accounts[firm];
      if (isOwed[firm]) tallies[session].activity[position.standing] += activity;
    }
  }

  #judgeAll(): void {
    const state = this.#state;
    const { bestPrices, now } = state;
    const { limits, isCovered } = this.#phase;
    const market = this.#market;
    this.#enter(this.#everyFirm);
    if (isCovered && !this.#parties.market) consolidate(market, this.#views, limits);
    state.isStale = false;
    state.isOpen = isCovered && market.isObserved;
    if (!state.isOpen) {
      for (const finder of this.#finders) finder.see(now, "paused");
      this.#credit?.finder.see(now, "paused");
      return;
    }
    if (bestPrices.length < TELLING_PRICES) {
      for (const price of [market.bid, market.ask])
        if (Number.isFinite(price) && !bestPrices.includes(price)) bestPrices.push(price);
    }
    this.#judge(this.#everyFirm);
  }

  #judge(firms: readonly number[]): void {
    const { accounts, moved, now: time } = this.#state;
    const { limits: place, isOwed } = this.#phase;
    const isOneBook = this.#parties.market !== undefined;
    const moment = { time, market: this.#market, isOneBook, limits: this.#schedule.limits[place], place };
    if (firms === moved) this.#enter(firms);
    for (const firm of firms) takePosition(accounts[firm].position, this.#views[firm], moment);
    if (this.#credit) {
      this.#credit.see(moment, firms);
      for (const firm of firms) {
        const condition = isOwed[firm] ? this.#conditionOf(firm, moment, this.#credit.state.isDry) : "paused";
        if (condition !== this.#finders[firm].state.condition) this.#finders[firm].see(time, condition);
      }
    }
    while (moved.length > 0) moved.pop();
  }

  #conditionOf(firm: number, { market, limits }: Moment, isMarketDry: boolean): Condition {
    if (this.#views[firm] === market) {
      if (!this.#rules.replenishment?.atAnySize) return isMarketDry ? "dry" : "liquid";
      const isByLevel = "excessOn" in this.#rules.replenishment.threshold;
      return (isByLevel ? market.isDry : !isWithinThreshold(market.bid, market.ask, limits)) ? "dry" : "liquid";
    }
    const isRelieved = this.#rules.replenishment?.droughtsOf === "book" && !isMarketDry;
    return this.#state.accounts[firm].position.isDry && !isRelieved ? "dry" : "liquid";
  }
}
