/** Keeps the rows of one symbol, one venue and one day. Several are never run together: the caller is asked which. */
import { InputError } from "../../errors.ts";
import { listed } from "../../table/columns.ts";
import { LabelColumn } from "../../table/typed-columns.ts";
import { dateOf } from "../clock.ts";
import { leapsEachMinute } from "../pauses.ts";
import type { TapeInfo } from "../tape/tape.ts";
import { type Cells, Rows, Words } from "./cells.ts";
import type { TradingDay } from "./day.ts";
import type { Header } from "./header.ts";
import { ALL_VENUES, type FeedOptions, isAllVenues } from "./options.ts";

export type Timing = TradingDay["timing"] & Pick<TapeInfo, Label["field"] | "participants">;

/** One more than a message lists. */
const MOST_LISTED = 41;

export const sameAs =
  (word: string) =>
  (other: string): boolean =>
    other.normalize().toLowerCase() === word.normalize().toLowerCase();

/** The symbol, the venue or the firm: the one that was asked for, or else the first one met. */
class Label {
  readonly field: "symbol" | "venue" | "participant";
  chosen?: string;
  readonly seen: string[];
  readonly #roots: LabelColumn;
  readonly #classes: LabelColumn;
  readonly #isChosen: (row: number) => boolean;

  /** `suffix` is the column of a share class, which WRDS keeps apart from the symbol: BRK and A make BRK.A. */
  constructor(
    cells: Cells,
    field: Label["field"],
    column: number,
    suffix?: number,
    asked?: string | number,
    before?: string,
  ) {
    this.field = field;
    this.chosen = asked?.toString() ?? before;
    this.seen = before === undefined ? [] : [before];
    this.#roots = cells.ask(new LabelColumn(column));
    this.#classes = suffix === undefined ? this.#roots : cells.ask(new LabelColumn(suffix));
    const classesOf = (root: string): Words<boolean> =>
      new Words(this.#classes, (word) => this.#meet(word === "" || word === "NA" ? root : `${root}.${word}`));
    const [words, roots] = [new Words(this.#roots, (word) => this.#meet(word)), new Words(this.#roots, classesOf)];
    this.#isChosen = suffix === undefined ? (row) => words.at(row) : (row) => roots.at(row).at(row);
  }

  /** Keeps the chosen one's rows. */
  filter(rows: Rows): void {
    const { kept, times, count } = rows;
    const [roots, classes] = [this.#roots.codes, this.#classes.codes];
    const areAlike = rows.areAlikeIn(roots) && (classes === roots || rows.areAlikeIn(classes));
    let passed = 0;
    for (let k = 0; k < count; ) {
      const [from, first] = [k, kept[k]];
      const [root, shareClass] = [roots[first], classes[first]];
      k = areAlike ? count : k + 1;
      while (k < count && roots[kept[k]] === root && classes[kept[k]] === shareClass) k++;
      if (!this.#isChosen(first)) continue;
      for (let i = from; passed < from && i < k; i++) {
        kept[passed + i - from] = kept[i];
        times[passed + i - from] = times[i];
      }
      passed += k - from;
    }
    rows.count = passed;
  }

  /** Keeps every row, and notes the names. */
  survey({ kept, count }: Rows): void {
    for (let k = 0; k < count; k++) this.#isChosen(kept[k]);
  }

  #meet(word: string): boolean {
    if (this.seen.length < MOST_LISTED && !this.seen.some(sameAs(word))) this.seen.push(word);
    this.chosen ??= word;
    return sameAs(word)(this.chosen);
  }
}

/** A refusal that one of a few values of an option answers. */
export class Choice extends InputError {
  readonly choices: string[];

  constructor(message: string, file: string, field: string, choices: readonly string[]) {
    super(message, { file, field });
    this.choices = choices.toSorted();
  }
}

export const noRows = (file: string): InputError =>
  new InputError(`The file ${file} has no rows of data. Check that it is whole.`, { file });

const noBookRows = (file: string): InputError =>
  new InputError(
    `No row of ${file} is a quote or a change of the book. Check that it has them, and that any column of types spells them bid and ask.`,
    { file },
  );

export class Selection {
  readonly #rows = new Rows();
  readonly #day: TradingDay;
  readonly #options: FeedOptions;
  readonly #asked: Label[] = [];
  readonly #unasked: Label[] = [];
  /** Many firms' orders make one book, so they are only noted. */
  readonly #firms?: Label;
  #hasOtherRows = false;

  /** Without a header, the rows of every symbol and venue are kept, as an index's feed needs. */
  constructor(cells: Cells, day: TradingDay, options: FeedOptions, header?: Header, before?: TapeInfo) {
    this.#day = day;
    this.#options = options;
    for (const field of ["symbol", "venue"] as const) {
      if (field === "venue" && isAllVenues(options)) continue;
      const asked = options[field];
      const column = asked === undefined ? header?.optional(field) : header?.required(field);
      const labels = asked === undefined ? this.#unasked : this.#asked;
      const suffix = field === "symbol" ? header?.find("sym_suffix") : undefined;
      if (column !== undefined) labels.push(new Label(cells, field, column, suffix, asked, before?.[field]));
    }
    const { participant } = options;
    const column = participant === undefined ? header?.optional("participant") : header?.required("participant");
    if (column === undefined) return;
    const firms = new Label(cells, "participant", column, undefined, participant, before?.participant);
    firms.seen.push(...(before?.participants ?? []));
    if (participant === undefined) this.#firms = firms;
    else this.#asked.push(firms);
  }

  /** Those that are kept of a batch of so many rows, or of its rows of one kind. */
  keep(count: number, isOfKind?: (row: number) => boolean): Rows {
    const rows = this.#rows;
    rows.keepAll(count);
    if (isOfKind) rows.retain(isOfKind);
    this.#hasOtherRows ||= rows.count < count;
    for (const label of this.#asked) label.filter(rows);
    this.#day.read(rows);
    for (const label of this.#unasked) label.filter(rows);
    this.#day.admit(rows);
    this.#firms?.survey(rows);
    return rows;
  }

  /** What the rows told. It throws the questions that they raise. */
  finish(file: string): Timing {
    const { timing, otherDates, isAmbiguous } = this.#day;
    if (this.#day.looksLikeSerialDates) {
      const remedy = "Save them as dates with their times, or set timeUnit to s if they are seconds.";
      const fault = `The times of ${file} look like a spreadsheet's day numbers.`;
      throw new InputError(`${fault} ${remedy}`, { file, field: "timeUnit" });
    }
    if (leapsEachMinute(timing)) {
      const fault = `The times of ${file} look like the digits of hours, minutes and seconds, and not like counts.`;
      throw new InputError(`${fault} Write them with their leading zeros or with colons, and leave out timeUnit.`, {
        file,
      });
    }
    if (this.#day.looksLikeSmallerUnits) {
      const fault = `As seconds, the times of ${file} would span ${((timing.last - timing.first) / 3600e9).toFixed(1)} hours.`;
      throw new InputError(`${fault} Set timeUnit to s, ms, us or ns.`, { file, field: "timeUnit" });
    }
    const several = this.#unasked.filter(({ seen }) => seen.length > 1);
    const open = several.map(({ field, seen }): [string, string[]] => [field, seen]);
    if (isAmbiguous) open.push(["date", [...new Set([dateOf(timing) as string, ...otherDates])]]);
    if (open.length > 0) {
      const held = open.map(([field, choices]) => `several ${field}s (${listed(choices.toSorted())})`).join(" and ");
      const options = `${open.length > 1 ? "options" : "option"} ${open.map(([field]) => field).join(" and ")}`;
      const message = `The file ${file} holds ${held}, which are not one book. Choose with the ${options}.`;
      throw new Choice(message, file, ...open[0]);
    }
    const labels = [...this.#asked, ...this.#unasked].map(({ field, chosen }) => [field, chosen]);
    const firms = this.#firms?.seen.filter((name) => name !== "") ?? [];
    const named = firms.length > 1 ? { participants: firms } : firms.length > 0 && { participant: firms[0] };
    return {
      ...timing,
      ...named,
      ...(isAllVenues(this.#options) && { venue: ALL_VENUES }),
      ...Object.fromEntries(labels),
    };
  }

  /** Why no row has begun the day. */
  emptiness(file: string): InputError {
    const missed = this.#asked.find(({ seen, chosen = "" }) => !seen.some(sameAs(chosen)));
    const field = missed?.field ?? (this.#options.date === undefined ? "start" : "date");
    const choices = missed?.seen ?? this.#day.otherDates;
    if (choices.length === 0) return this.#hasOtherRows ? noBookRows(file) : noRows(file);
    const fault = `No row of ${file} has the ${field === "start" ? "date of" : field} ${this.#options[field]}.`;
    return new Choice(`${fault} Choose one of: ${listed(choices.toSorted())}.`, file, field, choices);
  }
}
