/** Plays a feed's rows through one day after another, and gathers what they bring about. */
import { type Clock, DAY, MS } from "../market/clock.ts";
import { Kind, type TapeInfo } from "../market/tape/tape.ts";
import type { RiskModel } from "../risk/model.ts";
import type { Table } from "../table/table.ts";
import type { ScanLimits } from "../ted/scan.ts";
import { DroughtAlarms, type Raised, type RuleState } from "./alarms.ts";
import { endOfGap, markerOf, type Piece, rewritten, split, standingBook, unpacker } from "./blocks.ts";
import { liveDayOf } from "./hours.ts";
import { type Inlet, rebased, withOpening } from "./inlet.ts";
import { Judge } from "./judge.ts";
import { Learner, type LearnerState } from "./learner.ts";
import { Pulse, type PulseState, startPulse } from "./pulse.ts";
import { startRisk } from "./risk-watch.ts";
import type { Episode, Happenings, MonitorContext, MonitorSettings } from "./types.ts";
import { startCounts, Watch, type WatchState } from "./watch.ts";

/** What outlasts a day. */
export interface Lasting {
  readonly settings: MonitorSettings;
  readonly limits: ScanLimits;
  market: Inlet;
  sponsor: Inlet;
  readonly learner: LearnerState;
  readonly rules: readonly RuleState[];
  /** Between days. */
  riskModel?: RiskModel;
  /** The book is taken for halted, since its feed fell silent. */
  isSilenced: boolean;
  days: number;
  alerts: number;
}

export interface TodayState {
  readonly watch: WatchState;
  readonly pulse: PulseState;
}

interface Today {
  readonly watch: Watch;
  readonly pulse: Pulse;
}

/** One call under way. */
export interface Turn {
  readonly wallMs: number;
  readonly context: MonitorContext;
  readonly happened: Happenings;
}

function episodesOf(table: Table, clock: Clock): Episode[] {
  const columns = [...table.columns];
  return Array.from(table.valuesOf("start"), (start, row) => {
    const episode: Record<string, string | number> = {};
    for (const [name, { values }] of columns) episode[name] = values[row];
    return Object.assign(episode, { start: clock.stamp(start), end: clock.stamp(episode.end as number) });
  });
}

export class Days {
  readonly judge: Judge;
  /** A day begins with its first row. */
  today?: Today;
  readonly #state: Lasting;
  readonly #raised: Raised[] = [];

  constructor(state: Lasting, today?: TodayState) {
    const { settings, learner, rules } = state;
    const alarms = new DroughtAlarms(settings.alerts, rules, settings.minMs ?? 0, this.raise);
    this.#state = state;
    this.judge = new Judge(new Learner(learner), alarms);
    this.today = today && this.#todayOf(today);
  }

  /** The alert goes out at the next `collect`. */
  readonly raise = (alert: Raised): void => void this.#raised.push(alert);

  /** Plays the fresh rows, and then lets the time pass to `until`. */
  async follow(until: number | undefined, turn: Turn): Promise<void> {
    const state = this.#state;
    const { clock, staleMs } = state.settings;
    const dayOfUntil = state.market.info?.day ?? 0;
    for (let today = this.today ?? (await this.#begin(turn)); today; today = this.today ?? (await this.#begin(turn))) {
      const { fresh, info } = state.market;
      today = this.#withDetails(today, info as TapeInfo);
      const { watch, pulse } = today;
      const dayEnd = watch.info.last;
      const cut = clock === "feed" && staleMs && fresh ? Math.min(dayEnd, endOfGap(fresh, staleMs * MS)) : dayEnd;
      const [own, later] = split(fresh, cut);
      const [sponsors, sponsorsLater] = split(state.sponsor.fresh, dayEnd);
      const reached = later || until === undefined ? undefined : until + (dayOfUntil - (info?.day ?? 0)) * DAY;
      state.market = { ...state.market, fresh: later };
      state.sponsor = { ...state.sponsor, fresh: sponsorsLater };

      if (sponsors) watch.duty?.playSponsor(state.sponsor.info as TapeInfo, sponsors);
      await this.#markSilence(today, fresh?.first ?? reached, turn);
      if (own) await this.#play(watch, own, turn);
      turn.happened.rows += own?.rows ?? 0;
      if (reached !== undefined) watch.replay.advance(Math.min(reached, dayEnd));
      await this.collect(watch, turn);
      pulse.hear(turn.wallMs, watch.known);
      if ((later?.first ?? watch.known) >= dayEnd) await this.end(turn);
      else if (!later) break;
    }
    state.sponsor = withOpening(state.sponsor, Infinity);
  }

  /** Judges the droughts that have ended, and the one under way as if it had lasted until `presumed`. */
  async collect(watch: Watch, { happened, context }: Turn, presumed?: number): Promise<void> {
    const state = this.#state;
    const { clock } = watch;
    const { episodes, unseen } = watch.drain();
    await this.judge.conclude(episodes, unseen, context);
    this.judge.seeOpen(watch, presumed);
    if (episodes) happened.episodes.push(...episodesOf(episodes, clock));
    for (const { at, start, ...alert } of this.#raised.splice(0).sort((a, b) => a.at - b.at)) {
      if (alert.rule !== undefined) state.rules[alert.rule].fired++;
      const times = { at: clock.stamp(at), ...(start !== undefined && { start: clock.stamp(start) }) };
      happened.alerts.push({ id: state.alerts++, ...times, ...alert });
    }
  }

  /** A book of orders, the sponsor's quotes and the risk model go on to the next day. */
  async end(turn: Turn): Promise<void> {
    if (!this.today) return;
    const state = this.#state;
    const { watch } = this.today;
    const { replay, duty, counts, known } = watch;
    watch.close();
    await this.collect(watch, turn);
    const info = { ...watch.info, last: known, rows: counts.rows, lateRows: counts.lateRows };
    turn.happened.days.push({ figures: watch.figures, compliance: duty?.complianceAt(known), info });
    state.market = { ...state.market, opening: info.content === "orders" ? standingBook(replay) : undefined };
    const { opening: tomorrows, ...sponsor } = state.sponsor;
    const carried = withOpening({ ...sponsor, opening: duty?.sponsorsBook, fresh: tomorrows }, Infinity);
    state.sponsor = { ...sponsor, opening: carried.opening };
    state.riskModel = watch.risk.save().forecaster.model;
    state.isSilenced = false;
    for (const rule of state.rules) rule.firedOn = undefined;
    this.today = undefined;
  }

  #todayOf({ watch, pulse }: TodayState): Today {
    const { settings, limits } = this.#state;
    return { watch: new Watch(settings, limits, this.raise, watch), pulse: new Pulse(settings, pulse) };
  }

  /** The day's first trade may come in any batch, and gives the droughts more covariates from then on. */
  #withDetails(today: Today, { details }: TapeInfo): Today {
    if (details.length <= today.watch.info.details.length) return today;
    const watch = today.watch.save();
    this.today = this.#todayOf({ watch: { ...watch, info: { ...watch.info, details } }, pulse: today.pulse.state });
    return this.today;
  }

  async #begin(turn: Turn): Promise<Today | undefined> {
    const state = this.#state;
    const { settings, riskModel, days } = state;
    const { fresh, info } = state.market;
    if (!fresh || !info) return undefined;
    if (days > 0 && info.day !== undefined && settings.date === undefined) {
      const day = info.day + Math.floor(fresh.first / DAY);
      [state.market, state.sponsor] = [rebased(state.market, day), rebased(state.sponsor, day)];
    }
    const { market, sponsor } = state;
    const { first } = market.fresh as Piece;
    const day = liveDayOf({ ...(market.info as TapeInfo), first }, settings);
    const opened = { ...day, counts: startCounts(state.days++), risk: startRisk(riskModel as RiskModel) };
    this.today = this.#todayOf({ watch: opened, pulse: startPulse(first, turn.wallMs) });
    state.riskModel = undefined;
    state.market = { ...market, opening: undefined };
    state.sponsor = { ...sponsor, opening: undefined };
    const { watch } = this.today;
    if (sponsor.opening) watch.duty?.playSponsor(sponsor.info as TapeInfo, sponsor.opening);
    if (market.opening) await this.#play(watch, market.opening, turn);
    return this.today;
  }

  /** A silence says nothing of the book, which counts as halted from when it was last heard of until the `next` time. */
  async #markSilence({ watch, pulse }: Today, next: number | undefined, turn: Turn): Promise<void> {
    const state = this.#state;
    const { replay, info, known } = watch;
    const from = Math.max(pulse.heard, known) + 1;
    if (next !== undefined && next >= info.last) return;
    if (!replay.halted && from < info.last && pulse.followsSilence(turn.wallMs, next)) {
      state.isSilenced = true;
      await this.#play(watch, markerOf(replay, Kind.Halt, from), turn);
    }
    if (!state.isSilenced || next === undefined) return;
    state.isSilenced = false;
    await this.#play(watch, markerOf(replay, Kind.Resume, next), turn);
  }

  /** A row stamped before a time that has been passed is given that time. */
  async #play(watch: Watch, piece: Piece, turn: Turn): Promise<void> {
    const { replay, counts, known } = watch;
    const timeOf = (time: number): number => {
      if (time < known) counts.lateRows++;
      return Math.max(time, known);
    };
    const { blocks } = piece.first < known ? (rewritten(piece.blocks, timeOf) as Piece) : piece;
    for (const bytes of blocks) {
      counts.rows += replay.play(bytes, unpacker);
      turn.happened.blocks.push({ day: counts.day, bytes });
      watch.advance(replay.time);
      if (bytes !== blocks.at(-1)) await this.collect(watch, turn);
    }
  }
}
