/**
 * The columns that a reader asks a source for. For each batch a container calls `begin`, and then either gives each
 * cell to `set` or writes the arrays itself. No bad cell is refused here: its row may be one that the reader skips.
 */
import { InputError } from "../errors.ts";
import { parseCell } from "./numerals.ts";
import { TimeKind, TimeReader, type TimeSpelling } from "./times.ts";

export type TypedColumn = NumberColumn | TimeColumn | LabelColumn | IdColumn | LevelsColumn;

/** Stands for a cell that is no number. NaN is a missing one. */
export const UNREADABLE = -Number.MAX_VALUE;

const isAbsent = (cell: unknown): boolean => cell === null || cell === undefined || cell === "";

function numberOf(cell: unknown): number {
  if (typeof cell === "string") return parseCell(cell.trim()) ?? UNREADABLE;
  return isAbsent(cell) ? Number.NaN : typeof cell === "object" ? UNREADABLE : Number(cell);
}

class Doubles {
  readonly index: number;
  values = new Float64Array();

  constructor(index: number) {
    this.index = index;
  }

  begin(rows: number): void {
    if (rows > this.values.length) this.values = new Float64Array(2 * rows);
  }
}

export class NumberColumn extends Doubles {
  readonly type = "number";

  set(row: number, cell: unknown): void {
    this.values[row] = numberOf(cell);
  }
}

/** Times as whole seconds and nanoseconds, since one double cannot hold both. */
export class TimeColumn {
  readonly type = "time";
  readonly index: number;
  readonly reader: TimeReader;
  seconds = new Float64Array();
  nanos = new Int32Array();
  /** Each a `TimeKind`. */
  kinds = new Uint8Array();
  readonly #faults = new Map<number, string>();

  constructor(index: number, spelling: TimeSpelling = {}) {
    this.index = index;
    this.reader = new TimeReader(spelling);
  }

  begin(rows: number): void {
    this.#faults.clear();
    if (rows <= this.kinds.length) return;
    this.seconds = new Float64Array(2 * rows);
    this.nanos = new Int32Array(2 * rows);
    this.kinds = new Uint8Array(2 * rows);
  }

  /** A spelt time, or a count whose unit the spelling gives or its size tells. */
  set(row: number, cell: unknown): void {
    this.kinds[row] = 0;
    if (isAbsent(cell)) return;
    try {
      const { seconds, nanos, kind } = this.reader.readCell(cell);
      this.setTime(row, seconds, nanos, kind);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#faults.set(row, error.message);
    }
  }

  /** Counts that are already doubles, from row 0. Those like the one before need not be spelt out. */
  setCounts(counts: Float64Array): void {
    let [least, most, perSecond, kind] = [0, -1, 1, 0];
    for (let row = 0; row < counts.length; row++) {
      const count = counts[row];
      const seconds = Math.floor(count / perSecond);
      if (seconds >= least && seconds <= most && count <= Number.MAX_SAFE_INTEGER) {
        this.setTime(row, seconds, Math.round((count - seconds * perSecond) * (1e9 / perSecond)), kind);
        continue;
      }
      this.set(row, Number.isNaN(count) ? null : count);
      const { pattern } = this.reader;
      if (pattern)
        [least, most, perSecond, kind] = [pattern.least, pattern.most, 10 ** pattern.subsecond, pattern.kind];
    }
  }

  /** Why a row's kind is 0. */
  faultAt(row: number): string {
    return this.#faults.get(row) ?? "The time is missing. Fill it in, or remove the row.";
  }

  /** For a container that knows its times' type. */
  setTime(row: number, seconds: number, nanos: number, kind: number = TimeKind.Instant): void {
    this.seconds[row] = seconds;
    this.nanos[row] = nanos;
    this.kinds[row] = kind;
  }
}

const MOST_LABELS = 20_000;

/** Words that repeat, as indices into `labels`. Code 0 is the empty cell. */
export class LabelColumn {
  readonly type = "label";
  readonly index: number;
  codes = new Int32Array();
  /** It only grows, until it is so long that a batch begins a new array. */
  labels = [""];
  #codes = new Map([["", 0]]);

  constructor(index: number) {
    this.index = index;
  }

  begin(rows: number): void {
    if (rows > this.codes.length) this.codes = new Int32Array(2 * rows);
    if (this.labels.length > MOST_LABELS) [this.labels, this.#codes] = [[""], new Map([["", 0]])];
  }

  set(row: number, cell: unknown): void {
    this.codes[row] = isAbsent(cell) ? 0 : this.codeOf(String(cell).trim());
  }

  codeOf(label: string): number {
    let code = this.#codes.get(label);
    if (code === undefined) {
      code = this.labels.push(label) - 1;
      this.#codes.set(label, code);
    }
    return code;
  }
}

/** Text as a 53-bit number: two FNV-1a lanes with different multipliers. */
function hashOf(text: string): number {
  let high = 0x811c9dc5;
  let low = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    high = Math.imul(high ^ text.charCodeAt(at), 0x01000193);
    low = Math.imul(low ^ text.charCodeAt(at), 0x85ebca6b);
    low ^= low >>> 15;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Ids. One of more than 15 digits, or such as a UUID, is hashed. NaN is one that is missing or was rounded. */
export class IdColumn extends Doubles {
  readonly type = "id";

  set(row: number, cell: unknown): void {
    const text = isAbsent(cell) ? "" : String(cell).trim();
    // A spreadsheet writes a long id as 6.41278E+12.
    if (text === "" || /^\d[.,]\d+e\+\d+$/i.test(text)) this.values[row] = Number.NaN;
    else this.values[row] = /^-?\d{1,15}(\.0*)?$/.test(text) ? Number(text) : hashOf(text);
  }
}

/** Cells that each hold a list of price levels, as `[["10.5", "3"]]` or `[{"price": 10.5, "qty": 3}]`. */
export class LevelsColumn {
  readonly type = "levels";
  readonly index: number;
  /** Row k has the levels from `starts[k]` up to `starts[k + 1]`. */
  readonly starts: number[] = [0];
  /** Whether the row has a list at all, though it be empty. */
  readonly isListed: boolean[] = [];
  readonly prices: number[] = [];
  readonly sizes: number[] = [];

  constructor(index: number) {
    this.index = index;
  }

  begin(_rows: number): void {
    this.prices.length = this.sizes.length = 0;
  }

  /** Every row must be set, in order. */
  set(row: number, cell: unknown): void {
    this.isListed[row] = !isAbsent(cell);
    for (const level of isAbsent(cell) ? [] : listOf(cell)) {
      const [price, size] = Array.isArray(level) ? level : priceAndSize(Object(level));
      this.prices.push(numberOf(price ?? {}));
      this.sizes.push(numberOf(size ?? {}));
    }
    this.starts[row + 1] = this.prices.length;
  }
}

/** By their names, or else the first two fields. A level that says it is deleted may give the size that it had. */
function priceAndSize(level: Record<string, unknown>): unknown[] {
  const keys = Object.keys(level);
  const price = keys.find((key) => /price|^(p|px|rate)$/i.test(key)) ?? keys[0];
  const others = keys.filter((key) => key !== price);
  if (others.some((key) => level[key] === "delete" || level[key] === "remove")) return [level[price], 0];
  return [level[price], level[others.find((key) => /size|qty|quant|amount|vol|^(q|s|sz|v)$/i.test(key)) ?? others[0]]];
}

const asJson = (python: string): string => python.replaceAll("'", '"').replaceAll("(", "[").replaceAll(")", "]");

/** A list or sizes keyed by price, perhaps spelt as JSON or Python do. Anything else is one unreadable level. */
function listOf(cell: unknown): readonly unknown[] {
  try {
    const list: unknown = typeof cell === "string" ? JSON.parse(asJson(cell)) : cell;
    return Array.isArray(list) ? list : typeof list === "object" && list ? Object.entries(list) : [null];
  } catch {
    return [null];
  }
}
