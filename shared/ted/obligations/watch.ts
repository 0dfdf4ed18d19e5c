/** One pass over a day that follows the quote's standing and the droughts, on the book or on a sponsor's own quotes. */
import { Allowance } from "../../market/allowance.ts";
import { type BookLimits, Replay, replayTape } from "../../market/replay.ts";
import { Kind, type Tape } from "../../market/tape/tape.ts";
import type { Window } from "../../market/window.ts";
import type { TedContext } from "../analyse.ts";
import type { DroughtFinder } from "./droughts.ts";
import { NO_QUOTE, standings } from "./quote.ts";

export const activityNames = ["turnover", "volume", "trades", "messages"] as const;
export type Activity = (typeof activityNames)[number];

/** What is asked of one tape. */
export interface Tests {
  readonly standingOf?: (replay: Replay) => number;
  readonly isDry?: (replay: Replay) => boolean;
}

export interface Sponsor extends Tests {
  readonly tape: Tape;
  /** What to add to its times to put them on the market's clock. */
  readonly shift: number;
}

export interface Watch extends Tests {
  readonly window: Window;
  readonly activity: Activity;
  /** Each test is made on the market's tape or on the sponsor's, never on both. */
  readonly sponsor?: Sponsor;
  readonly droughts?: DroughtFinder;
  /** False while the market is not there to be judged: halted, crossed, or a series without a value. */
  readonly isOpen?: (replay: Replay) => boolean;
}

/** For each of `standings`, the nanoseconds and the activity that it held for. */
export interface Presence {
  readonly time: Float64Array;
  readonly activity: Float64Array;
}

/** From `time` on. */
interface State {
  time: number;
  standing: number;
  isDry: boolean;
}

const STATE_BYTES = 64;
const absent: State = { time: -Infinity, standing: NO_QUOTE, isDry: true };

function activityOf({ kind, traded, price }: Replay, activity: Activity): number {
  if (activity === "messages") return 1;
  if (traded === 0 || kind === Kind.Auction) return 0;
  return activity === "turnover" ? traded * Math.abs(price) : activity === "volume" ? traded : 1;
}

/** The changes of a sponsor's state. It is absent until its first quote, and while its own quotes cross. */
async function statesOf(
  { tape, shift, standingOf, isDry }: Sponsor,
  limits: BookLimits,
  allowance: Allowance,
): Promise<State[]> {
  const states = [absent];
  const settled = (replay: Replay): void => {
    const standing = replay.observed && standingOf ? standingOf(replay) : NO_QUOTE;
    const dry = isDry !== undefined && (!replay.observed || isDry(replay));
    const last = states[states.length - 1];
    if (standing !== last.standing || dry !== last.isDry)
      states.push({ time: replay.time + shift, standing, isDry: dry });
  };
  const replay = new Replay(tape.info, { settled }, { limits });
  for (let index = 0; index < tape.blockCount; index++) {
    replay.play(await tape.block(index));
    await allowance.cover(STATE_BYTES * states.length);
  }
  replay.finish();
  return states;
}

export async function watchDay(tape: Tape, watch: Watch, context: TedContext): Promise<Presence> {
  const { window, activity, sponsor, droughts, standingOf, isDry, isOpen } = watch;
  const presence = { time: new Float64Array(standings.length), activity: new Float64Array(standings.length) };
  const allowance = new Allowance(context.reserve);
  const own = sponsor ? await statesOf(sponsor, context.limits.market, allowance) : [absent];
  const market = { ...absent };
  let [at, since, open] = [0, window.start, !isOpen];

  const standing = (): number => (standingOf ? market : own[at]).standing;
  const spendUntil = (time: number): void => {
    const until = Math.min(time, window.end);
    if (until <= since) return;
    if (open) {
      presence.time[standing()] += until - since;
      droughts?.observe(since, until, (isDry ? market : own[at]).isDry);
    }
    since = until;
  };
  // Changes stamped `time` are not yet applied: a trade meets the quote that stood just before it.
  const advanceTo = (time: number): void => {
    for (; at + 1 < own.length && own[at + 1].time < time; at++) spendUntil(own[at + 1].time);
    spendUntil(time);
  };
  const message = (replay: Replay): void => {
    const weight = activityOf(replay, activity);
    if (weight === 0 || !open || replay.time <= window.start || replay.time > window.end) return;
    advanceTo(replay.time);
    presence.activity[standing()] += weight;
  };
  const settled = (replay: Replay): void => {
    advanceTo(replay.time);
    open = isOpen?.(replay) ?? true;
    if (open && standingOf) market.standing = standingOf(replay);
    if (open && isDry) market.isDry = isDry(replay);
  };
  await replayTape(tape, { message, settled }, { limits: context.limits.market });
  advanceTo(Infinity);
  droughts?.finish();
  allowance.release();
  return presence;
}
