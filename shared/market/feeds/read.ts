/** Uploads in any market format, read once as they stream into a tape. */
import { InputError } from "../../errors.ts";
import type { Upload, Uploads } from "../../table/upload.ts";
import type { MemoryTape, TapeInfo } from "../tape/tape.ts";
import { FEW_ROWS, isWhole, likelyTick, refineTick } from "../tape/tick.ts";
import { TapeWriter } from "../tape/writer.ts";
import type { Carry } from "./carry.ts";
import { Cells } from "./cells.ts";
import { type DayOptions, TradingDay } from "./day.ts";
import type { Mixture, Outcome, ReadPlan } from "./feed.ts";
import { Header } from "./header.ts";
import { type FeedContext, Intake, type MarketFile } from "./intake.ts";
import { noTradeInTime, withTrades } from "./interleave.ts";
import { checkLateRow, occasionalColumns } from "./late-fields.ts";
import { LevelTape } from "./level-tape.ts";
import { readSnapshots } from "./level-updates.ts";
import { feedOf } from "./list.ts";
import { LobsterPair, lobsterHalf } from "./lobster.ts";
import { noSnapshot } from "./opening-book.ts";
import { type ColumnMap, type FeedOptions, isAllVenues } from "./options.ts";
import { headerlessOptions } from "./positions.ts";
import { Selection } from "./selection.ts";
import { Subscriptions } from "./subscriptions.ts";
import { readTrades, TradeRows } from "./trades.ts";

/** What the first rows of a day told of its columns holds for its later parts, whose own may tell less. */
function earlierColumns({ header }: MarketFile, before?: TapeInfo): ColumnMap {
  const isKept = ([role, name]: [string, string]): boolean =>
    /^(time|date|symbol|action|side|(bid|ask)(Size)?)$/.test(role) &&
    (!header || header.filter((other) => other === name).length === 1);
  return Object.fromEntries(Object.entries(before?.columns ?? {}).filter(isKept));
}

/** `pooled` takes the rows of every symbol and venue, as an index's feed needs. */
async function readByHeader(source: MarketFile, plan: ReadPlan, pooled = false): Promise<Outcome> {
  const { intake, writer, before, carry } = plan;
  const options = source.header ? plan.options : headerlessOptions(source.filename, plan.options);
  const header = new Header(source, { ...options, columns: { ...earlierColumns(source, before), ...options.columns } });
  const cells = new Cells(source);
  const { format, open } = feedOf(header, options, before);
  const times = { ...header.timeColumns(options, before), decimalComma: source.decimalComma };
  const reading = { ...plan, options, source, header, cells, format, isPooled: pooled };
  const feed = open(reading);
  if (isAllVenues(options) && header.plays("venue") && !carry.venues) throw unconsolidated(source.name);
  const subscriptions = Subscriptions.of(reading);
  let isRead: readonly boolean[] = [];
  const amongRead = (isOfKind?: Mixture["isBook"]): typeof isOfKind =>
    isOfKind && subscriptions ? (row) => isRead[row] && isOfKind(row) : isOfKind;
  const [isBook, isTrade] = [feed.mixture?.isBook, feed.mixture?.isTrade].map(amongRead);
  const trades = isTrade && !pooled && header.plays("price", "size") ? new TradeRows(reading, isTrade) : undefined;
  const day = new TradingDay(cells, times, options, feed.traits, before);
  const selection = new Selection(cells, day, options, pooled ? undefined : header, before);
  await intake.read(cells, writer, ({ rows, lateRows = [] }) => {
    for (const row of lateRows) checkLateRow(row, reading);
    isRead = subscriptions?.sift(rows) ?? isRead;
    feed.read(selection.keep(rows, isBook));
    trades?.read(rows);
  });
  const { name: file } = source;
  const emptiness = (): InputError => selection.emptiness(file);
  const timing = selection.finish(file);
  trades?.finish();
  const described = feed.describe();
  const mayGainColumns = plan.isPart && (source.isOpenEnded || plan.options.isEndless);
  const mayTrade = Boolean(trades || (mayGainColumns && described.content === "levels"));
  return { file, format, timing, emptiness, mayTrade, columns: header.used, ...described };
}

const unconsolidated = (file: string): InputError =>
  new InputError("Only a table of each venue's bid and ask can be consolidated. Choose one venue.", {
    file,
    field: "venue",
  });

/** The files that go beside a book's own. */
const companions: Record<string, (source: MarketFile, plan: ReadPlan) => Promise<void>> = {
  trades: readTrades,
  snapshots: readSnapshots,
};

export const isInLobstersZip = ({ isZipped, header, filename }: MarketFile): boolean =>
  isZipped && !header && /message|orderbook/i.test(filename);

const isLobsters = (source: MarketFile): boolean =>
  source.name === "messages" || source.name === "orderbook" || isInLobstersZip(source);

/** The part of a call in which a zip's member, sent on its own, is read as it is within the zip. */
export const partOfMember = (source: MarketFile): string =>
  (!Object.hasOwn(companions, source.name) && isLobsters(source) && lobsterHalf(source)) || source.name;

/** Undefined if only companions were sent. */
async function readUploads(uploads: Uploads, plan: ReadPlan): Promise<Outcome | undefined> {
  const pair = new LobsterPair(plan);
  let outcome: Outcome | undefined;
  let firstName: string | undefined;
  let hasCompanion = false;
  const known = {
    columnsBefore: Object.values(plan.before?.columns ?? {}),
    columnsLater: occasionalColumns(plan.options),
  };
  for await (const upload of uploads) {
    const { name } = upload;
    for await (const source of plan.intake.open(upload, known)) {
      if (name === "snapshots" && firstName)
        throw new InputError("The snapshots came after the updates. Send them first.", { file: name });
      if (Object.hasOwn(companions, name)) {
        hasCompanion = true;
        await companions[name](source, plan);
        continue;
      }
      const isLobster = isLobsters(source);
      if (outcome || (firstName && !isLobster)) {
        const files =
          firstName === name ? `The zip in ${name} holds several tables` : `Both ${firstName} and ${name} were sent`;
        throw new InputError(`${files}, and a call reads one feed. Send LOBSTER's pair, or one other file.`, {
          file: name,
        });
      }
      firstName ??= name;
      if (isLobster) await pair.read(source);
      else outcome = await readByHeader(source, plan);
    }
  }
  if (firstName) return outcome ?? pair.outcome();
  if (hasCompanion) return undefined;
  throw new InputError(
    "No market data was sent. Send LOBSTER's messages and orderbook, or one of orders, quotes and data.",
    { file: "messages", remedy: "lobster-pair" },
  );
}

/** The tick that was given, if the prices keep to it, and otherwise their own grid. */
function tickOf(
  { grid: own, priceScale = 1, file }: Pick<Outcome, "grid" | "priceScale" | "file">,
  { options: { tick }, before }: ReadPlan,
): number {
  if (own === 0 && before?.rows) return before.tick;
  const grid = tick === undefined && before?.rows ? refineTick(own, before.tick) : own;
  if (tick === undefined || grid === 0) return tick ?? (grid || 1);
  // A tick in the file's own unit, such as LOBSTER's 100, is understood too.
  const inFileUnits = Number.isInteger(tick) && grid < (10 * tick) / priceScale ? [tick / priceScale] : [];
  const fitting = [tick, ...inFileUnits].find((step) => isWhole(grid / step));
  if (fitting !== undefined) return fitting;
  const fault = `The prices move in steps of ${grid}, so they are not whole ticks of ${tick}.`;
  throw new InputError(`${fault} Give tick in currency, or leave it out.`, { file, field: "tick" });
}

function finish(outcome: Outcome, plan: ReadPlan): MemoryTape {
  const { file, timing, emptiness, grid, mayTrade = false, ...described } = outcome;
  const { writer, before } = plan;
  if (before && (before.format !== described.format || before.levels !== described.levels)) {
    const kind = ({ format, levels }: Pick<TapeInfo, "format" | "levels">): string =>
      levels ? `${format} of depth ${levels}` : format;
    throw new InputError(
      `This part is ${kind(described)}, and the earlier ones are ${kind(before)}. Send parts of one file.`,
      { file },
    );
  }
  const rows = (before?.rows ?? 0) + writer.messages.rows;
  const decades = plan.isPart && !plan.options.isEndless ? writer.books.grid.decades : undefined;
  const tape = writer.finish({ ...described, ...timing, rows, decades, tick: tickOf(outcome, plan) });
  return withTrades(tape, plan.carry, mayTrade);
}

/** What only a whole day can show. */
function asWholeDay(tape: MemoryTape, file: string, { options, carry }: ReadPlan): MemoryTape {
  const { info } = tape;
  if (info.awaitsSnapshot) throw noSnapshot(file);
  if (carry.trades?.isApart && carry.trades.placed === 0) throw noTradeInTime();
  const isSparse = options.tick === undefined && info.rows - (info.trades ?? 0) < FEW_ROWS;
  return isSparse ? { ...tape, info: { ...info, tick: likelyTick(info.tick) } } : tape;
}

function finishDay(outcome: Outcome, plan: ReadPlan): MemoryTape {
  if (Number.isNaN(outcome.timing.first)) throw outcome.emptiness();
  return asWholeDay(finish(outcome, plan), outcome.file, plan);
}

/** A day's tape. A file not named `messages` or `orderbook` is known by its header. */
export async function readTape(uploads: Uploads, options: FeedOptions, context: FeedContext): Promise<MemoryTape> {
  const plan = { intake: new Intake(context), writer: new TapeWriter(), options, carry: {} as Carry };
  const outcome = await readUploads(uploads, plan);
  if (!outcome) throw new InputError("Trades and snapshots go beside quotes. Send those too.", { file: "quotes" });
  return finishDay(outcome, plan);
}

/**
 * The next part of a day, given the info of the parts before it. The result has this part's blocks, and the info of
 * the whole day so far; it is undefined while no row has been kept. Its `first` is NaN while the only rows kept
 * are those that build the opening book. `carry` is what the last part left, and is brought up to date for the next.
 */
export async function readPart(
  uploads: Uploads,
  options: DayOptions,
  context: FeedContext,
  before?: TapeInfo,
  carry: Carry = {},
): Promise<MemoryTape | undefined> {
  const plan = { intake: new Intake(context), writer: new TapeWriter(), options, before, carry, isPart: true };
  plan.writer.books.grid.resume(before?.decades);
  const outcome = await readUploads(uploads, plan);
  if (!outcome && before) throw new InputError("Trades and snapshots go in the first parts, before any quotes.");
  if (!outcome) return undefined;
  return before || plan.writer.messages.rows > 0 || carry.levels?.isPending ? finish(outcome, plan) : undefined;
}

/** The rows that a day's last part held back for a next one, and the info of the finished day. */
export function readEnding(options: FeedOptions, context: FeedContext, before: TapeInfo, carry: Carry): MemoryTape {
  const [file, writer] = ["quotes", new TapeWriter()];
  const plan = { intake: new Intake(context), writer, options, before, carry };
  writer.books.grid.resume(before.decades);
  const counts = carry.levels && new LevelTape({ ...plan, source: { name: file } }).finish();
  const tape = writer.finish({
    ...before,
    decades: undefined,
    ...(counts && { awaitsSnapshot: undefined, ...counts }),
    details: before.details.filter((detail) => detail !== "executions" || !before.trades),
    rows: before.rows + writer.messages.rows,
    tick: tickOf({ ...before, grid: writer.books.grid.tick, file }, plan),
  });
  return asWholeDay(withTrades(tape, carry, false), file, plan);
}

/** The uploads without those named `index`, which are read into `tapes` as they pass, for their messages alone. */
export async function* takingIndex(
  uploads: Uploads,
  { date, start, end, timeZone, timeUnit, dateOrder }: FeedOptions,
  context: FeedContext,
  tapes: MemoryTape[],
): AsyncGenerator<Upload> {
  const intake = new Intake(context);
  for await (const upload of uploads) {
    if (upload.name !== "index") {
      yield upload;
      continue;
    }
    for await (const source of intake.open(upload)) {
      if (!source.header && lobsterHalf(source) === "orderbook") continue;
      const plan = {
        intake,
        writer: new TapeWriter(),
        options: { date, start, end, timeZone, timeUnit, dateOrder },
        carry: {},
      };
      const outcome = source.header
        ? await readByHeader(source, plan, true)
        : await new LobsterPair(plan).readAlone(source);
      tapes.push(finishDay(outcome, plan));
    }
  }
}
