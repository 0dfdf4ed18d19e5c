/** Cells of a table of quotes that are no quote: a blank for "unchanged", −1 for "none", a size rounded down to 0. */
import { InputError } from "../../errors.ts";
import { allWithin } from "../../numerics/simd/columns.ts";
import { isMissing } from "../../table/numerals.ts";
import type { NumberColumn } from "../../table/typed-columns.ts";
import type { QuoteHabits, QuoteTally } from "../tape/tape.ts";
import type { Rows, Words } from "./cells.ts";
import type { Reading } from "./feed.ts";
import { listsInstruments } from "./first-quotes.ts";
import { LabelWatch, labelTallies } from "./label-watch.ts";
import type { LevelColumns } from "./level-columns.ts";
import { descendsBook, flipsOf, MANY_DELETIONS } from "./level-signs.ts";
import type { Sample } from "./sample.ts";
import { TRADE_WORD } from "./side-words.ts";
import { isMark, isNegativePrice, marksEmptySide, turnSigned } from "./signs.ts";

type Level = LevelColumns<NumberColumn>;

/** What a size that was rounded down to 0 counts as. */
const SLIVER = 1e-9;
/** A book seldom goes from only bids to only asks in one step, and a file of changes does so all the time. */
const MANY_FLIPS = 20;
/** Quotes that leap by a tenth, and by several spreads, on so many rows are not one book's. */
const LEAPS = { factor: 1.1, spreads: 5, least: 20, share: 0.05, shareIfNamed: 0.3 };
const MOST_SIGNS = 8;

/** 1 for a row with a bid alone, −1 for one with an ask alone. */
const loneSide = (bid: number, ask: number): number => Number(Number.isNaN(ask)) - Number(Number.isNaN(bid));

/** The columns that may show a row with no price to be of another kind: its type, and those that no quote has filled. */
function signsOfOtherRows({ header, cells, source }: Reading, bid: Level, ask: Level): Words<boolean>[] {
  const { sample } = header;
  const [bids, asks] = [bid, ask].map(({ price }) => sample.numbers(price.index));
  const isSign = (column: number): boolean =>
    sample.texts(column).every((text, row) => isMissing(text) || (Number.isNaN(bids[row]) && Number.isNaN(asks[row])));
  const isFilled = (column: number): boolean => !sample.texts(column).every(isMissing);
  const unlisted = sample.columns.filter((column) => source.typeOf?.(column) !== "list" && isSign(column));
  // A field that the first messages lack may lie in another list than the quotes.
  const empty = source.isOpenEnded ? [] : unlisted.filter((column) => !isFilled(column));
  const signs = [...unlisted.filter(isFilled), ...empty].slice(0, MOST_SIGNS);
  const type = header.columnOf("action");
  return [
    ...signs.map((column) => cells.words(column, (word) => !isMissing(word))),
    ...(type === undefined ? [] : [cells.words(type, (word) => TRADE_WORD.test(word))]),
  ];
}

/** Rows of one side each may be levels from anywhere in the book. They then list it, or often delete one. */
function holdsLevels(sample: Sample, loneSides: readonly number[], bid: Level, ask: Level): boolean {
  if (!loneSides.every(Boolean)) return false;
  const ofRows = (part: "price" | "size"): number[] =>
    loneSides.map((side, row) => sample.numbers((side > 0 ? bid : ask)[part]?.index ?? -1)[row]);
  const deletions = ofRows("size").filter((size) => size === 0).length / loneSides.length;
  return (
    descendsBook(loneSides, ofRows("price")) || (flipsOf(loneSides) > 10 && deletions > MANY_DELETIONS && deletions < 1)
  );
}

const levelsAsQuotes = (file: string): InputError =>
  new InputError(
    `The rows of ${file} seem to change levels of the book, and not to be its best quotes. Write them with the ` +
      "columns side, price and size, beginning with the whole book.",
    { file },
  );

function habitsIn(reading: Reading, bid: Level, ask: Level): QuoteHabits {
  const { sample } = reading.header;
  const [bids, asks] = [bid, ask].map(({ price }) => sample.numbers(price.index));
  const flips = flipsOf(bids.map((price, row) => loneSide(price, asks[row])));
  const besideZeros = bids.map((price, row) => loneSide(price || Number.NaN, asks[row] || Number.NaN));
  const isOneSideARow = besideZeros.filter(Boolean).length > 0.9 * bids.length && flipsOf(besideZeros) >= flips + 4;
  const sizes = [bid, ask].flatMap(({ size }) => (size ? sample.numbers(size.index) : [])).filter(Number.isFinite);
  if (holdsLevels(sample, besideZeros, bid, ask)) throw levelsAsQuotes(reading.cells.file);
  return {
    // MetaTrader's export has such names.
    blanks: flips >= 2 || isOneSideARow || sample.names.includes("<BID>") ? "unchanged" : undefined,
    ...(isOneSideARow && { zeroIsBlank: true }),
    hasOtherRows: false,
    isSigned: reading.options.signed ?? [...bids, ...asks].some(isNegativePrice),
    roundsSizes: sizes.some((size) => size % 1 !== 0) || sizes.every((size) => size === 0),
    standing: [],
    labels: labelTallies(reading),
  };
}

export class QuoteCells {
  readonly habits: QuoteHabits;
  readonly #reading: Reading;
  readonly #bid: Level;
  readonly #ask: Level;
  readonly #levels: readonly Level[];
  readonly #columns: readonly NumberColumn[];
  readonly #signs: readonly Words<boolean>[];
  readonly #watches: readonly LabelWatch[];
  readonly #tally: QuoteTally;
  readonly #listsInstruments: boolean;

  constructor(reading: Reading, bids: readonly Level[], asks: readonly Level[]) {
    const { options, before } = reading;
    const habits = structuredClone(before?.habits) ?? habitsIn(reading, bids[0], asks[0]);
    this.#tally = habits.tally ?? { rows: 0, leaps: 0, flips: 0, bid: 0, ask: 0, loneSide: 0 };
    // Over a live feed's months, any book would gather enough to be asked about.
    const tally = options.isEndless ? undefined : this.#tally;
    this.habits = { ...habits, tally, blanks: options.blanks ?? habits.blanks };
    this.#reading = reading;
    this.#listsInstruments = !before && listsInstruments(reading.header);
    [this.#bid, this.#ask] = [bids[0], asks[0]];
    this.#levels = [...bids, ...asks];
    this.#columns = this.#levels.flatMap(({ price, size, orders }) => [price, size ?? [], orders ?? []].flat());
    this.#signs = this.habits.hasOtherRows ? [] : signsOfOtherRows(reading, bids[0], asks[0]);
    this.#watches = LabelWatch.allOf(reading, this.habits, bids[0], asks[0]);
  }

  /** Rewrites the rows' cells so that a price is NaN just where its side is empty. */
  mend(rows: Rows): void {
    const { habits } = this;
    if (habits.zeroIsBlank) for (const level of this.#levels) blankZeros(rows, level);
    habits.hasOtherRows ||= this.#signs.length > 0 && this.#showsOtherRow(rows);
    if (habits.blanks === "unchanged" || habits.hasOtherRows) this.#fillBlanks(rows, 0);
    else if (rows.count > 0) this.#fillBlanks(rows, rows.count - 1);
    const areBestPlain = this.#watch(rows);
    if (!areBestPlain) this.#watchEmptySides(rows);
    else if (rows.count > 0) this.#tally.loneSide = 0;
    this.#askAboutTally();
    for (const each of this.#watches) each.watch(rows);
    for (const level of this.#levels) {
      if (!areBestPlain || (level !== this.#bid && level !== this.#ask)) this.#clearMarks(rows, level);
    }
    const sizes = [this.#bid, this.#ask].flatMap(({ size }) => size ?? []);
    habits.roundsSizes ||= sizes.some((size) => hasFraction(rows, size));
    if (habits.roundsSizes && !habits.isSigned) for (const size of sizes) raiseZeros(rows, size);
  }

  #showsOtherRow({ count, kept }: Rows): boolean {
    const [bids, asks] = [this.#bid.price.values, this.#ask.price.values];
    for (let k = 0; k < count; k++) {
      const row = kept[k];
      if (Number.isNaN(bids[row]) && Number.isNaN(asks[row]) && this.#signs.some((sign) => sign.at(row))) return true;
    }
    return false;
  }

  /** It also notes the last row's cells, which a later row may be the first to leave standing. */
  #fillBlanks({ count, kept }: Rows, from: number): void {
    const { standing, blanks, hasOtherRows } = this.habits;
    const [bids, asks] = [this.#bid.price.values, this.#ask.price.values];
    const columns = this.#columns;
    for (let k = from; k < count; k++) {
      const row = kept[k];
      const stands = blanks === "unchanged" || (hasOtherRows && Number.isNaN(bids[row]) && Number.isNaN(asks[row]));
      for (let j = 0; j < columns.length; j++) {
        const { values } = columns[j];
        if (stands && Number.isNaN(values[row])) values[row] = standing[j] ?? Number.NaN;
        standing[j] = Number.isNaN(values[row]) ? null : values[row];
      }
    }
  }

  /** Counts what the first rows may not have shown, and says whether every best price is above zero. */
  #watch({ count, kept }: Rows): boolean {
    const bids = this.#bid.price.values;
    const asks = this.#ask.price.values;
    const tally = this.#tally;
    const { factor, spreads } = LEAPS;
    let arePlain = true;
    let lastBid = tally.bid || Number.NaN;
    let lastAsk = tally.ask || Number.NaN;
    let leaps = 0;
    // Nothing leaps where every price is near the last bid, so then only the last row need be seen.
    const [least, most] = [lastBid / Math.cbrt(factor), lastBid * Math.cbrt(factor)];
    const isNear = (prices: Float64Array): boolean => allWithin(prices.subarray(0, kept[count - 1] + 1), least, most);
    const isCalm = count > 0 && lastAsk >= least && isNear(bids) && isNear(asks);
    for (let k = isCalm ? count - 1 : 0; k < count; k++) {
      const bid = bids[kept[k]];
      const ask = asks[kept[k]];
      if (bid > 0 && ask > 0) {
        const isFar = bid > factor * lastAsk || factor * ask < lastBid;
        if (isFar && Math.abs(bid - lastBid) > spreads * (ask - bid)) leaps++;
        lastBid = bid;
        lastAsk = ask;
      } else arePlain = false;
    }
    tally.bid = lastBid || 0;
    tally.ask = lastAsk || 0;
    tally.rows += count;
    tally.leaps += leaps;
    return arePlain;
  }

  #watchEmptySides({ count, kept }: Rows): void {
    const [bids, asks] = [this.#bid.price.values, this.#ask.price.values];
    const tally = this.#tally;
    for (let k = 0; k < count; k++) {
      const bid = bids[kept[k]];
      const ask = asks[kept[k]];
      if (loneSide(bid, ask) * tally.loneSide < 0) tally.flips++;
      tally.loneSide = loneSide(bid, ask);
      if (isNegativePrice(bid) || isNegativePrice(ask)) turnSigned(this.habits, this.#reading, kept[k]);
    }
  }

  #askAboutTally(): void {
    const tally = this.#tally;
    const { options, cells, header, isPooled } = this.#reading;
    const { file } = cells;
    if (tally.flips >= MANY_FLIPS && options.blanks === undefined) {
      const remedy =
        "Set blanks to unchanged if a blank leaves its side as it was, or to empty if that side has no quote.";
      throw new InputError(`The rows of ${file} have a bid and an ask by turns. ${remedy}`, { file, field: "blanks" });
    }
    const share = header.plays("symbol") || header.plays("venue") ? LEAPS.shareIfNamed : LEAPS.share;
    const isMixed = tally.leaps >= Math.max(LEAPS.least, share * tally.rows) && !this.habits.isSigned;
    if ((isMixed || this.#listsInstruments) && !isPooled && header.spareColumns.length > 0) {
      const fault = `The quotes of ${file} leap between prices as those of several instruments do.`;
      const remedy =
        "Name the column that tells them apart in columns.symbol, and choose one with symbol. If no one column does, keep the rows of one.";
      throw new InputError(`${fault} ${remedy}`, { file, field: "columns.symbol" });
    }
  }

  /** Where prices go below zero, 0 and −1 are prices like any other, unless both sides have them at once. */
  #clearMarks({ count, kept }: Rows, level: Level): void {
    const { values } = level.price;
    const [bids, asks] = [this.#bid.price.values, this.#ask.price.values];
    const opposite = level === this.#bid ? asks : bids;
    for (let k = 0; k < count; k++) {
      const row = kept[k];
      const price = values[row];
      if (price > 0 || !isMark(price)) continue;
      if (bids[row] === asks[row] && bids[row] === price) bids[row] = asks[row] = Number.NaN;
      else if (marksEmptySide(this.habits, price, level.size?.values[row] ?? 1, opposite[row]))
        values[row] = Number.NaN;
    }
  }
}

function blankZeros({ count, kept }: Rows, { price, size }: Level): void {
  for (const row of kept.subarray(0, count)) {
    if (price.values[row] === 0) for (const column of [price, size ?? price]) column.values[row] = Number.NaN;
  }
}

function hasFraction({ count, kept }: Rows, { values }: NumberColumn): boolean {
  for (let k = 0; k < count; k++) if (values[kept[k]] > Math.floor(values[kept[k]])) return true;
  return false;
}

function raiseZeros({ count, kept }: Rows, { values }: NumberColumn): void {
  const sizes = values.subarray(0, count > 0 ? kept[count - 1] + 1 : 0);
  for (let row = sizes.indexOf(0); row >= 0; row = sizes.indexOf(0, row + 1)) sizes[row] = SLIVER;
}
