/** Watches the spare columns of a few labels for a second instrument or venue that the first rows did not show. */
import { InputError } from "../../errors.ts";
import { shortened } from "../../table/columns.ts";
import { LabelColumn, type NumberColumn } from "../../table/typed-columns.ts";
import type { LabelledQuote, LabelSteps, LabelTally, QuoteHabits } from "../tape/tape.ts";
import type { Rows } from "./cells.ts";
import type { Reading } from "./feed.ts";
import { holdsLabels, MOST_LABELS } from "./instrument-column.ts";
import type { LevelColumns } from "./level-columns.ts";
import { areVenues } from "./venue-signs.ts";

type Level = LevelColumns<NumberColumn>;

const MOST_COLUMNS = 4;
const LONGEST_LABEL = 60;
/** One instrument follows another where a label that had stood for so many rows gives way, as the prices leap. */
const SUCCESSION = { rows: 20, spreads: 5, share: 0.002 };
/** So many leaps from one label's prices to another's tell of two instruments. */
const TELLING_LEAPS = 5;
const NO_TURNS = { turns: 0, apart: 0, resumed: 0, followed: 0, echoed: 0, repeated: 0, returned: 0 };
/** A tally that was stored without these counts begins them with its next rows. */
const noSteps = (): LabelSteps => ({
  run: 0,
  turns: [0, 0],
  stays: [0, 0],
  nearerSpread: { own: 0, above: 0 },
  spreads: [],
});

const spreadOf = ({ bid, ask }: LabelledQuote): number => ask - bid;
const keepsBid = (a: LabelledQuote, b: LabelledQuote): boolean => a.bid === b.bid && a.bidSize === b.bidSize;
const keepsAsk = (a: LabelledQuote, b: LabelledQuote): boolean => a.ask === b.ask && a.askSize === b.askSize;
const sidesKept = (a: LabelledQuote, b: LabelledQuote): number => Number(keepsBid(a, b)) + Number(keepsAsk(a, b));

export function labelTallies({ header, source }: Reading): LabelTally[] {
  const { sample } = header;
  if (header.plays("symbol", "venue")) return [];
  const varies = (column: number): boolean => new Set(sample.texts(column)).size > 1;
  return header.spareColumns
    .filter((column) => source.typeOf?.(column) !== "list" && holdsLabels(sample, column))
    .filter((column) => !/bid|ask|offer/.test(sample.plainNames[column]))
    .sort((a, b) => Number(varies(b)) - Number(varies(a)))
    .slice(0, MOST_COLUMNS)
    .map((column) => ({ column: sample.names[column], quotes: [], rows: 0, ...NO_TURNS }));
}

export class LabelWatch {
  readonly #reading: Reading;
  readonly #tally: LabelTally;
  readonly #steps: LabelSteps;
  readonly #labels: LabelColumn;
  readonly #bid: Level;
  readonly #ask: Level;

  static allOf(reading: Reading, { labels = [] }: QuoteHabits, bid: Level, ask: Level): LabelWatch[] {
    const { sample, spareColumns } = reading.header;
    const isSpare = ({ column }: LabelTally): boolean => spareColumns.includes(sample.names.indexOf(column));
    return reading.isPooled ? [] : labels.filter(isSpare).map((tally) => new LabelWatch(reading, tally, bid, ask));
  }

  constructor(reading: Reading, tally: LabelTally, bid: Level, ask: Level) {
    this.#reading = reading;
    this.#tally = tally;
    tally.steps ??= noSteps();
    this.#steps = tally.steps;
    this.#labels = reading.cells.ask(new LabelColumn(reading.header.sample.names.indexOf(tally.column)));
    [this.#bid, this.#ask] = [bid, ask];
  }

  /** Of each run of one label, only the first two quotes and the last are looked at. */
  watch({ count, kept }: Rows): void {
    const tally = this.#tally;
    const { codes, labels } = this.#labels;
    const [bids, asks] = [this.#bid.price.values, this.#ask.price.values];
    const isQuote = (k: number): boolean => bids[kept[k]] > 0 && asks[kept[k]] > 0;
    for (let k = 0; k < count && tally.quotes.length <= MOST_LABELS; ) {
      const from = k;
      const code = codes[kept[k]];
      do k++;
      while (k < count && codes[kept[k]] === code);
      const label = labels[code].length > LONGEST_LABEL ? labels[code].slice(0, LONGEST_LABEL) : labels[code];
      let at = from;
      let end = k - 1;
      for (let seen = 0; at < k && seen < 2; at++) {
        if (!isQuote(at)) continue;
        this.#meet(kept[at], label);
        seen++;
      }
      while (end >= at && !isQuote(end)) end--;
      if (end >= at) this.#meet(kept[end], label);
      tally.rows += k - from;
    }
    this.#askAboutTurns();
  }

  #meet(row: number, label: string): void {
    const tally = this.#tally;
    const steps = this.#steps;
    const { quotes, latest } = tally;
    const quote = this.#quoteAt(row, label);
    let own = 0;
    while (own < quotes.length && quotes[own].label !== label) own++;
    if (own !== latest) {
      const spread = spreadOf(quote);
      const range = steps.spreads[own] ?? [spread, spread];
      if (spread < range[0]) range[0] = spread;
      if (spread > range[1]) range[1] = spread;
      steps.spreads[own] = range;
      steps.run = 0;
      this.#turn(row, quote, quotes[own]);
    } else if (steps.run === 1) {
      const kept = sidesKept(quote, quotes[own]);
      steps.stays[Number(kept > 0)]++;
      if (kept === 2) tally.repeated++;
    }
    steps.run++;
    quotes[own] = quote;
    tally.latest = own;
  }

  #quoteAt(row: number, label: string): LabelledQuote {
    const bid = this.#bid;
    const ask = this.#ask;
    return {
      label,
      bid: bid.price.values[row],
      ask: ask.price.values[row],
      bidSize: bid.size?.values[row] || 0,
      askSize: ask.size?.values[row] || 0,
    };
  }

  #turn(row: number, quote: LabelledQuote, own?: LabelledQuote): void {
    const tally = this.#tally;
    if (tally.latest === undefined) return;
    const { bid, ask } = quote;
    const above = tally.quotes[tally.latest];
    const gap = Math.max(bid - above.ask, above.bid - ask);
    if (!own) {
      const { rows, spreads, share } = SUCCESSION;
      const leaps = gap > Math.max(spreads * Math.max(spreadOf(quote), spreadOf(above)), share * bid);
      if (leaps && tally.quotes.length === 1 && tally.rows >= rows && !this.#reading.header.plays("symbol"))
        throw this.#question("symbol", row);
      return;
    }
    const ofOwn = sidesKept(quote, own);
    const ofAbove = sidesKept(quote, above);
    const fromOwn = Math.abs(spreadOf(quote) - spreadOf(own));
    const fromAbove = Math.abs(spreadOf(quote) - spreadOf(above));
    // One book that bounces by a tick and back keeps its spread.
    const isShifted = bid !== above.bid && fromAbove < 1e-9 * ask;
    tally.turns++;
    this.#steps.turns[Number(ofAbove > 0)]++;
    if (fromAbove - fromOwn > 1e-9 * ask) this.#steps.nearerSpread.own++;
    if (fromOwn - fromAbove > 1e-9 * ask) this.#steps.nearerSpread.above++;
    if (gap > Math.abs(bid + ask - own.bid - own.ask)) tally.apart++;
    if (ofOwn > 0 && ofAbove === 0 && !isShifted) tally.resumed++;
    if (ofAbove > 0 && ofOwn === 0) tally.followed++;
    if (ofAbove === 2) tally[ofOwn === 2 ? "repeated" : "echoed"]++;
    if (ofOwn === 2 && ofAbove < 2 && !isShifted) tally.returned++;
  }

  #askAboutTurns(): void {
    const { header } = this.#reading;
    const { quotes, turns, apart } = this.#tally;
    const areApart = apart >= TELLING_LEAPS && apart > 0.75 * turns;
    if (areApart && !header.plays("symbol")) throw this.#question("symbol");
    if (quotes.length <= MOST_LABELS && areVenues(this.#tally, this.#steps))
      throw this.#question(header.plays("venue") ? "symbol" : "venue");
  }

  #question(role: "symbol" | "venue", row?: number): InputError {
    const { cells } = this.#reading;
    const fault = `The column "${shortened(this.#tally.column)}" of ${cells.file} seems to part the quotes of several ${role === "symbol" ? "instruments" : "venues"}.`;
    const remedy = `Name it in columns.${role} and choose one with ${role}, or remove it if they are one book.`;
    const place = row === undefined ? { file: cells.file } : cells.place(row);
    return new InputError(`${fault} ${remedy}`, { ...place, field: `columns.${role}` });
  }
}
