/** Feeds that keep a book by price level: a row for each level, as from Tardis, or lists of them, as in a capture. */
import { InputError } from "../../errors.ts";
import { SAMPLE_ROWS } from "../../table/containers/cells.ts";
import { LevelsColumn } from "../../table/typed-columns.ts";
import { tidy } from "../book/ladder.ts";
import type { BookSide } from "../book/level-book.ts";
import { SECOND } from "../clock.ts";
import { ASK, BID, MOST_LEVELS } from "../tape/tape.ts";
import type { SidedReading, Snapshot } from "./carry.ts";
import { Cells, type Rows } from "./cells.ts";
import type { Description, Feed, FeedReader, Reading, ReadPlan } from "./feed.ts";
import { Header } from "./header.ts";
import type { MarketFile } from "./intake.ts";
import { LevelMessages } from "./level-messages.ts";
import { flipsOf, putsSizesFirst } from "./level-signs.ts";
import { LevelTape } from "./level-tape.ts";
import { checkOpening, noSnapshot } from "./opening-book.ts";
import { isAllVenues } from "./options.ts";
import { NATIONAL_WORD, TRADE_WORD } from "./side-words.ts";
import { isDeletion, MARK_SNAPSHOTS, NO_DELETION, SidedRows, typeTellsSide } from "./sided-rows.ts";
import { isMark, isNegativePrice, marksEmptySide, turnSigned } from "./signs.ts";
import { Units } from "./units.ts";

const format = "level-updates";
const LARGEST = 1e15;
/** About what a level of a snapshot takes while it waits. */
const LEVEL_BYTES = 32;

export function describeLevels({ carry, writer }: Reading, tape: LevelTape, units: Units): Description {
  const counts = tape.finish();
  return {
    content: "levels",
    details: carry.sided?.hasSizes === false ? [] : ["sizes"],
    levels: carry.sided?.kind === "best" ? 1 : MOST_LEVELS,
    ...counts,
    ...units,
    grid: writer.books.grid.tick,
  };
}

/** Begins a message, after any snapshots from a file of their own that it follows. */
function begin(
  { carry }: Reading,
  { book, last }: LevelTape,
  isSnapshot: boolean,
  sequence: number,
  previous: number,
): void {
  const { snapshots } = carry;
  while (snapshots?.length && snapshots[0].sequence < sequence) {
    const { sequence, levels } = snapshots.shift() as Snapshot;
    book.beginSnapshot(last.time, sequence);
    for (let at = 0; at < levels.length; at += 3) book.set(levels[at] as BookSide, levels[at + 1], levels[at + 2]);
  }
  if (isSnapshot) book.beginSnapshot(last.time, sequence);
  else book.beginUpdate(last.time, sequence, previous);
  last.sequence = sequence;
  last.isSnapshot = isSnapshot;
}

function openRows(reading: Reading): FeedReader {
  const { header, carry } = reading;
  if (!header.plays("price")) header.reassign("value", "price");
  const tape = new LevelTape(reading);
  const { book, last } = tape;
  const messages = new LevelMessages(reading);
  const levels = new SidedRows(reading);
  const isByType = typeTellsSide(header);
  const isTardis = header.names("localtimestamp");
  let hasLookedAhead = false;

  /** One of Tardis's snapshots may go on down the book at a slightly later time. */
  function deepensSnapshot(row: number, step: number): boolean {
    const side = book.levelsOf(levels.side(row) || BID);
    if (!isTardis || step > SECOND) return false;
    return side.count === 0 || side.side * (side.at(side.count - 1).price - levels.price(row)) > 0;
  }

  function readLevels({ count, kept, times }: Rows, { kind, isMarked, countsByOne }: SidedReading): void {
    for (let k = 0; k < count; k++) {
      const row = kept[k];
      const step = times[k] - last.time;
      const isNewTime = tape.reach(times[k]);
      const isOpening = !isMarked && (!book.progress.wasEverKnown || (last.isSnapshot && !isNewTime));
      const isSnapshot = kind === "books" || isOpening || messages.isSnapshot(row);
      const sequence = kind === "books" ? Number.NaN : messages.sequence(row);
      const isNewMessage = isSnapshot
        ? isNewTime && !(isMarked && deepensSnapshot(row, step))
        : Number.isNaN(sequence)
          ? isNewTime
          : sequence !== last.sequence;
      if (kind === "books") levels.refuseDeletion(row);
      else if (!isMarked) messages.refuseSnapshot(row);
      if (isNewMessage || isSnapshot !== last.isSnapshot)
        begin(reading, tape, isSnapshot, sequence, messages.previous(row, countsByOne));
      else if (isSnapshot) book.renumber(sequence);
      if (isOpening && levels.deletesUnseen(row, book)) throw noSnapshot(reading.cells.file);
      const side = isMarked || isSnapshot ? 0 : levels.side(row);
      if (side) checkOpening(reading, book, side, levels.price(row), levels.size(row));
      if (kind === "books") levels.addLevel(row, book, isNewTime);
      else levels.setLevel(row, book);
      if (!isSnapshot) levels.checkRank(row, book);
    }
  }

  /** Of a price that is not above zero. Any row of the batch may show that prices are signed. */
  function isPrice({ count, kept }: Rows, row: number, size: number): boolean {
    const price = levels.price(row);
    carry.signs ??= { isSigned: reading.options.signed ?? false };
    if (!hasLookedAhead) {
      const negative = kept.subarray(0, count).find((each) => isNegativePrice(levels.price(each)));
      if (negative !== undefined) turnSigned(carry.signs, reading, negative);
      hasLookedAhead = true;
    }
    const opposite = book.levelsOf(levels.side(row) === BID ? ASK : BID);
    const oppositePrice = opposite.count > 0 ? opposite.at(0).price : Number.NaN;
    return isMark(price) ? !marksEmptySide(carry.signs, price, size, oppositePrice) : price < 0;
  }

  function readSides(rows: Rows, { kind, hasSizes }: SidedReading): void {
    const { count, kept, times } = rows;
    hasLookedAhead = false;
    for (let k = 0; k < count; k++) {
      const side = levels.side(kept[k]);
      const price = levels.price(kept[k]);
      if (side === 0) continue;
      tape.reach(times[k]);
      if (!book.progress.isKnown) book.beginSnapshot(times[k]);
      book.beginUpdate(times[k]);
      if (hasSizes && !isByType) levels.refuseDeletion(kept[k]);
      const shown = book.levelsOf(side);
      if (kind === "best" || (shown.count > 0 && shown.at(0).time < times[k])) book.clear(side);
      if (Number.isNaN(price)) continue;
      const size = hasSizes ? levels.size(kept[k]) : 1;
      if (price > 0 || isPrice(rows, kept[k], size)) book.set(side, price, size);
    }
  }

  function judge(rows: Rows): SidedReading {
    const isMarked = messages.marksSnapshots(rows) || carry.snapshots !== undefined;
    return {
      isMarked,
      ...(isMarked ? { kind: "updates", hasSizes: header.plays("size") } : levels.judge(rows)),
      countsByOne: messages.countsByOne(rows),
    };
  }

  const { isTrade } = levels;
  const isBook = (row: number): boolean => (isByType ? levels.side(row) !== 0 : !isTrade(row));
  return {
    traits: { isCumulative: true, isStream: true },
    mixture: levels.mayTrade ? { isBook, isTrade } : undefined,
    read(rows) {
      if (rows.count === 0) return;
      if (!carry.sided) levels.learnSides(rows);
      carry.sided ??= judge(rows);
      (["best", "sides"].includes(carry.sided.kind) ? readSides : readLevels)(rows, carry.sided);
      tape.checkSize();
    },
    describe: () => describeLevels(reading, tape, levels.units),
  };
}

/** No trade has a size of 0, so such a row with no list is an update of another form. */
function deletesBesideLists(header: Header): boolean {
  const [bids, sides, sizes] = (["bids", "side", "size"] as const).map((role) =>
    header.sampleOf(header.columnOf(role)),
  );
  return sizes.some((size, row) => Number.parseFloat(size) === 0 && sides[row] && bids[row] === "");
}

const twoKindsOfUpdate = (file: string): InputError =>
  new InputError(
    `The file ${file} has lists of the book, and changes to it in rows of their own. Write both as lists of bids and asks, ` +
      "or both as rows of side, price and size, with a column is_snapshot.",
    { file },
  );

const ordersInLists = (file: string): InputError =>
  new InputError(
    `The lists of ${file} update single orders, and not levels. Give each order's event a row of its own, with its ` +
      "time, order_id, action, side, price and size.",
    { file },
  );

const sidesByTurns = (file: string): InputError =>
  new InputError(
    `The rows of ${file} list bids and asks by turns, so they are not whole books, yet no size of 0 deletes a level. ` +
      "List both sides in each row, or give each deletion a size of 0.",
    { file },
  );

const sizesFirst = (file: string): InputError =>
  new InputError(`The levels of ${file} seem to have their size before their price. Put the price first.`, { file });

function openLists(reading: Reading): FeedReader {
  const { header, cells, carry } = reading;
  if (deletesBesideLists(header)) throw twoKindsOfUpdate(cells.file);
  const tape = new LevelTape(reading);
  const messages = new LevelMessages(reading);
  const units = new Units(reading);
  const [bids, asks] = (["bids", "asks"] as const).map((role) => cells.ask(new LevelsColumn(header.required(role))));
  const type = header.optional("action");
  const trades = type === undefined ? undefined : cells.words(type, (word) => TRADE_WORD.test(word));
  const kept = header.find("kept_levels");
  const depths = kept === undefined ? undefined : cells.numbers(kept);

  function setLevels(side: BookSide, column: LevelsColumn, row: number, isWhole: boolean, isSnapshot: boolean): void {
    const { starts, prices, sizes } = column;
    for (let at = starts[row], ahead = 0; at < starts[row + 1]; at++) {
      if (!(Math.abs(prices[at]) < LARGEST && sizes[at] >= 0 && sizes[at] < LARGEST))
        throw cells.refuse(row, column, "a list of levels, each a price and a size");
      if (isWhole && isDeletion(prices[at], sizes[at])) {
        const isOpening = carry.sided?.kind === "updates";
        throw isOpening ? noSnapshot(cells.file) : cells.refuse(row, column, NO_DELETION, MARK_SNAPSHOTS);
      }
      const price = prices[at] / (units.priceScale ?? 1);
      if (!isWhole) checkOpening(reading, tape.book, side, price, sizes[at]);
      // A book may be listed order by order.
      ahead = isSnapshot && at > starts[row] && prices[at] === prices[at - 1] ? ahead + sizes[at - 1] : 0;
      tape.book.set(side, price, tidy((ahead + sizes[at]) * units.lotSize));
    }
  }

  /** Lists that never delete a level are whole books. */
  function judge(rows: Rows): SidedReading {
    const isMarked = messages.marksSnapshots(rows) || carry.snapshots !== undefined;
    const deletes = [bids, asks].some(({ prices, sizes }) => prices.some((price, at) => isDeletion(price, sizes[at])));
    const kind = isMarked || deletes ? "updates" : "books";
    if (kind === "updates" && header.sampleOf(bids.index).some((list) => /order_?id/i.test(list)))
      throw ordersInLists(cells.file);
    const first = [...rows.kept.subarray(0, Math.min(rows.count, SAMPLE_ROWS))];
    const has = ({ starts }: LevelsColumn, row: number): number => Number(starts[row + 1] > starts[row]);
    const books = first.filter((row) => kind === "books" || messages.isSnapshot(row));
    if (flipsOf(books.map((row) => has(bids, row) - has(asks, row))) > SAMPLE_ROWS / 10) throw sidesByTurns(cells.file);
    if (putsSizesFirst(bids, first) && putsSizesFirst(asks, first)) throw sizesFirst(cells.file);
    return { kind, isMarked, hasSizes: true, countsByOne: messages.countsByOne(rows) };
  }

  const isBook = (row: number): boolean => bids.isListed[row] || asks.isListed[row];
  return {
    traits: { isCumulative: true, isStream: true },
    mixture: { isBook, isTrade: trades && ((row) => trades.at(row)) },
    read(rows) {
      const { count, kept, times } = rows;
      if (count === 0) return;
      carry.sided ??= judge(rows);
      const { kind, isMarked, countsByOne } = carry.sided;
      for (let k = 0; k < count; k++) {
        const row = kept[k];
        const isOpening = !isMarked && !tape.book.progress.wasEverKnown;
        const isSnapshot = kind === "books" || isOpening || messages.isSnapshot(row);
        if (kind === "updates" && !isMarked) messages.refuseSnapshot(row);
        tape.reach(times[k]);
        begin(reading, tape, isSnapshot, messages.sequence(row), messages.previous(row, countsByOne));
        setLevels(BID, bids, row, kind === "books" || isOpening, isSnapshot);
        setLevels(ASK, asks, row, kind === "books" || isOpening, isSnapshot);
        if (isSnapshot) carry.sided.keptLevels = depths?.values[row] || undefined;
        for (const side of [tape.book.bids, tape.book.asks])
          while (side.count > (carry.sided.keptLevels ?? Infinity)) side.remove(side.count - 1);
      }
      tape.checkSize();
    },
    describe: () => describeLevels(reading, tape, units),
  };
}

/** Binance's archives keep the snapshots apart from the updates. They wait in the carry for their numbers to come. */
export async function readSnapshots(source: MarketFile, plan: ReadPlan): Promise<void> {
  const { intake, writer, options, carry } = plan;
  const [header, cells] = [new Header(source, options), new Cells(source)];
  const reading: Reading = { ...plan, source, header, cells, format };
  const levels = new SidedRows(reading);
  const numbers = cells.numbers(header.required("sequence"));
  const symbol = header.optional("symbol");
  const isOther = (word: string): boolean => word.toLowerCase() !== String(options.symbol ?? word).toLowerCase();
  const others = symbol === undefined ? undefined : cells.words(symbol, isOther);
  carry.snapshots ??= [];
  const { snapshots } = carry;
  const last = { set: (...level: number[]) => snapshots.at(-1)?.levels.push(...level) };
  await intake.read(cells, writer, ({ rows }) => {
    for (let row = 0; row < rows; row++) {
      if (others?.at(row)) continue;
      const [sequence, before] = [cells.number(numbers, row), snapshots.at(-1)?.sequence ?? -Infinity];
      if (!(sequence >= before)) throw cells.refuse(row, numbers, "a snapshot's number, no less than the one above");
      if (sequence > before) snapshots.push({ sequence, levels: [] });
      levels.setLevel(row, last);
    }
    intake.hold(LEVEL_BYTES * rows);
  });
}

/** Levels may come as orders that all have the id 0, or none. */
const hasIds = (header: Header): boolean =>
  header.plays("id") &&
  !(header.firstCell("action").length > 1 && header.sampleOf(header.columnOf("id")).every((id) => /^0?$/.test(id)));

/** Orders whose id column has an unknown name must be asked about, and not be taken for levels. */
const holdsOrdersByWord = (header: Header): boolean =>
  (hasIds(header) && (header.plays("action") || header.file === "orders")) ||
  header.sampleOf(header.columnOf("action")).some((word) => /creat|cancel|fill|execut|^[acmf1-7]$/i.test(word));

export const levelRows: Feed = {
  format,
  recognises: (header) =>
    !holdsOrdersByWord(header) &&
    (header.plays("side", "price") || (typeTellsSide(header) && (header.plays("price") || header.plays("value")))),
  open: openRows,
};

/** AlgoSeek's TAQ. A row of the national best names the venue that is at it, which is no reason to choose one. */
export const nationalRows: Feed = {
  format: "taq",
  recognises: (header) =>
    levelRows.recognises(header) && header.sampleOf(header.columnOf("action")).some((word) => NATIONAL_WORD.test(word)),
  open(reading) {
    if (reading.options.venue === undefined || isAllVenues(reading.options)) reading.header.release("venue");
    return openRows(reading);
  },
};

export const levelLists: Feed = {
  format,
  recognises: (header) => header.plays("bids", "asks"),
  open: openLists,
};
