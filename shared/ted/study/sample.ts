import { gather, joined } from "../../numerics/dense.ts";
import { evenShare, select } from "../../numerics/select.ts";
import { Table } from "../../table/table.ts";

export interface SampleState {
  /** The rows offered so far, and those that are kept. */
  seen: number;
  kept: number;
  /** A row is kept while its ticket is below this. */
  rate: number;
  /** The pieces of each column, and last those of the tickets. */
  readonly columns: Float64Array[][];
}

function rowsBelow(tickets: Float64Array, rate: number): number[] {
  const rows: number[] = [];
  for (let row = 0; row < tickets.length; row++) if (tickets[row] < rate) rows.push(row);
  return rows;
}

/** At most `most` rows, spread evenly over tables that come piece by piece; all of them if they fit. */
export class EvenSample {
  readonly state: SampleState;
  readonly #names: readonly string[];
  readonly #most: number;
  readonly #runLength: number;

  /** Rows are kept in runs of `runLength` neighbours, which preserves their dependence. */
  constructor(names: readonly string[], most: number, runLength = 1, saved?: SampleState) {
    this.state = saved ?? { seen: 0, kept: 0, rate: 1, columns: [...names.map(() => []), []] };
    this.#names = names;
    this.#most = most;
    this.#runLength = runLength;
  }

  get seen(): number {
    return this.state.seen;
  }

  get table(): Table {
    return new Table(this.#names.map((name, j) => [name, { values: this.#whole(j) }]));
  }

  add(piece: Table): void {
    const { state } = this;
    const tickets = new Float64Array(piece.rowCount);
    for (let row = 0; row < tickets.length; row++) tickets[row] = evenShare(Math.ceil(++state.seen / this.#runLength));
    const rows = state.rate < 1 ? rowsBelow(tickets, state.rate) : undefined;
    for (const [j, values] of [...this.#names.map((name) => piece.valuesOf(name)), tickets].entries()) {
      state.columns[j].push(rows ? gather(values, rows) : values);
    }
    state.kept += (rows ?? tickets).length;
    if (state.kept > this.#most) this.#thin();
  }

  #whole(j: number): Float64Array {
    const { columns } = this.state;
    if (columns[j].length !== 1) columns[j] = [joined(columns[j])];
    return columns[j][0];
  }

  #thin(): void {
    const { state } = this;
    const tickets = this.#whole(this.#names.length);
    const firstTooMany = select(tickets.slice(), this.#most);
    while (firstTooMany < state.rate) state.rate *= 0.9;
    const rows = rowsBelow(tickets, state.rate);
    for (const j of state.columns.keys()) state.columns[j] = [gather(this.#whole(j), rows)];
    state.kept = rows.length;
  }
}
