import { setTimeout as sleep } from "node:timers/promises";

/** A shard that may be next looks often, and one with others of its job ahead of it seldom. */
const pollMs = (aheadInJob: number): number => Math.min(3 * 4 ** Math.max(0, aheadInJob - 1), 200);
/** An object that is reset never runs its `finally`, so a ticket that nobody has touched for this long is dropped. */
const LAPSE_MS = 30_000;

interface Ticket {
  readonly job: string;
  touchedAt: number;
}

/**
 * The shards of one isolate share a thread, so they compute one at a time, and job by job in turn. A request then waits
 * behind one stride at most, however many shards there are, and only one slice holds memory.
 */
export class Turns {
  #queue: Ticket[] = [];

  /** `work` is given a pause, which lets requests in and keeps the turn. */
  async take<T>(job: string, work: (pause: () => Promise<void>) => Promise<T>): Promise<T> {
    const ticket: Ticket = { job, touchedAt: Date.now() };
    const pause = async (ms = 0): Promise<void> => {
      await sleep(ms);
      ticket.touchedAt = Date.now();
      if (!this.#queue.includes(ticket)) this.#queue.push(ticket);
    };
    this.#queue.push(ticket);
    try {
      // Timers and not promises, because workerd ties a promise to the object that made it.
      while (this.#queue[0] !== ticket) {
        await pause(pollMs(this.#queue.filter((other) => other.job === job).indexOf(ticket)));
        if (Date.now() - this.#queue[0].touchedAt > LAPSE_MS) this.#queue.shift();
      }
      return await work(pause);
    } finally {
      const others = this.#queue.filter((other) => other !== ticket);
      this.#queue = others.sort((a, b) => Number(a.job === job) - Number(b.job === job));
    }
  }
}
