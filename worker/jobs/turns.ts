import { setTimeout as sleep } from "node:timers/promises";

/** The further back in the queue, the less often a shard looks. */
const pollMs = (place: number): number => Math.min(4 * place ** 2, 250);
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
    const pause = async (ms = 1): Promise<void> => {
      await sleep(ms);
      ticket.touchedAt = Date.now();
      if (!this.#queue.includes(ticket)) this.#queue.push(ticket);
    };
    this.#queue.push(ticket);
    try {
      // Timers and not promises, because workerd ties a promise to the object that made it.
      while (this.#queue[0] !== ticket) {
        await pause(pollMs(this.#queue.indexOf(ticket)));
        if (Date.now() - this.#queue[0].touchedAt > LAPSE_MS) this.#queue.shift();
      }
      return await work(pause);
    } finally {
      const others = this.#queue.filter((other) => other !== ticket);
      this.#queue = others.sort((a, b) => Number(a.job === job) - Number(b.job === job));
    }
  }
}
