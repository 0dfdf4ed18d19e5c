/** Any posted table as a `Table`. */
import { InputError } from "../errors.ts";
import { ColumnBuilder } from "./column-builder.ts";
import { PostedTable, shortened } from "./columns.ts";
import { openSource } from "./containers/list.ts";
import { decompressed } from "./decompress.ts";
import { checkCells, type ReadOptions } from "./limits.ts";
import { isLongInteger, isMissing, parseCell } from "./numerals.ts";
import { type Batch, type Heading, placeIn } from "./source.ts";
import type { Table } from "./table.ts";
import { LabelColumn, NumberColumn, UNREADABLE } from "./typed-columns.ts";
import type { Upload } from "./upload.ts";

interface KeptColumn {
  readonly name: string;
  /** Labels where the first rows show words, so that a code such as 007 beside them keeps its spelling. */
  readonly cells: NumberColumn | LabelColumn;
  /** The file gives no type, so its text decides. */
  readonly isGuessed: boolean;
  readonly builder: ColumnBuilder;
}

/** A number of this size may be a timestamp or an id that a double would round, or a cell that is no number. */
const DOUBTFUL = 1e15;

function cellsOf({ sample, decimalComma }: Heading, index: number, type?: string): KeptColumn["cells"] {
  const isWord = (cells: readonly string[]): boolean => parseCell(cells[index] ?? "", decimalComma) === undefined;
  const isWords = type ? type === "text" : 2 * sample.filter(isWord).length > sample.length;
  return isWords ? new LabelColumn(index) : new NumberColumn(index);
}

/** A column with no name, such as the index that pandas and R write, is left out. */
function keptColumns(source: Heading, keep: ReadOptions["keep"]): KeptColumn[] {
  const { name: file, header } = source;
  if (!header) {
    const remedy = "Add a first line that names the columns, with the same separator as the rows.";
    throw new InputError(`The file ${file} has no header. ${remedy}`, { file, line: 1 });
  }
  const kept = [...header.entries()].filter(([, name]) => name !== "" && (keep?.(name) ?? true));
  return kept.map(([index, name]) => {
    if (header.indexOf(name) < index) {
      const fault = `Two columns of ${file} are named "${shortened(name)}". Rename one.`;
      throw new InputError(fault, { file, column: name });
    }
    const type = source.typeOf?.(index);
    if (type === "list") {
      const fault = `A cell of "${shortened(name)}" is an array or an object.`;
      throw new InputError(`${fault} A cell is a number, a string, true, false or null.`, {
        field: file,
        column: name,
      });
    }
    return { name, cells: cellsOf(source, index, type), isGuessed: type === undefined, builder: new ColumnBuilder() };
  });
}

function checkedText(text: string, source: Heading, batch: Batch, row: number, column: number): string {
  if (!text.includes("\uFFFD")) return text;
  const fault = `Line ${batch.line(row)} holds text that is not UTF-8. Save the file as CSV in UTF-8.`;
  throw new InputError(fault, placeIn(source, batch, row, column));
}

function addCells(source: Heading, batch: Batch, { cells, isGuessed, builder }: KeptColumn): void {
  const { rows } = batch;
  if (cells.type === "label") {
    const known: number[] = [];
    for (let row = 0; row < rows; row++) {
      const code = cells.codes[row];
      const text = cells.labels[code];
      if (known[code] !== undefined) builder.addCode(known[code]);
      else if (code === 0 || (isGuessed && isMissing(text))) builder.addNumber(Number.NaN);
      else known[code] = builder.addText(checkedText(text, source, batch, row, cells.index));
    }
    return;
  }
  const { values } = cells;
  let added = 0;
  for (let row = 0; isGuessed && row < rows; row++) {
    if (!(Math.abs(values[row]) >= DOUBTFUL)) continue;
    const text = batch.text(row, cells.index);
    const isNumber = values[row] !== UNREADABLE || Number(text) === UNREADABLE;
    if (isNumber && !isLongInteger(text)) continue;
    builder.addNumbers(values.subarray(added, row));
    builder.addText(checkedText(text, source, batch, row, cells.index));
    added = row + 1;
  }
  builder.addNumbers(values.subarray(added, rows));
}

/** Which line each row is on, noted only where that jumps. */
class LineIndex {
  rowCount = 0;
  readonly jumps: number[] = [];
  #expected = 0;

  add(batch: Batch): void {
    for (let row = 0; row < batch.rows; row++) {
      const line = batch.line(row);
      if (line !== this.#expected) this.jumps.push(this.rowCount, line);
      this.#expected = line + 1;
      this.rowCount++;
    }
  }

  lineOf(row: number): number {
    const at = this.jumps.findLastIndex((value, index) => index % 2 === 0 && value <= row);
    return this.jumps[at + 1] + row - this.jumps[at];
  }
}

const isTotals = (text: string): boolean => /^(grand )?totals?:?$/i.test(text);

/** Finds the first row that begins with the word "total". */
class Totals {
  line?: number;
  readonly #first: NumberColumn | LabelColumn;

  /** The first column is read for this even if it is not kept. */
  constructor(first: NumberColumn | LabelColumn) {
    this.#first = first;
  }

  look(batch: Batch): void {
    const first = this.#first;
    const known: boolean[] = [];
    for (let row = 0; this.line === undefined && row < batch.rows; row++) {
      if (first.type === "label") known[first.codes[row]] ??= isTotals(first.labels[first.codes[row]]);
      const found =
        first.type === "label"
          ? known[first.codes[row]]
          : first.values[row] === UNREADABLE && isTotals(batch.text(row, 0));
      if (found) this.line = batch.line(row);
    }
  }
}

function checkRows(lines: LineIndex, totals: Totals, file: string): void {
  if (lines.rowCount === 0) throw new InputError(`The file ${file} has a header but no rows.`, { file });
  const line = lines.lineOf(lines.rowCount - 1);
  if (line !== totals.line) return;
  const fault = `Line ${line} is a row of totals, which would pass for an observation.`;
  throw new InputError(`${fault} Remove it.`, { file, line });
}

export async function readTable(upload: Upload, options: ReadOptions): Promise<Table> {
  const { limits, reserve, keep } = options;
  const { name } = upload;
  const source = await openSource(
    "json" in upload ? upload : { ...upload, chunks: decompressed(upload, limits, reserve) },
    options,
  );
  const columns = keptColumns(source, keep);
  const asked = columns.map(({ cells }) => cells);
  if (asked[0]?.index !== 0) asked.unshift(cellsOf(source, 0, source.typeOf?.(0)));
  const [lines, totals] = [new LineIndex(), new Totals(asked[0])];
  let reserved = 0;
  try {
    for await (const batch of source.batches(asked)) {
      lines.add(batch);
      checkCells(lines.rowCount, columns.length, limits, name);
      for (const column of columns) addCells(source, batch, column);
      if (!source.typeOf) totals.look(batch);
      const bytes = columns.reduce((sum, { builder }) => sum + builder.bytes, 8 * lines.jumps.length);
      if (bytes > reserved) await reserve(bytes - reserved);
      reserved = bytes;
    }
    checkRows(lines, totals, name);
  } catch (error) {
    for (const { builder } of columns) builder.discard();
    throw error;
  }
  return new PostedTable(
    columns.map(({ name, builder }) => [name, builder.finish()]),
    source.header?.filter(Boolean) ?? [],
    source.typeOf
      ? () => ({ field: name })
      : (row) => ({ file: name, ...(row !== undefined && { line: lines.lineOf(row) }) }),
  );
}
