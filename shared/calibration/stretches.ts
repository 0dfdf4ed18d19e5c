/** Rows kept in bounded memory: all of them if they fit, and otherwise whole stretches spread evenly over the sample. */
import { type Note, warning } from "../notes.ts";
import { evenShare } from "../numerics/select.ts";

type Columns = Record<string, Float64Array | Float32Array | Uint8Array>;

/** Few, so that each is long beside the memory of the process. */
const STRETCHES = 12;
const FIRST_ROWS = 4096;

export interface Stretches<Rows> {
  /** The columns, each of which is replaced as it grows. */
  readonly rows: Rows;
  readonly capacity: number;
  /** The rows that are kept, and those that were offered. */
  length: number;
  seen: number;
  /** The stretches that are kept, in order, and the ticket from which one is not. */
  readonly kept: number[];
  rate: number;
}

export const noStretches = <Rows>(rows: Rows, capacity: number): Stretches<Rows> => ({
  rows,
  capacity,
  length: 0,
  seen: 0,
  kept: [],
  rate: 1,
});

const columnsOf = ({ rows }: Stretches<unknown>): Columns[string][] => Object.values(rows as Columns);
const spanOf = ({ capacity }: Stretches<unknown>): number => Math.ceil(capacity / STRETCHES);

export const bytesOf = (stretches: Stretches<unknown>): number =>
  columnsOf(stretches).reduce((sum, { byteLength }) => sum + byteLength, 0);

function grow(stretches: Stretches<unknown>): void {
  const rows = stretches.rows as Columns;
  const length = Math.min(stretches.capacity, Math.max(FIRST_ROWS, 2 * stretches.length));
  for (const [name, column] of Object.entries(rows)) {
    rows[name] = new (column.constructor as Float64ArrayConstructor)(length);
    rows[name].set(column);
  }
}

function dropOne(stretches: Stretches<unknown>): void {
  const { kept, length } = stretches;
  stretches.rate = Math.max(...kept.map(evenShare));
  const at = kept.findIndex((stretch) => evenShare(stretch) === stretches.rate);
  const [from, to] = [at, at + 1].map((place) => Math.min(length, place * spanOf(stretches)));
  for (const column of columnsOf(stretches)) column.copyWithin(from, to, length);
  stretches.length -= to - from;
  kept.splice(at, 1);
}

/** Where to write the next row, or −1 if it is left out. */
export function nextRow(stretches: Stretches<{ readonly times: Float64Array }>): number {
  const stretch = Math.floor(stretches.seen++ / spanOf(stretches));
  const { kept } = stretches;
  if (kept[kept.length - 1] !== stretch) {
    if (evenShare(stretch) >= stretches.rate) return -1;
    kept.push(stretch);
  }
  if (stretches.length === stretches.capacity) dropOne(stretches);
  if (kept[kept.length - 1] !== stretch) return -1;
  if (stretches.length === stretches.rows.times.length) grow(stretches);
  return stretches.length++;
}

/** The rows that are kept, those among them that come after rows left out, and the note that says so. */
export function keptRows<Rows>(
  stretches: Stretches<Rows>,
  what: string,
): { rows: Rows; resumptions: number[]; notes: Note[] } {
  const { kept, length, seen } = stretches;
  const used = Object.entries(stretches.rows as Columns).map(([name, column]) => [name, column.subarray(0, length)]);
  const resumptions = kept.flatMap((stretch, at) =>
    at > 0 && stretch > kept[at - 1] + 1 ? at * spanOf(stretches) : [],
  );
  const message =
    `The sample has ${seen} ${what}, more than one calibration holds. It rests on ${length} of them, in ` +
    `${resumptions.length + 1} stretches spread evenly over it. A narrower start and end use every one.`;
  return {
    rows: Object.fromEntries(used),
    resumptions,
    notes: length < seen ? [warning("sampled-stretches", message)] : [],
  };
}
