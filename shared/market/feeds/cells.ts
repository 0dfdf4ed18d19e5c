/** The columns that a feed asks of its source, and the refusal of a cell in the batch at hand. */
import { Buffer } from "node:buffer";
import { InputError, type Place } from "../../errors.ts";
import { shortened } from "../../table/columns.ts";
import { type Batch, placeIn, type Source } from "../../table/source.ts";
import { IdColumn, LabelColumn, NumberColumn, type TypedColumn, UNREADABLE } from "../../table/typed-columns.ts";

const LARGEST_SIZE = 1e18;

export class Cells {
  readonly #source: Source;
  readonly #columns: TypedColumn[] = [];
  #batch?: Batch;

  constructor(source: Source) {
    this.#source = source;
  }

  get file(): string {
    return this.#source.name;
  }

  /** All columns are asked for before the first batch. */
  ask<Column extends TypedColumn>(column: Column): Column {
    this.#columns.push(column);
    return column;
  }

  numbers(index: number): NumberColumn {
    return this.ask(new NumberColumn(index));
  }

  ids(index: number): IdColumn {
    return this.ask(new IdColumn(index));
  }

  words<Meaning>(index: number, meaningOf: (word: string, row: number) => Meaning): Words<Meaning> {
    return new Words(this.ask(new LabelColumn(index)), meaningOf);
  }

  /** A column of these words alone, in any case. */
  among<Meaning>(index: number, words: Readonly<Record<string, Meaning>>): Words<Meaning> {
    return this.words(index, (word, row) => {
      if (Object.hasOwn(words, word.toLowerCase())) return words[word.toLowerCase()];
      throw this.refuse(row, { index }, `one of ${Object.keys(words).join(", ")}`, "Spell each row's word so.");
    });
  }

  async *batches(): AsyncGenerator<Batch> {
    for await (this.#batch of this.#source.batches(this.#columns)) yield this.#batch;
  }

  /** Of a source that is already in memory. */
  *batchesAtHand(): Generator<Batch> {
    for (this.#batch of this.#source.batches(this.#columns) as Iterable<Batch>) yield this.#batch;
  }

  /** NaN where the cell is missing. */
  number(column: NumberColumn, row: number): number {
    const value = column.values[row];
    if (value === UNREADABLE) throw this.refuse(row, column, "a number");
    return value;
  }

  size(column: NumberColumn, row: number): number {
    const size = column.values[row];
    if (size >= 0 && size < LARGEST_SIZE) return size;
    throw this.refuse(row, column, size === UNREADABLE ? "a number" : "a size of zero or more");
  }

  id(column: IdColumn, row: number): number {
    const id = column.values[row];
    if (Number.isNaN(id)) throw this.refuse(row, column, "an order's id in full, not rounded by a spreadsheet");
    return id;
  }

  place(row: number, column?: number): Place {
    return placeIn(this.#source, this.#batch as Batch, row, column);
  }

  refuse(
    row: number,
    { index }: Pick<TypedColumn, "index">,
    expected: string,
    remedy = "Correct or remove the row.",
  ): InputError {
    const text = shortened((this.#batch as Batch).text(row, index));
    const found = text === "" ? "an empty cell" : `"${text}"`;
    return new InputError(`Expected ${expected}, and found ${found}. ${remedy}`, this.place(row, index));
  }
}

/** A column of labels, each of whose meanings is worked out when it is first met. */
export class Words<Meaning> {
  readonly column: LabelColumn;
  readonly #meaningOf: (word: string, row: number) => Meaning;
  #labels?: readonly string[];
  #known: Meaning[] = [];

  constructor(column: LabelColumn, meaningOf: (word: string, row: number) => Meaning) {
    this.column = column;
    this.#meaningOf = meaningOf;
  }

  at(row: number): Meaning {
    const { codes, labels } = this.column;
    if (labels !== this.#labels) [this.#labels, this.#known] = [labels, []];
    const code = codes[row];
    this.#known[code] ??= this.#meaningOf(labels[code], row);
    return this.#known[code];
  }
}

/** The rows of a batch that are kept. Each test of the selection closes up the list. */
export class Rows {
  count = 0;
  /** Each one's row in the batch. */
  kept = new Int32Array();
  /** Each one's time on the tape's clock. */
  times = new Float64Array();
  #all = new Int32Array();

  keepAll(count: number): void {
    if (count > this.kept.length) {
      [this.kept, this.times] = [new Int32Array(2 * count), new Float64Array(2 * count)];
      this.#all = this.kept.map((_, row) => row);
    }
    this.kept.set(this.#all.subarray(0, count));
    this.count = count;
  }

  /** A view of some of the kept rows, to be read alone. */
  slice(from: number, to: number): Rows {
    return Object.assign(new Rows(), {
      count: to - from,
      kept: this.kept.subarray(from),
      times: this.times.subarray(from),
    });
  }

  /** Whether the kept rows, and any between them, all have the same code. */
  areAlikeIn(codes: Int32Array | Uint8Array): boolean {
    const { buffer, byteOffset, byteLength } = codes.subarray(this.kept[0], this.kept[this.count - 1] + 1);
    const bytes = Buffer.from(buffer, byteOffset, byteLength);
    return bytes.subarray(codes.BYTES_PER_ELEMENT).equals(bytes.subarray(0, -codes.BYTES_PER_ELEMENT));
  }

  /** Copies the kept rows' cells, and gives the part of `into` that they fill. */
  gather(values: Float64Array, into: Float64Array): Float64Array {
    const { kept, count } = this;
    if (kept[count - 1] === count - 1) into.set(values.subarray(0, count));
    else for (let k = 0; k < count; k++) into[k] = values[kept[k]];
    return into.subarray(0, count);
  }

  /** Before the rows have their times. */
  retain(holds: (row: number) => boolean): void {
    const { kept, count } = this;
    this.count = 0;
    for (let k = 0; k < count; k++) if (holds(kept[k])) kept[this.count++] = kept[k];
  }
}
