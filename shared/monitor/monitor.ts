/**
 * A monitor of one live book. It has no clock of its own, and the same calls always give the same results, so a saved
 * state and the calls since then restore it. Calls must not overlap.
 */
import { InputError } from "../errors.ts";
import { MS } from "../market/clock.ts";
import { emptyModel } from "../risk/model.ts";
import { duration } from "../spelling.ts";
import { Table } from "../table/table.ts";
import { recordOf, startRule } from "./alarms.ts";
import { checkMarket, checkSettings, checkSponsor, describeMeasure } from "./checks.ts";
import { Days, type Lasting, type TodayState, type Turn } from "./days.ts";
import { emptyInlet, readInto, rebased, timeIn, uploadAmong, withOpening } from "./inlet.ts";
import { Learner, startLearning } from "./learner.ts";
import { nothingPresent, type Present, presentOf } from "./status.ts";
import type { Batch, Happenings, Knowledge, MonitorContext, MonitorSettings, MonitorStatus } from "./types.ts";
import { Watch } from "./watch.ts";

const MONITOR_VERSION = 1;

/** On the wall clock, a timestamp is taken to have no more rows once so long has passed. */
const SETTLING = 25 * MS;
/** About what the book's levels, the model and the rest take. */
const FIXED_BYTES = 100_000;

/** Plain data, maps and typed arrays. */
export interface MonitorState extends Lasting {
  readonly version: number;
  readonly today?: TodayState;
}

export class Monitor {
  readonly settings: MonitorSettings;
  /** False after a call that failed half way. The monitor must then be restored. */
  isSound = true;
  readonly #state: Lasting;
  readonly #days: Days;

  static async create(settings: MonitorSettings, knowledge: Knowledge, context: MonitorContext): Promise<Monitor> {
    const { model, episodes, riskModel = emptyModel(settings.horizon, settings.tick) } = knowledge;
    const learner = new Learner(startLearning(model));
    if (episodes) learner.remember(Table.of(episodes));
    if (learner.droughtsLeft <= 0 && !model) await learner.fit(context);
    checkSettings(settings, { riskModel, model }, learner.state.model !== undefined);
    // A damaged model is refused now, and not at the first drought.
    learner.forecast(Table.of({ durationMs: [1] }));
    const { restingOrders, priceLevels, recentStates } = context.limits.market;
    return new Monitor({
      version: MONITOR_VERSION,
      settings,
      limits: { restingOrders, priceLevels, recentStates },
      market: emptyInlet(),
      sponsor: emptyInlet(),
      learner: learner.goingOn(settings.refit),
      rules: settings.alerts.map(startRule),
      riskModel: structuredClone(riskModel),
      isSilenced: false,
      days: 0,
      alerts: 0,
    });
  }

  /** It takes over what was saved. */
  constructor({ version, today, ...lasting }: MonitorState) {
    if (version !== MONITOR_VERSION) {
      throw new InputError(`This monitor was stored in version ${version} of its format. Make another.`);
    }
    this.settings = lasting.settings;
    this.#state = lasting;
    this.#days = new Days(lasting, today);
  }

  /** The wall time at which `tick` has something to do, unless a batch comes first. */
  get dueAt(): number | undefined {
    const { today, judge } = this.#days;
    if (!today) return undefined;
    const { watch, pulse } = today;
    const { replay, risk, duty, info } = watch;
    const isChanging = watch.latestCondition !== watch.condition;
    const next = isChanging ? -Infinity : Math.min(judge.dueOf(watch), risk.due, duty?.due ?? Infinity);
    const settles = replay.isPending ? replay.time + SETTLING : -Infinity;
    const alertMs = next < info.last ? pulse.wallMsOf(Math.max(next, settles)) : Infinity;
    const dueMs = pulse.state.isLost ? pulse.wallMsOf(info.last) : Math.min(alertMs, pulse.staleAtMs);
    return Number.isFinite(dueMs) ? dueMs : undefined;
  }

  /** About the memory that it holds. */
  get bytes(): number {
    const { today, judge } = this.#days;
    return FIXED_BYTES + judge.learner.bytes + (today?.watch.bytes ?? 0);
  }

  /** Takes a batch whole, or refuses it whole. */
  async take(batch: Batch, wallMs: number, context: MonitorContext): Promise<Happenings> {
    const [state, days, settings] = [this.#state, this.#days, this.settings];
    const { quotes, orders, data } = batch;
    const { timeUnit, timeZone, dateOrder, date, tick } = settings;
    const ofSponsor = { timeUnit, timeZone, dateOrder, date, tick };
    const market = await readInto(state.market, uploadAmong({ quotes, orders, data }), settings, context);
    const sponsor = await readInto(state.sponsor, uploadAmong({ sponsor: batch.sponsor }), ofSponsor, context);
    const { info } = market;
    const until = batch.until === undefined || !info ? undefined : timeIn(info, batch.until, settings);
    checkMarket(market, until, settings, days.today?.watch);
    checkSponsor(sponsor, market, settings, days.today?.watch.duty);

    return this.#change(wallMs, context, async (turn) => {
      // Until a row has begun the day, a snapshot's rows only build the book.
      const begins = info && !Number.isNaN(info.first) ? info.first : Infinity;
      state.market = days.today ? market : withOpening(market, begins);
      state.sponsor = info?.day === undefined ? sponsor : rebased(sponsor, info.day);
      await days.follow(until, turn);
      if (!batch.endsDay) return;
      await days.end(turn);
      [state.market, state.sponsor] = [emptyInlet(), emptyInlet()];
    });
  }

  /** Raises what has fallen due, on the presumption that nothing has happened since the last batch. */
  tick(wallMs: number, context: MonitorContext): Promise<Happenings> {
    const days = this.#days;
    return this.#change(wallMs, context, async (turn) => {
      if (!days.today) return;
      const { watch, pulse } = days.today;
      const { replay, hours, info } = watch;
      const now = pulse.nowAt(wallMs);
      if (replay.isPending && now >= replay.time + SETTLING) replay.advance(replay.time + 1);
      if (!replay.isPending) watch.presume(Math.min(now, info.last));
      if (wallMs >= pulse.staleAtMs && !pulse.state.isLost) {
        pulse.state.isLost = true;
        const message = `The feed has been silent for ${duration(this.settings.staleMs as number)}.`;
        if (now >= hours.start && pulse.heard < hours.end) days.raise({ type: "stale", at: now, message });
      }
      await days.collect(watch, turn, replay.isPending ? undefined : now);
      if (pulse.state.isLost && wallMs >= pulse.wallMsOf(info.last)) await days.end(turn);
    });
  }

  status(wallMs: number): MonitorStatus {
    const { market, rules, learner, days } = this.#state;
    const [measure, unit] = describeMeasure(market.info, this.settings);
    const { status, time, ...present } = this.#present(wallMs) ?? nothingPresent(days > 0 ? "closed" : "waiting");
    const learning = { hasModel: learner.model !== undefined, droughts: learner.fittedTo, fits: learner.fits };
    const { threshold } = this.settings;
    return { status, time, measure, unit, threshold, ...present, alarms: rules.map(recordOf), learning };
  }

  /** It shares parts with the monitor, so store it at once. */
  save(): MonitorState {
    const { today } = this.#days;
    const ofToday = today && { watch: today.watch.save(), pulse: today.pulse.state };
    return { version: MONITOR_VERSION, ...this.#state, today: ofToday };
  }

  async #change(wallMs: number, context: MonitorContext, change: (turn: Turn) => Promise<void>): Promise<Happenings> {
    const happened = { rows: 0, episodes: [], alerts: [], blocks: [], days: [] };
    this.isSound = false;
    await change({ wallMs, context, happened });
    this.isSound = true;
    return happened;
  }

  /** Where the last timestamp would change the answer, a copy of the day settles it. */
  #present(wallMs: number): Present | undefined {
    const { today, judge } = this.#days;
    if (!today) return undefined;
    let { watch, pulse } = today;
    if (watch.latestCondition !== watch.condition) {
      watch = new Watch(this.settings, this.#state.limits, () => {}, structuredClone(watch.save()));
      watch.replay.finish();
      watch.drain();
    }
    return presentOf(watch, judge, pulse.nowAt(wallMs), wallMs >= pulse.staleAtMs, this.settings);
  }
}
