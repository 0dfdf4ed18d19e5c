/**
 * Eq. 1 says when events come, and not what they do to the book. To give it a spread, each simulated event copies the
 * effect of an observed one of its type that met the same spread and a like queue.
 */
import { openStream, type Random } from "../../numerics/random.ts";
import { exponential } from "../../numerics/samplers.ts";
import { type Events, RESUMED } from "../events/events.ts";
import type { Playback } from "../spread-profile.ts";
import type { HawkesFit } from "./fit.ts";
import { HawkesProcess } from "./process.ts";

export interface SimulationLimits {
  readonly simulatedSteps: number;
  readonly exampleEvents: number;
}

const ANY_QUEUE = 63;

type Book = Record<"bid" | "ask" | "spread", number>;

const queueClass = (queue: number): number =>
  Math.min(Math.max(Math.round(2 * Math.log2(queue)) + 20, 0), ANY_QUEUE - 1);
const keyOf = (type: number, spread: number, queue: number): number => (Math.round(spread) * 64 + queue) * 6 + type;

/** Observed rows, by the type that came and the book that it met. */
function examplesOf({ times, fired, bidQueues, askQueues, spreads }: Events, most: number): Map<number, number[]> {
  const examples = new Map<number, number[]>();
  for (let row = 1; row < times.length; row += Math.ceil(times.length / most)) {
    if (fired[row] & RESUMED || Number.isNaN(spreads[row] + spreads[row - 1])) continue;
    for (let type = 0; type < 6; type++) {
      if (((fired[row] >> type) & 1) === 0) continue;
      for (const queue of [queueClass((type < 3 ? bidQueues : askQueues)[row - 1]), ANY_QUEUE]) {
        const key = keyOf(type, spreads[row - 1], queue);
        if (!examples.get(key)?.push(row)) examples.set(key, [row]);
      }
    }
  }
  return examples;
}

/** Applies an event to the book, and gives the change of the mid-price. */
function react(book: Book, type: number, events: Events, examples: Map<number, number[]>, random: Random): number {
  const queue = queueClass(type < 3 ? book.bid : book.ask);
  const rows = examples.get(keyOf(type, book.spread, queue)) ?? examples.get(keyOf(type, book.spread, ANY_QUEUE));
  if (!rows) return 0;
  const row = rows[Math.floor(random() * rows.length)];
  // The effect of a timestamp that several types share belongs to the first of them.
  if (events.fired[row] & ((1 << type) - 1)) return 0;
  if (type < 3) book.bid = events.bidQueues[row];
  else book.ask = events.askQueues[row];
  book.spread = events.spreads[row];
  return events.midChanges[row];
}

/** Ogata's thinning, for as long as the sample or the limit on steps. */
export function simulatedBook(events: Events, fit: HawkesFit, seed: number, limits: SimulationLimits): Playback {
  const examples = examplesOf(events, limits.exampleEvents);
  const first = events.spreads.findIndex((spread) => spread > 0);
  const book = { bid: events.bidQueues[first], ask: events.askQueues[first], spread: events.spreads[first] };
  const span = events.times[events.times.length - 1] - events.times[0];
  return (see) => {
    const [random, process] = [openStream(seed), new HawkesProcess(fit)];
    let time = 0;
    process.queues.see(RESUMED, book.bid, book.ask, 0, book.spread);
    see(time, book.spread);
    for (let step = 0; step < Math.min(limits.simulatedSteps, 10 * events.times.length); step++) {
      const clock = events.times[0] + (time / events.duration) * span;
      process.setClock(clock, clock);
      const bound = process.rateBound();
      process.lookAhead(exponential(random) / bound);
      time = Math.min(time + process.gap, events.duration);
      if (!(time < events.duration)) break;
      let type = 0;
      for (let left = random() * bound; type < events.types.length; type++) {
        left -= process.queues.factorOf(type) * Math.max(process.valueAhead(type), 0);
        if (left < 0) break;
      }
      const isEvent = type < events.types.length;
      const midChange = isEvent ? react(book, type, events, examples, random) : 0;
      process.advance(isEvent ? 1 << type : 0, midChange);
      if (isEvent) process.queues.see(1 << type, book.bid, book.ask, midChange, book.spread);
      see(time, book.spread);
    }
    see(time, Number.NaN);
  };
}
