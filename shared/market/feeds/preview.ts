/** How a feed would be read, from its beginning. The reader itself is run, so that the two cannot differ. */
import { InputError, LimitError } from "../../errors.ts";
import { borrowing } from "../../memory.ts";
import { significant } from "../../numerics/rounding.ts";
import { beginningOf, lineEnds } from "../../table/beginning.ts";
import { filesOf } from "../../table/decompress.ts";
import type { Source } from "../../table/source.ts";
import { LabelColumn } from "../../table/typed-columns.ts";
import type { JsonUpload, Upload, Uploads } from "../../table/upload.ts";
import type { Levels } from "../book/ladder.ts";
import { Clock } from "../clock.ts";
import { replayTape, type TapeContext } from "../driver.ts";
import { measureOf } from "../measures.ts";
import type { Replay } from "../replay.ts";
import type { Tape, TapeInfo } from "../tape/tape.ts";
import { Header } from "./header.ts";
import { type FeedContext, Intake } from "./intake.ts";
import { type FeedOptions, type Role, roles } from "./options.ts";
import { readTape } from "./read.ts";
import { Choice, noRows } from "./selection.ts";

const BEGINNING_BYTES = 1e6;
const SHOWN_ROWS = 20;
const MOST_LABELS = 100;

export interface PreviewContext extends FeedContext {
  readonly limits: FeedContext["limits"] & TapeContext["limits"];
}

export interface Question {
  readonly detail: string;
  readonly field?: string;
  readonly line?: number;
  readonly choices?: string[];
}

export interface PreviewRow {
  readonly time: string;
  readonly timeOfDay: string;
  readonly bid?: number;
  readonly ask?: number;
  readonly bidSize?: number;
  readonly askSize?: number;
  readonly value?: number;
}

interface Survey {
  readonly header?: readonly string[];
  readonly cells: Source["sample"];
  readonly columns: Partial<Record<Role, string>>;
  readonly symbols: string[];
  readonly venues: string[];
}

export interface Preview extends Survey {
  readonly info?: TapeInfo;
  readonly rows: PreviewRow[];
  readonly questions: Question[];
}

type Held = JsonUpload | { readonly name: string; readonly filename?: string; pieces: Uint8Array[] };

const isLobster = ({ name }: Held): boolean => name === "messages" || name === "orderbook";

async function hold(uploads: Uploads, { limits, reserve }: PreviewContext): Promise<Held[]> {
  const held: Held[] = [];
  for await (const upload of uploads) {
    if ("json" in upload) held.push(upload);
    else {
      try {
        for await (const file of filesOf(upload, limits.tables, reserve)) {
          const { filename = "" } = file;
          const half = filename === (upload.filename ?? "") ? undefined : /message|orderbook/i.exec(filename)?.[0];
          const name = half ? half.toLowerCase().replace("message", "messages") : upload.name;
          const pieces = await beginningOf(file, BEGINNING_BYTES, { limits: limits.tables, reserve });
          held.push({ name, filename, pieces });
          if (!half || held.length > 2) break;
        }
      } catch (error) {
        // A zip that was cut off has no end.
        if (!(error instanceof InputError) || held.length === 0) throw error;
      }
    }
  }
  // LOBSTER's files pair up row by row.
  const pair = held.filter((file) => "pieces" in file).filter(isLobster);
  const ends = pair.map(({ pieces }) => lineEnds(pieces[0]));
  const lines = Math.min(...ends.map(({ length }) => length));
  for (const [at, file] of pair.entries()) file.pieces = [file.pieces[0].subarray(0, ends[at][lines - 1])];
  return held;
}

function replayed(file: Held): Upload {
  if ("json" in file) return file;
  async function* chunks(pieces: readonly Uint8Array[]): AsyncGenerator<Uint8Array> {
    for (const piece of pieces) yield piece.slice();
  }
  return { name: file.name, filename: file.filename, chunks: chunks(file.pieces) };
}

async function surveyOf(
  file: Held,
  options: FeedOptions,
  context: FeedContext,
  survey: Partial<Survey>,
): Promise<void> {
  for await (const source of new Intake(context).open(replayed(file))) {
    Object.assign(survey, { header: source.header, cells: source.sample.slice(0, SHOWN_ROWS) });
    if (isLobster(file)) return;
    const header = new Header(source, options);
    const [symbols, venues] = (["symbol", "venue"] as const).map((role) => {
      const column = header.columnOf(role);
      return column === undefined ? undefined : new LabelColumn(column);
    });
    for (const role of roles) header.optional(role);
    Object.assign(survey, { columns: header.used });
    if (!symbols && !venues) return;
    for await (const _ of source.batches([symbols ?? [], venues ?? []].flat()));
    const listed = (column?: LabelColumn): string[] => column?.labels.slice(1, 1 + MOST_LABELS).sort() ?? [];
    Object.assign(survey, { symbols: listed(symbols), venues: listed(venues) });
  }
}

async function firstRows(tape: Tape, context: TapeContext): Promise<PreviewRow[]> {
  const { info } = tape;
  const clock = new Clock(info);
  const rows: PreviewRow[] = [];
  const priceOf = (side: Levels): number | undefined =>
    side.count > 0 ? significant(side.at(0).price * info.tick, 12) : undefined;
  const sizeOf = (side: Levels): number | undefined =>
    side.count > 0 && info.details.includes("sizes") ? side.at(0).size : undefined;
  const settled = ({ time, bids, asks, value }: Replay): void => {
    if (rows.length === SHOWN_ROWS || time < info.first) return;
    const book = { bid: priceOf(bids), ask: priceOf(asks), bidSize: sizeOf(bids), askSize: sizeOf(asks) };
    rows.push({
      time: clock.stamp(time),
      timeOfDay: clock.timeOfDay(time),
      ...(info.content === "series" ? { value } : book),
    });
  };
  await replayTape(tape, { settled }, context, { afterBlock: () => rows.length < SHOWN_ROWS });
  return rows;
}

/** Where the reader would have the caller choose, the first choice is read, so that there is something to show. */
export async function previewFeed(uploads: Uploads, options: FeedOptions, context: PreviewContext): Promise<Preview> {
  const files = await hold(uploads, context);
  const survey: Survey = { cells: [], columns: {}, symbols: [], venues: [] };
  const questions: Question[] = [];
  const asking = async <T>(read: (context: PreviewContext) => Promise<T>): Promise<T | undefined> => {
    try {
      return await borrowing(context.reserve, (reserve) => read({ limits: context.limits, reserve }));
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof LimitError || files.length === 0) throw error;
      const { message, place } = error;
      const isAllSnapshot = survey.cells.length > 0 && message === noRows(place.file ?? "").message;
      const detail = isAllSnapshot ? "The beginning holds only the opening snapshot. Send more of the file." : message;
      const choices = error instanceof Choice ? error.choices : undefined;
      if (detail !== questions.at(-1)?.detail)
        questions.push({ detail, field: place.field, line: place.line, choices });
      return undefined;
    }
  };

  const book = files.find(({ name }) => name !== "trades" && name !== "snapshots");
  if (book) await asking((lent) => surveyOf(book, options, lent, survey));
  for (let chosen = options; ; ) {
    const read = await asking(async (lent) => {
      const tape = await readTape(files.map(replayed), chosen, lent);
      return { info: tape.info, rows: await firstRows(tape, lent) };
    });
    if (read) {
      await asking(async () => measureOf(read.info, { levels: 1, cash: 1 }));
      return { ...survey, ...read, columns: read.info.columns ?? survey.columns, questions };
    }
    const { field = "", choices = [] } = questions.at(-1) ?? {};
    if (!choices[0] || chosen[field as keyof FeedOptions] !== undefined) return { ...survey, rows: [], questions };
    chosen = { ...chosen, [field]: choices[0] };
  }
}
