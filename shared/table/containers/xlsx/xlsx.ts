/**
 * The first visible sheet of an Excel workbook (ECMA-376). It is streamed as CSV to the reader of CSV, which knows of
 * titles, totals and empty rows. The zip is held, since a sheet may come before the strings that it refers to.
 */
import { LimitError } from "../../../errors.ts";
import { membersOf } from "../../decompress.ts";
import type { ReadOptions } from "../../limits.ts";
import type { Container, Source } from "../../source.ts";
import type { FileUpload } from "../../upload.ts";
import { isWorkbook } from "../../zip-members.ts";
import { csv } from "../csv.ts";
import { HeldFile } from "../held.ts";
import { RichText, unescaped, Workbook } from "./workbook.ts";
import { type Attributes, damaged, type Handlers, parsing } from "./xml.ts";

const [MOST_ROWS, MOST_COLUMNS] = [2 ** 20, 2 ** 14];

/** Libraries write formulas that only a spreadsheet works out. Taken for blank, they would empty a side or drop a row. */
const UNCALCULATED = "a formula with no saved value";

const columnOf = (address: string): number =>
  [...(/^[A-Z]*/.exec(address) as string[])[0]].reduce((column, letter) => 26 * column + letter.charCodeAt(0) - 64, 0) -
  1;

const quoted = (text: string): string =>
  /^[\w.:+ -]*$/.test(text) ? text : `"${text.replaceAll('"', '""').replace(/[\r\n]+/g, " ")}"`;

/** A line for each row, so that a message's line is the sheet's row. */
async function* asCsv(sheet: FileUpload, book: Workbook, options: ReadOptions): AsyncGenerator<Uint8Array> {
  const rows: { cells: string[]; gap: number }[] = [];
  const inline = new RichText();
  let [row, width, cells, cell, value]: [number, number, string[], Attributes, string] = [0, 0, [], {}, ""];
  let [column, gap, hasFormula] = [0, 0, false];

  function spelt({ t: type = "n", s: style = "0" }: Attributes): string {
    if (type === "s" && value !== "" && !(Number(value) in book.strings)) throw damaged(sheet.name);
    if (type === "s") return value && book.strings[Number(value)];
    if (type === "str") return unescaped(value);
    if (type === "inlineStr") return inline.take();
    if (value === "") return hasFormula ? UNCALCULATED : "";
    if (type === "b") return value === "1" ? "TRUE" : "FALSE";
    return type !== "n" ? value : book.spell(Number(value), Number(style));
  }

  const handlers: Handlers = {
    open(tag, attributes) {
      if (tag === "row") {
        const number = Number(attributes.r ?? row + 1);
        if (!(Number.isInteger(number) && number > row && number <= MOST_ROWS)) throw damaged(sheet.name);
        [gap, row, cells, column] = [number - row - 1, number, [], -1];
      } else if (tag === "c") {
        [cell, value, column] = [attributes, "", attributes.r ? columnOf(attributes.r) : column + 1];
        hasFormula = false;
        if (!(column >= 0 && column < MOST_COLUMNS)) throw damaged(sheet.name);
      } else if (tag === "f") hasFormula = true;
    },
    close(tag, text) {
      inline.close(tag, text);
      if (tag === "v") value = text;
      else if (tag === "row") rows.push({ cells, gap });
      else if (tag === "c") {
        const written = spelt(cell);
        if (written !== "") cells[column] = quoted(written);
      }
    },
  };
  const encoder = new TextEncoder();
  let size = 0;
  for await (const _ of parsing(sheet, handlers, options)) {
    width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), width);
    let piece = "";
    for (const { cells, gap } of rows.splice(0)) {
      cells.length = width;
      piece += `${"\n".repeat(gap)}${cells.join(",")}\n`;
      if (piece.length < 2 ** 16) continue;
      size += piece.length;
      if (size > options.limits.textBytes)
        throw new LimitError("size", `The sheet in ${sheet.name} is too large. Send fewer columns.`, {
          file: sheet.name,
        });
      yield encoder.encode(piece);
      piece = "";
    }
    yield encoder.encode(piece);
  }
}

async function open(upload: FileUpload, options: ReadOptions): Promise<Source> {
  const file = await HeldFile.of(upload, "a workbook", "Save the sheet as CSV.", options);
  async function* bytes(): AsyncGenerator<Uint8Array> {
    yield* file.pieces();
  }
  const members = (): AsyncIterable<FileUpload> => membersOf({ name: upload.name, chunks: bytes() }, options.limits);
  const book = new Workbook();
  let reserved = 0;
  for await (const member of members()) {
    if (!/^xl\/(workbook|styles|sharedStrings\d*|_rels\/workbook)\.xml(\.rels)?$/i.test(member.filename ?? ""))
      continue;
    for await (const _ of parsing(member, book, options)) {
      await options.reserve(book.bytes - reserved);
      reserved = book.bytes;
    }
  }
  async function* sheet(): AsyncGenerator<Uint8Array> {
    for await (const member of members()) {
      if (member.filename?.toLowerCase() !== book.sheetPath) continue;
      yield* asCsv(member, book, options);
      return file.release();
    }
    throw damaged(upload.name);
  }
  return csv.open({ ...upload, chunks: sheet() }, options);
}

export const xlsx: Container = { name: "xlsx", recognises: isWorkbook, open };
