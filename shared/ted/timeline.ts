/** A measure summed up over equal spans of the clock: coarsely for Fig. 1's profile, finely for a chart of the day. */
import { type Clock, MS, SECOND, spellTimeOfDay } from "../market/clock.ts";
import type { Window } from "../market/window.ts";
import { Table, textColumn } from "../table/table.ts";

const ROUND_SECONDS = [0.001, 0.01, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 21_600];

/** Values are signed so that more is worse. Each array has an entry for each span; times are in ns. */
export interface Timeline {
  readonly origin: number;
  readonly width: number;
  readonly observed: Float64Array;
  readonly finite: Float64Array;
  readonly exceeding: Float64Array;
  readonly inWorstQuintile: Float64Array;
  /** Of the finite values: the integral over time, the least and the greatest. */
  readonly integral: Float64Array;
  readonly least: Float64Array;
  readonly greatest: Float64Array;
}

/** At most about `spans` spans of a round length, starting at round times of the wall clock. */
export function startTimeline({ start, end }: Window, clock: Clock, spans: number): Timeline {
  const width = Math.round(SECOND * (ROUND_SECONDS.find((s) => s * SECOND * spans >= end - start) ?? 86_400));
  const origin = start - (((clock.sinceMidnight(start) % width) + width) % width);
  const filled = (value: number): Float64Array => new Float64Array(Math.ceil((end - origin) / width)).fill(value);
  return {
    origin,
    width,
    observed: filled(0),
    finite: filled(0),
    exceeding: filled(0),
    inWorstQuintile: filled(0),
    integral: filled(0),
    least: filled(Infinity),
    greatest: filled(-Infinity),
  };
}

export function spend(line: Timeline, from: number, to: number, value: number, c: number, quintile: number): void {
  const { origin, width } = line;
  for (let span = Math.floor((from - origin) / width); origin + span * width < to; span++) {
    const nanos = Math.min(to, origin + (span + 1) * width) - Math.max(from, origin + span * width);
    line.observed[span] += nanos;
    if (value > c) line.exceeding[span] += nanos;
    if (value > quintile) line.inWorstQuintile[span] += nanos;
    if (!Number.isFinite(value)) continue;
    line.finite[span] += nanos;
    line.integral[span] += value * nanos;
    line.least[span] = Math.min(line.least[span], value);
    line.greatest[span] = Math.max(line.greatest[span], value);
  }
}

export function timelineTable(line: Timeline, clock: Clock, sign: number): Table {
  const { origin, width, observed, finite } = line;
  const wallOrigin = clock.sinceMidnight(origin);
  const starts = Array.from(observed, (_, span) => origin + span * width);
  const walls = starts.map((start) => start - origin + wallOrigin);
  const share = (nanos: Float64Array): Float64Array => nanos.map((time, span) => time / observed[span]);
  const [low, high] = sign > 0 ? [line.least, line.greatest] : [line.greatest, line.least];
  return Table.of({
    start: textColumn(starts.map((start) => clock.stamp(start))),
    timeOfDay: textColumn(walls.map(spellTimeOfDay)),
    seconds: walls.map((wall) => wall / SECOND),
    observedMs: observed.map((nanos) => nanos / MS),
    mean: line.integral.map((integral, span) => (sign * integral) / finite[span]),
    low: low.map((value) => sign * value),
    high: high.map((value) => sign * value),
    infiniteShare: share(observed.map((nanos, span) => nanos - finite[span])),
    exceedanceShare: share(line.exceeding),
    worstQuintileShare: share(line.inWorstQuintile),
  });
}
