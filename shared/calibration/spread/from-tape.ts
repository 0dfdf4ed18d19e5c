/** A tape's spread within a window. Rows that share a timestamp are merged, and only their net change counts. */
import { MS, SECOND } from "../../market/clock.ts";
import { type PassContext, runPass } from "../../market/pass.ts";
import type { Replay } from "../../market/replay.ts";
import type { Tape } from "../../market/tape/tape.ts";
import { wholeTicks } from "../../market/whole-ticks.ts";
import type { Window } from "../../market/window.ts";
import type { Note } from "../../notes.ts";
import { episodeRules, gapOf } from "../../ted/droughts.ts";
import { bytesOf, keptRows, nextRow, noStretches, type Stretches } from "../stretches.ts";
import type { SpreadSeries } from "./series.ts";

interface SeriesState {
  readonly changes: Stretches<SpreadSeries>;
  /** The spread in force, since when it is in the series, and the time of the last message. */
  spread: number;
  loggedAt: number;
  previous: number;
  mergedTies: number;
  /** When the book became locked or crossed, while that may yet prove brief. */
  crossedAt?: number;
}

/**
 * A brief lock or crossing is a trade that the feed shows half done, so the spread before it holds until the one after.
 * To leave it out would lose the openings that trades make, and a model without them closes too far.
 */
const BRIEF_CROSSING = episodeRules.crossingMs * MS;

/** `tick` is the unit of a ready series. `capacity` is the most rows that the result may have. Their memory stays reserved. */
export async function spreadSeriesOf(
  tape: Tape,
  window: Window,
  { tick = 1, capacity }: { tick?: number; capacity: number },
  context: PassContext,
): Promise<{ series: SpreadSeries; mergedTies: number; notes: Note[] }> {
  const { start, end } = window;
  const following = (saved?: SeriesState) => {
    const changes = saved?.changes ?? noStretches({ times: new Float64Array(), spreads: new Float64Array() }, capacity);
    const state: SeriesState = saved ?? {
      changes,
      spread: Number.NaN,
      loggedAt: -Infinity,
      previous: Number.NaN,
      mergedTies: 0,
    };
    const log = (time: number): void => {
      if (time <= state.loggedAt) return;
      state.loggedAt = time;
      const row = nextRow(changes);
      if (row < 0) return;
      changes.rows.times[row] = (time - start) / SECOND;
      changes.rows.spreads[row] = state.spread;
    };
    const change = (time: number, spread: number): void => {
      if (Object.is(spread, state.spread)) return;
      if (time > start) log(start);
      state.spread = spread;
      if (time > start) log(time);
    };
    const endCrossing = (time: number): void => {
      const { crossedAt = time } = state;
      if (time - crossedAt >= BRIEF_CROSSING) change(crossedAt, Number.NaN);
      state.crossedAt = undefined;
    };
    return {
      span: window,
      get bytes(): number {
        return bytesOf(changes);
      },
      message({ time }: Replay): void {
        if (time === state.previous && time >= start && time <= end) state.mergedTies++;
        state.previous = time;
      },
      settled(replay: Replay): void {
        const { time } = replay;
        if (time > end) return;
        const ticks = tape.info.content === "series" ? wholeTicks(replay, tick) : replay.spread;
        if (!(ticks >= 1) && gapOf(replay) === "crossed") state.crossedAt ??= time;
        else {
          endCrossing(time);
          change(time, ticks >= 1 && ticks < Infinity ? ticks : Number.NaN);
        }
      },
      finish(): void {
        endCrossing(end);
        log(start);
        log(end);
      },
      save: () => state,
    };
  };
  const { changes, mergedTies } = (await runPass(tape, following, context)).save();
  await context.reserve?.(bytesOf(changes));
  const { rows: series, resumptions, notes } = keptRows(changes, "changes of the spread");
  for (const row of resumptions) series.spreads[row - 1] = Number.NaN;
  return { series, mergedTies, notes };
}
