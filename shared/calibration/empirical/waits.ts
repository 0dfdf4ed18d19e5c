/** A spread's history as the empirical model sees it: a wait after each change, and what ended it. */
import { openStream } from "../../numerics/random.ts";
import { significant } from "../../numerics/rounding.ts";
import { emptyMemory, type Memory, remember } from "../../spread/empirical/memory.ts";
import type { SpreadSeries } from "../spread/series.ts";

const DITHER_STREAM = 11;
const SAMPLED_GAPS = 2000;
/** In seconds. Times of day are held to about a hundredth of this. */
const CLOCK_ERROR = 1e-8;

/**
 * The step of a coarse clock, such as a millisecond or a snapshot every three seconds, and otherwise 0. It is the
 * longest that divides most gaps, since a feed may stamp some stretches of its day more finely than the rest.
 */
export function clockOf({ times }: SpreadSeries): number {
  const gaps: number[] = [];
  // The first and last times are a window's ends, which need not be on the clock.
  for (let row = 2; row + 1 < times.length; row += Math.ceil(times.length / SAMPLED_GAPS)) {
    gaps.push(times[row] - times[row - 1]);
  }
  const shortest = significant(Math.min(...gaps), 6);
  const divides = (step: number): boolean =>
    gaps.filter((gap) => Math.abs(gap - step * Math.round(gap / step)) < CLOCK_ERROR).length > gaps.length / 2;
  const steps = [shortest, 1, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6];
  return Math.max(0, ...steps.filter((step) => step >= 1e-6 && divides(step)));
}

export interface Wait {
  /** The row of the series that ends it. */
  row: number;
  /** As it stood after the change that began it. It is written over as the walk goes on. */
  readonly memory: Memory;
  seconds: number;
  /** A coarse clock says only in which of its steps a wait ended. This is a time drawn evenly within that step. */
  dithered: number;
  /** In ticks. It is 0 where the observation ended first. */
  jump: number;
}

/** Each wait that begins with a change, in one object that is written over. Unobserved time does not pass. */
export function* waitsOf({ times, spreads }: SpreadSeries, clock: number): Generator<Wait> {
  const random = openStream(0, 0, DITHER_STREAM);
  const wait = { row: 0, memory: emptyMemory(), seconds: 0, dithered: 0, jump: 0 };
  for (let row = 1; row < times.length; row++) {
    if (Number.isNaN(spreads[row - 1])) continue;
    wait.memory.spread = spreads[row - 1];
    wait.row = row;
    wait.seconds = times[row] - times[row - 1];
    wait.jump = spreads[row] - spreads[row - 1] || 0;
    wait.dithered = wait.seconds - (wait.jump === 0 ? 0 : random() * Math.min(clock, wait.seconds));
    if (wait.memory.jump !== 0) yield wait;
    remember(wait.memory, wait.seconds, wait.jump);
  }
}
