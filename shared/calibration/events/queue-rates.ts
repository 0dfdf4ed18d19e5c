/** Fig. 1: the size, frequency and rate of each kind of order against the queue on its side. Both sides are pooled. */
import { Table, textColumn } from "../../table/table.ts";

const KINDS = 3;
const LIMIT_ORDERS = 1;

interface Bin {
  seconds: number;
  /** ∫ queue dt */
  queued: number;
  readonly events: Float64Array;
  readonly volumes: Float64Array;
}

export class QueueRates {
  /** Two bins to a doubling, since the unit of the queues is known only at the end. */
  readonly #bins = new Map<number, Bin>();

  /** The queues stood for `seconds`, and then the types in `fired` came with these volumes. */
  add(seconds: number, bidQueue: number, askQueue: number, fired: number, volumes: Float64Array): void {
    const bid = this.#hold(bidQueue, seconds);
    const ask = this.#hold(askQueue, seconds);
    for (let type = 0; fired >> type > 0; type++) {
      if (((fired >> type) & 1) === 0) continue;
      const bin = type < KINDS ? bid : ask;
      const kind = Math.min(type, 5 - type);
      bin.events[kind]++;
      bin.volumes[kind] += volumes[type];
    }
  }

  #hold(queue: number, seconds: number): Bin {
    const key = queue > 0 ? Math.round(2 * Math.log2(queue)) | 0 : -1000;
    let bin = this.#bins.get(key);
    if (!bin) {
      bin = { seconds: 0, queued: 0, events: new Float64Array(KINDS), volumes: new Float64Array(KINDS) };
      this.#bins.set(key, bin);
    }
    bin.seconds += seconds;
    bin.queued += seconds * queue;
    return bin;
  }

  get meanLimitOrder(): number {
    const total = (field: "events" | "volumes"): number =>
      this.#bins.values().reduce((sum, bin) => sum + bin[field][LIMIT_ORDERS], 0);
    return total("volumes") / total("events");
  }

  table(types: readonly string[], queueUnit: number, sizeUnit: number): Table {
    const bins = [...this.#bins].sort(([a], [b]) => a - b).map(([, bin]) => bin);
    const kinds = types.length > 1 ? ["C", "LO", "MO"] : [];
    const column = (cell: (bin: Bin, kind: number) => number): number[] =>
      kinds.flatMap((_, kind) => bins.map((bin) => cell(bin, kind)));
    return Table.of({
      type: textColumn(kinds.flatMap((kind) => bins.map(() => kind))),
      queue: column(({ queued, seconds }) => queued / seconds / queueUnit),
      seconds: column(({ seconds }) => seconds),
      events: column(({ events }, kind) => events[kind]),
      meanSize: column(({ events, volumes }, kind) => volumes[kind] / events[kind] / sizeUnit),
      frequency: column(({ events, seconds }, kind) => events[kind] / seconds),
      rate: column(({ volumes, seconds }, kind) => volumes[kind] / seconds / sizeUnit),
    });
  }
}
