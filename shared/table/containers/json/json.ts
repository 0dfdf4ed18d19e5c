/** JSON files of any size: lines, a socket's capture, a list of rows or the answer that wraps one. */
import { peek, prepend } from "../../chunks.ts";
import type { ReadOptions } from "../../limits.ts";
import type { Batch, Container, LateRow, Source } from "../../source.ts";
import type { TimeColumn, TypedColumn } from "../../typed-columns.ts";
import type { FileUpload } from "../../upload.ts";
import { batchOf, SAMPLE_ROWS, textOf } from "../cells.ts";
import { tooLargeToHold } from "../held.ts";
import { eventsIn } from "./exchanges.ts";
import { FIX_LINE } from "./fix.ts";
import { linesOf, type Message, parsed, rowsOfDocuments, STAMPED_LINE } from "./messages.ts";
import { cellAt, isInOtherList, listOf, type Path, type Row, soleList } from "./paths.ts";
import { type Shape, shapeOf } from "./shape.ts";
import { jsonSource } from "./value-source.ts";
import { isObject, type JsonObject, jsonIn } from "./values.ts";

/** The text from which the columns are learnt. */
const OPENING_LENGTH = 3e6;
/** A first line that is longer is taken for a document. */
const FIRST_LINE_BYTES = 2 ** 20;
/** Parsed JSON takes up to twenty times the size of its text. */
const PARSED_BYTES = 20;
/** Of a message that is held, beside its text. */
const MESSAGE_BYTES = 100;

const REMARKS = /^(?:(?:\/\/|#|```).*\r?\n)+/;

const decoder = new TextDecoder();
const startsAsJson = (text: string): boolean => /^\s*(\[\s*([[\]{]|\d+,\s*[[{])|\{\s*["}])/.test(text);
const lengthOf = (messages: readonly Message[]): number => messages.reduce((sum, { text }) => sum + text.length, 0);

/** Of a file's only line, which may otherwise be a table of columns or an answer that wraps its rows. */
function isMessage(value: unknown, text: string): boolean {
  if (eventsIn(value).length > 0) return true;
  if (!isObject(value) || Object.values(value).every((field) => typeof field === "object")) return false;
  return "bids" in value || "hd" in value || !text.includes("[");
}

function hasMessageOnFirstLine(opening: string): boolean {
  const end = `${opening}\n`.indexOf("\n");
  const first = jsonIn(opening.slice(0, end));
  return first !== undefined && (end < opening.length || isMessage(first, opening));
}

/** Runs of messages, each with the memory reserved in which it can be parsed. */
async function* messagesOf({ name, chunks }: FileUpload, options: ReadOptions): AsyncGenerator<Message[]> {
  const { head, rest } = await peek(chunks, FIRST_LINE_BYTES);
  const opening = decoder.decode(head.subarray(0, FIRST_LINE_BYTES)).trim();
  const isStamped = !startsAsJson(opening);
  const bytes = prepend(head, rest);
  const isLines = isStamped || hasMessageOnFirstLine(opening) || (options.columnsBefore?.length && jsonIn(opening));
  let longest = 0;
  for await (const run of isLines ? linesOf(bytes, name, isStamped, options) : rowsOfDocuments(bytes, name, options)) {
    const length = lengthOf(run);
    if (length > longest) await options.reserve(PARSED_BYTES * (length - longest));
    longest = Math.max(longest, length);
    if (run.length > 0) yield run;
  }
}

function firstRows(opening: readonly Message[], shape: Shape, list: Path | undefined, count: number): Row[] {
  const rowsOf = shape.reader(list);
  let rows: Row[] = [];
  for (let at = 0; at < opening.length && rows.length < count; at++) rows = rows.concat(rowsOf(opening[at]));
  return rows.slice(0, count);
}

function isNewestFirst(rows: readonly Row[], path: Path, times: TimeColumn): boolean {
  times.begin(rows.length);
  for (const [at, row] of rows.entries()) times.set(at, cellAt(row, path));
  const { seconds, nanos, kinds } = times;
  const timed = [...rows.keys()].filter((at) => kinds[at] > 0);
  const steps = timed.slice(1).map((at, k) => seconds[at] - seconds[timed[k]] || nanos[at] - nanos[timed[k]]);
  // An answer that is sorted by one clock is a little out of order by another.
  const [falls, rises] = [-1, 1].map((sign) => steps.filter((step) => Math.sign(step) === sign).length);
  return falls > 3 * rises;
}

async function* reversed(
  runs: AsyncIterable<Message[]>,
  file: string,
  options: ReadOptions,
): AsyncGenerator<Message[]> {
  const held: { run: Message[]; release: () => void }[] = [];
  let size = 0;
  for await (const run of runs) {
    const bytes = lengthOf(run) + MESSAGE_BYTES * run.length;
    size += bytes;
    if (size > options.limits.heldBytes)
      throw tooLargeToHold(file, "JSON, newest first,", "Ask for it oldest first.", options);
    held.push({ run, release: await options.reserve(bytes) });
  }
  for (let last = held.pop(); last; last = held.pop()) {
    yield last.run;
    last.release();
  }
}

const areTimes = (labels: unknown): labels is unknown[] =>
  Array.isArray(labels) &&
  labels.length > 0 &&
  labels.every((label) => /^\d{10}|^\d{4}-\d\d-\d\dT/.test(textOf(label)));
/** An index has no name, as in pandas' CSV. */
const indexOf = (labels: unknown): JsonObject => (areTimes(labels) ? { "": labels } : {});

/**
 * pandas writes each column as an object by row label, with orient="index" each row as one, or with orient="split"
 * the names apart from the rows.
 */
function asColumns(table: unknown): unknown {
  if (!isObject(table)) return table;
  const { columns, index, data } = table;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray))
    return {
      ...indexOf(index),
      ...Object.fromEntries(columns.map((name, j) => [textOf(name), data.map((row) => row[j])])),
    };
  if (areTimes(Object.keys(table)) && Object.values(table).every(isObject))
    return Object.entries(table).map(([time, row]) => ({ "": time, ...(row as JsonObject) }));
  const labels = Object.values(table).map((column) => isObject(column) && Object.keys(column).join());
  if (!labels.every((own) => own && own === labels[0] && /^\d/.test(own))) return table;
  const cells = Object.entries(table).map(([name, column]) => [name, Object.values(column as JsonObject)]);
  return { ...indexOf(String(labels[0]).split(",")), ...Object.fromEntries(cells) };
}

async function open(upload: FileUpload, options: ReadOptions): Promise<Source> {
  const { name } = upload;
  const rest = messagesOf(upload, options);
  const openingRuns: Message[][] = [];
  let length = 0;
  while (length < OPENING_LENGTH) {
    const { done, value: run } = await rest.next();
    if (done) break;
    await options.reserve(lengthOf(run) + MESSAGE_BYTES * run.length);
    openingRuns.push(run);
    length += lengthOf(run) + 10 * run.length;
  }
  const opening = openingRuns.flat();
  if (opening.length === 1 && opening[0].isWhole)
    return jsonSource({ name, json: asColumns(parsed(opening[0], name)) }, options);
  const { columnsBefore = [], columnsLater = [] } = options;
  const shape = shapeOf(opening, [...columnsBefore, ...(length < OPENING_LENGTH ? [] : columnsLater)], name, options);
  const { header, paths, typeOf } = shape;

  async function* inOrder(): AsyncGenerator<Message[]> {
    yield* openingRuns;
    yield* rest;
  }

  async function* batches(columns: readonly TypedColumn[]): AsyncGenerator<Batch> {
    const wanted = columns.map(({ index }) => paths[index]);
    const list = soleList(wanted, name);
    const time = columns.find((column) => column.type === "time");
    const isReversed =
      time && isNewestFirst(firstRows(opening, shape, list, 10 * SAMPLE_ROWS), paths[time.index], time);
    // Among a feed's messages are heartbeats and other kinds, which have none of the values that are wanted.
    const valued = columns.filter(({ type }) => type !== "time" && type !== "label");
    const telling = valued.length > 0 ? valued : columns;
    const isRow = (row: Row): boolean => !time || telling.some(({ index }) => cellAt(row, paths[index]) !== undefined);
    const late: LateRow[] = [];
    const rowsOf = shape.reader(list, time && late);
    for await (const run of isReversed ? reversed(inOrder(), name, options) : inOrder()) {
      const [rows, lines]: [Row[], number[]] = [[], []];
      for (const message of run) {
        for (const row of rowsOf(message)) if (isRow(row)) lines[rows.push(row) - 1] = message.line;
      }
      if (isReversed) for (const each of [rows, lines]) each.reverse();
      const cell = (row: number, column: number): unknown => cellAt(rows[row], paths[column]);
      if (rows.length + late.length === 0) continue;
      const line = (row: number): number => lines[row];
      yield batchOf({ rows: rows.length, bytes: lengthOf(run), line, cell, lateRows: late.splice(0) }, columns);
    }
  }

  const list = paths.map(listOf).find(Boolean);
  const sample = firstRows(opening, shape, list, SAMPLE_ROWS).map((row) =>
    paths.map((path) => (isInOtherList(path, list) ? "" : textOf(cellAt(row, path)))),
  );
  return { name, header, width: header.length, sample, isOpenEnded: true, typeOf, batches };
}

export const json: Container = {
  name: "JSON",
  recognises(head) {
    const text = decoder.decode(head);
    return startsAsJson(text.replace(REMARKS, "")) || STAMPED_LINE.test(text) || FIX_LINE.test(text);
  },
  open,
  async headerOf({ chunks }) {
    const opening = decoder.decode((await peek(chunks, FIRST_LINE_BYTES)).head).trim();
    return !startsAsJson(opening) || hasMessageOnFirstLine(opening) ? { start: 0, end: 0 } : undefined;
  },
};
