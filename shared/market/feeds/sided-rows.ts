/** Tables with one side a row: which column tells the side, and what the rows do to the book. */
import { InputError } from "../../errors.ts";
import { type NumberColumn, UNREADABLE } from "../../table/typed-columns.ts";
import { tidy } from "../book/ladder.ts";
import type { BookSide, LevelBook } from "../book/level-book.ts";
import { ASK, BID, type Side } from "../tape/tape.ts";
import type { SidedReading } from "./carry.ts";
import type { Rows, Words } from "./cells.ts";
import type { Reading } from "./feed.ts";
import type { Header } from "./header.ts";
import { descendsBook, MANY_DELETIONS, RANK_NAMES } from "./level-signs.ts";
import { NATIONAL_WORD, sideOf, TRADE_WORD, YES } from "./side-words.ts";
import { Units } from "./units.ts";

/** Bloomberg's ticks name the side among other types of row, such as TRADE and SETTLE. */
export const typeTellsSide = (header: Header): boolean =>
  !header.plays("side") &&
  header.sampleOf(header.columnOf("action")).some((word) => word.length > 2 && (sideOf(word) || TRADE_WORD.test(word)));

/** A list that is padded to its depth has zeros for the price too. */
export const isDeletion = (price: number, size: number): boolean => size === 0 && Math.abs(price) > 0;
export const NO_DELETION = "a size above zero, as the first rows deleted no level and were not taken for updates";
export const MARK_SNAPSHOTS = "If they are updates, add a column is_snapshot that is true for the opening book.";

export const byRank = (file: string): InputError =>
  new InputError(
    `The rows of ${file} change levels by their rank, which is not read. List a whole side at each time, ` +
      "or delete levels by their price, with a size of 0.",
    { file },
  );

const SUBTRACTS = /^(sub|decr|reduc|take$)/i;
const GIVE_NEW_SIZES =
  "If the sizes are changes, add them up by side and price, so that each row has what then stands there.";

/** The last timestamp of a batch may be cut short, so it has no say. */
function nearlyAll(depths: readonly number[][], holds: (sides: number[]) => boolean): boolean {
  const whole = depths.slice(0, -1);
  return whole.length > 1 && whole.filter(holds).length > 0.9 * whole.length;
}

/** So many levels of each side at one time are a list of the book and no run of quotes. */
const TELLING_DEPTH = 3;
const TELLING_ROWS = 20;

function depthOf(prices: readonly number[]): number {
  const levels = prices.filter((price, at) => price !== prices[at - 1]);
  const isList = new Set(levels).size === levels.length;
  return isList && (levels.length === prices.length || levels.length >= TELLING_DEPTH) ? levels.length : 0;
}

export class SidedRows {
  readonly units: Units;
  readonly mayTrade: boolean;
  readonly #reading: Reading;
  readonly #sides: Words<Side>;
  readonly #trades: Words<boolean>;
  readonly #deletions?: Words<boolean>;
  readonly #prices: NumberColumn;
  readonly #sizes?: NumberColumn;
  readonly #ranks?: NumberColumn;
  readonly #ranked = { rows: 0, behind: 0 };

  constructor(reading: Reading) {
    const { header, cells } = reading;
    const isByType = typeTellsSide(header);
    const index = header.required(isByType ? "action" : "side");
    const [type, size] = [header.optional("action"), header.optional("size")];
    this.units = new Units(reading);
    this.#reading = reading;
    const isNational = reading.format === "taq" && !header.plays("venue");
    this.#sides = cells.words(index, (word, row) => {
      if (NATIONAL_WORD.test(word) !== isNational) return 0;
      const learnt = reading.carry.sideWords?.indexOf(word) ?? -1;
      if (learnt >= 0) return ([BID, ASK] as const)[learnt];
      if (sideOf(word) || (isByType && /^[a-z_ ]+$/i.test(word)) || word === "") return sideOf(word);
      throw cells.refuse(row, { index }, "a side, bid or ask", "Spell each row's side so.");
    });
    const flag = header.find("is_trade");
    const mayBeTrade = (word: string): boolean => TRADE_WORD.test(word) || /^[ab]$/i.test(word);
    reading.carry.sidesTellTrades ??= header.sampleOf(index).some(mayBeTrade);
    this.mayTrade = (flag ?? type) !== undefined || reading.carry.sidesTellTrades;
    this.#trades = cells.words(flag ?? type ?? index, (word) => (flag === undefined ? TRADE_WORD : YES).test(word));
    this.#deletions =
      type === undefined
        ? undefined
        : cells.words(type, (word, row) => {
            if (SUBTRACTS.test(word)) throw cells.refuse(row, { index: type }, "a level's new size", GIVE_NEW_SIZES);
            return /^(del|remove)/i.test(word);
          });
    this.#prices = cells.numbers(header.required("price"));
    this.#sizes = size === undefined ? undefined : cells.numbers(size);
    const rank = header.findAny(RANK_NAMES);
    const isRanked = rank !== undefined && new Set(header.sampleOf(rank)).size > 1;
    this.#ranks = isRanked ? cells.numbers(rank) : undefined;
  }

  readonly isTrade = (row: number): boolean => this.#trades.at(row);

  /** 0 for a row that is of neither. */
  side(row: number): Side {
    return this.#sides.at(row);
  }

  price(row: number): number {
    return this.units.price(this.#prices, row);
  }

  size(row: number): number {
    if (this.#deletions?.at(row)) return 0;
    if (this.#sizes && this.#sizes.values[row] < 0 && this.#sizes.values[row] !== UNREADABLE)
      throw this.#reading.cells.refuse(row, this.#sizes, "a size of zero or more", GIVE_NEW_SIZES);
    return this.#sizes ? this.units.size(this.#sizes, row) : 1;
  }

  /** Gives a row's level to `into`. */
  setLevel(row: number, into: { set(side: BookSide, price: number, size: number): void }): void {
    const { cells } = this.#reading;
    const side = this.side(row);
    const price = this.price(row);
    if (side === 0 && Number.isNaN(price)) return;
    if (side === 0) throw cells.refuse(row, this.#sides.column, "a side, bid or ask");
    if (Number.isNaN(price)) throw cells.refuse(row, this.#prices, "the level's price");
    into.set(side, price, this.size(row));
  }

  /** In a book that is listed order by order, the rows of one price follow each other. */
  addLevel(row: number, book: LevelBook, isFirst: boolean): void {
    const sided = this.#reading.carry.sided as SidedReading;
    this.setLevel(row, {
      set(side, price, size) {
        const [lastSide, lastPrice, ahead = 0] = isFirst ? [] : (sided.lastLevel ?? []);
        sided.lastLevel = [side, price, side === lastSide && price === lastPrice ? tidy(ahead + size) : size];
        book.set(side, price, sided.lastLevel[2]);
      },
    });
  }

  /** Of two words such as 0 and 1, the bid's is the one with the lower price wherever they follow one another. */
  learnSides({ count, kept }: Rows): void {
    const { codes, labels } = this.#sides.column;
    const rows = kept.subarray(0, count).filter((row) => codes[row] > 0);
    const words = [...new Set(rows.map((row) => codes[row]))].map((code) => labels[code]);
    if (words.length !== 2 || words.every(sideOf) || typeTellsSide(this.#reading.header)) return;
    let [turns, lead] = [0, 0];
    for (let k = 1; k < rows.length; k++) {
      if (codes[rows[k]] === codes[rows[k - 1]]) continue;
      turns++;
      lead += Math.sign(this.price(rows[k]) - this.price(rows[k - 1])) * (labels[codes[rows[k]]] === words[1] ? 1 : -1);
    }
    if (Math.abs(lead) > 0.8 * turns) this.#reading.carry.sideWords = lead > 0 ? words : words.reverse();
  }

  /** What the first rows of a file that marks no snapshots show it to be. */
  judge(rows: Rows): Pick<SidedReading, "kind" | "hasSizes"> {
    const kept = [...rows.kept.subarray(0, rows.count)];
    const hasSizes = kept.some((row) => (this.#sizes?.values[row] ?? 0) > 0);
    const depths = this.#depths(rows);
    const opensDeep = Math.min(...depths[0]) >= TELLING_DEPTH;
    // Among a terminal's ticks, a size of 0 now and then withdraws a quote.
    const areTicks = typeTellsSide(this.#reading.header);
    const excused = areTicks && !opensDeep ? Math.max(TELLING_ROWS, MANY_DELETIONS * kept.length) : 0;
    if (hasSizes && kept.filter((row) => this.#deletes(row)).length > excused) return { kind: "updates", hasSizes };
    if (nearlyAll(depths, (sides) => Math.min(...sides) > 1)) return { kind: "books", hasSizes };
    const areTrades =
      this.#reading.carry.sideWords ||
      (!areTicks && this.#sides.column.labels.some((word) => /^(buy|sell|s)$/i.test(word)));
    if (!areTrades && nearlyAll(depths, (sides) => Math.max(...sides) > 1)) return { kind: "sides", hasSizes };
    if (this.#ranks) throw byRank(this.#reading.source.name);
    if (areTrades) throw this.#likeTrades();
    if (opensDeep && !areTicks) return { kind: "updates", hasSizes };
    const [sides, prices] = [kept.map((row) => this.side(row)), kept.map((row) => this.price(row))];
    if (descendsBook(sides, prices)) throw this.#likeLists();
    return { kind: "best", hasSizes };
  }

  /** In a file whose first rows deleted no level, and so were not taken for updates. */
  refuseDeletion(row: number): void {
    if (this.#deletes(row))
      throw this.#reading.cells.refuse(row, this.#sizes ?? this.#prices, NO_DELETION, MARK_SNAPSHOTS);
  }

  /** Where a row replaces the level of its rank, the old price is never deleted, and the book falls out of step with the ranks. */
  checkRank(row: number, book: LevelBook): void {
    if (!this.#ranks || this.side(row) === 0) return;
    const ranked = this.#ranked;
    ranked.rows++;
    if (book.levelsOf(this.side(row) as BookSide).rankOf(this.price(row)) > this.#ranks.values[row]) ranked.behind++;
    if (ranked.behind > Math.max(TELLING_ROWS, ranked.rows / 4)) throw byRank(this.#reading.source.name);
  }

  /** Then the rows so far were not the whole book. */
  deletesUnseen(row: number, book: LevelBook): boolean {
    const [levels, price] = [book.levelsOf(this.side(row) || BID), this.price(row)];
    return this.#deletes(row) && !levels.has(price);
  }

  #deletes(row: number): boolean {
    return isDeletion(this.price(row), this.#deletions?.at(row) ? 0 : (this.#sizes?.values[row] ?? 1));
  }

  /** For each timestamp, the number of its asks and of its bids, or 0 where they go back and forth, as in no list. */
  #depths({ count, kept, times }: Rows): number[][] {
    const depths: number[][] = [];
    for (let k = 0; k < count; ) {
      const prices = { [ASK]: [] as number[], [BID]: [] as number[], 0: [] as number[] };
      for (const time = times[k]; k < count && times[k] === time; k++)
        prices[this.side(kept[k])].push(this.price(kept[k]));
      depths.push([prices[ASK], prices[BID]].map(depthOf));
    }
    return depths;
  }

  #likeLists(): InputError {
    const file = this.#reading.source.name;
    return new InputError(
      `The rows of ${file} go down the book level by level, but their times do not tell where each list begins. ` +
        "Give the rows of one list the same time.",
      { file },
    );
  }

  #likeTrades(): InputError {
    const file = this.#reading.source.name;
    return new InputError(
      `The rows of ${file} buy and sell, and none deletes a level, so they look like trades, which show no spread. ` +
        "Send them as trades, beside the quotes. If they are quotes, spell their sides bid and ask, " +
        "and give each deletion a size of 0.",
      { file },
    );
  }
}
