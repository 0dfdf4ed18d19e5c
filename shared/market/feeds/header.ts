/** What a file's header tells: which column plays each role. */
import { InputError } from "../../errors.ts";
import { listed, shortened } from "../../table/columns.ts";
import type { Heading } from "../../table/source.ts";
import type { TapeInfo } from "../tape/tape.ts";
import { checkedRoles } from "./checked-roles.ts";
import { otherSideOf, spellingOf, unnamedFraction } from "./clock-columns.ts";
import {
  aliases,
  type FeedOptions,
  isAllVenues,
  nationalAliases,
  type Role,
  type RoleColumns,
  roles,
} from "./options.ts";
import { rolesByData } from "./positions.ts";
import type { TimeColumns } from "./row-times.ts";
import { plain, Sample } from "./sample.ts";

/** Made once, since a live feed has a header read for each batch. */
const aliasLists = Object.fromEntries(roles.map((role) => [role, aliases[role].split(" ").map(plain)]));

export class Header {
  readonly file: string;
  readonly sample: Sample;
  readonly #names: readonly string[];
  readonly #firstRow: readonly string[];
  readonly #plainNames: readonly string[];
  readonly #columns: RoleColumns = {};
  readonly #isNamed: boolean;
  readonly #option: string;
  /** The name of each column that has been asked for, or its position. */
  readonly used: Partial<Record<Role, string>> = {};

  /** `option` is what the caller knows `options.columns` as. */
  constructor(heading: Heading, options: FeedOptions, option = "columns") {
    const { name, header, sample, width } = heading;
    const { columns = {}, measure } = options;
    this.file = name;
    this.#names = header ?? Array.from({ length: width }, (_, column) => String(column + 1));
    this.#firstRow = sample[0] ?? [];
    this.sample = new Sample(this.#names, heading);
    this.#plainNames = this.sample.plainNames;
    this.#isNamed = header !== undefined;
    this.#option = option;
    const mapped = roles.filter((role) => columns[role] !== undefined);
    for (const role of mapped) this.#columns[role] = this.#mapped(role, columns[role] as string | number);
    if (this.#isSampled()) this.#columns.time ??= this.find("tsrecv");
    // Databento numbers its instruments as well as naming them.
    if (/^\d+$/.test(String(options.symbol)) && this.names("tsevent", "tsrecv")) {
      const isNamedSo = this.sampleOf(this.find("symbol")).some((symbol) => /^\d+$/.test(symbol));
      if (!isNamedSo) this.#columns.symbol ??= this.find("instrument_id");
    }
    const isNational = this.#takeNationalQuote(options);
    const fixed = roles.filter((role) => this.plays(role));
    for (const role of roles) {
      if (role === "venue" && isNational) continue;
      const present = aliasLists[role].filter((alias) => this.#plainNames.includes(alias));
      const names = [...(role === "value" && measure ? [measure] : []), ...present];
      const taken = Object.values(this.#columns);
      this.#columns[role] ??= names.map((alias) => this.find(alias)).find((j) => j !== undefined && !taken.includes(j));
    }
    // pandas writes an index of times with no name.
    if (header?.[0] === "" && /:|^\d{10}/.test(this.#firstRow[0] ?? "")) this.#columns.time ??= 0;
    if (!this.#plainNames.some((name) => /^[a-z][a-z\d]+$/.test(name))) this.#takeRolesByData(heading);
    this.#columns = checkedRoles(this.sample, this.#columns, fixed, options.symbol);
  }

  /** In Databento's books at fixed intervals, ts_recv is the interval's end and ts_event the last trade's time. */
  #isSampled(): boolean {
    const [type] = this.sampleOf(this.find("rtype"));
    return this.names("bidpx00") && !this.names("action") && (type ? /^19[2356]$|bbo/i.test(type) : this.names("side"));
  }

  /** A venue's quote may stand beside the best of all venues, which is the one read unless a venue is asked for. */
  #takeNationalQuote(options: FeedOptions): boolean {
    const [bid, own] = [this.findAny(nationalAliases.bid), this.findAny("bid bidprice")];
    const isOwnMeant = (options.venue !== undefined && !isAllVenues(options)) || (this.#columns.bid ?? bid) !== bid;
    if (bid === undefined || own === undefined || this.findAny(nationalAliases.ask) === undefined || isOwnMeant)
      return false;
    for (const [role, names] of Object.entries(nationalAliases)) this.#columns[role as Role] ??= this.findAny(names);
    return true;
  }

  /** For a file with no names, or none in an alphabet that the aliases are in. */
  #takeRolesByData(heading: Heading): void {
    const isOtherFeed = this.plays("price") || this.plays("value") || this.file !== "quotes";
    for (const [role, column] of Object.entries(rolesByData(heading)) as [Role, number | undefined][]) {
      const isFree = !Object.values(this.#columns).includes(column as number);
      if (isFree && (!isOtherFeed || role === "time" || role === "date")) this.#columns[role] ??= column;
    }
  }

  /** Unlike `optional`, it does not count the column as used. */
  columnOf(role: Role): number | undefined {
    return this.#columns[role];
  }

  /** The first rows' cells in a column, if there is one. */
  sampleOf(column?: number): string[] {
    return column === undefined ? [] : this.sample.texts(column);
  }

  release(role: Role): void {
    this.#columns[role] = undefined;
  }

  reassign(from: Role, to: Role): void {
    this.#columns[to] = this.#columns[from];
  }

  /** The first that the file has of these names, which are parted by spaces. */
  findAny(names: string): number | undefined {
    const name = names.split(" ").find((name) => this.names(name));
    return name === undefined ? undefined : this.find(name);
  }

  /** Those of the first rows, as they are written. */
  get firstPrices(): number[] {
    const { bid, ask, price } = this.#columns;
    return (bid === undefined ? [price] : [bid, ask]).flatMap((j) => (j === undefined ? [] : this.sample.numbers(j)));
  }

  get spareColumns(): number[] {
    return this.sample.columns.filter((column) => !Object.values(this.#columns).includes(column));
  }

  /** Whether each role has a column. */
  plays(...wanted: Role[]): boolean {
    return wanted.every((role) => this.#columns[role] !== undefined);
  }

  /** Whether some column has one of these names, which are in lower case and without punctuation. */
  names(...names: string[]): boolean {
    return names.some((name) => this.#plainNames.includes(name));
  }

  /** What the first row has in a role's column. */
  firstCell(role: Role): string {
    return this.#firstRow[this.#columns[role] ?? -1] ?? "";
  }

  /** Gives a role with no column the one column that tells neither the time nor the instrument, if there is just one. */
  assignSoleOther(role: Role): void {
    const { time, date, symbol, venue } = this.#columns;
    const others = [...this.#names.keys()].filter((j) => this.#names[j] && ![time, date, symbol, venue].includes(j));
    if (others.length === 1) this.#columns[role] ??= others[0];
  }

  find(name: string): number | undefined {
    const column = this.#plainNames.indexOf(plain(name));
    if (column < 0) return undefined;
    if (this.#plainNames.lastIndexOf(plain(name)) === column) return column;
    const fault = `Two columns of ${this.file} are named "${shortened(this.#names[column])}". Rename one.`;
    throw new InputError(fault, { file: this.file, column: this.#names[column] });
  }

  optional(role: Role): number | undefined {
    const column = this.#columns[role];
    if (column !== undefined) this.used[role] = this.#names[column];
    return column;
  }

  required(role: Role): number {
    const column = this.optional(role);
    if (column !== undefined) return column;
    const place = { file: this.file, field: `${this.#option}.${role}` };
    if (!this.#isNamed) {
      throw new InputError(
        `The file ${this.file} has no header, and its rows do not tell which column is the ${role}. The first is: ` +
          `${listed(this.#firstRow)}. Give positions with the option ${this.#option}, as {"${role}": 1}. ` +
          "LOBSTER's two files go as messages and orderbook.",
        place,
      );
    }
    const list = this.spareColumns.find((column) => this.sampleOf(column).some((text) => text.startsWith("[")));
    const ofList =
      list === undefined
        ? ""
        : ` The column "${shortened(this.#names[list])}" holds lists, whose values have no names: give each value that is needed a column of its own.`;
    throw new InputError(
      `No column of ${this.file} is recognised as the ${role}. Its columns are: ${listed(this.#names)}. ` +
        `Name the right one with the option ${this.#option}, as {"${role}": "…"}.` +
        (role === "bid" ? " If each row is of one side, name its side, price and size instead." : "") +
        ofList,
      place,
    );
  }

  timeColumns({ timeUnit }: FeedOptions, before?: TapeInfo): TimeColumns {
    const time = this.required("time");
    if (otherSideOf(this.sample, time) !== undefined) {
      const fault = `The column "${shortened(this.#names[time])}" of ${this.file} is the time of one side alone.`;
      throw new InputError(`${fault} Add a column time, with the later of the two sides' times.`, { file: this.file });
    }
    const spelling = spellingOf(this.sample, time, timeUnit);
    const parts = before || spelling.fraction ? undefined : unnamedFraction(this.sample, time, this.spareColumns);
    if (parts !== undefined) {
      const fault = `The column "${shortened(this.#names[parts])}" of ${this.file} seems to count the parts of each second.`;
      throw new InputError(`${fault} Rename it millis, micros or nanos, or remove it.`, { file: this.file });
    }
    return { time, date: this.optional("date"), ...spelling, ...(before && { packed: before.packed }) };
  }

  #mapped(role: Role, given: string | number): number {
    const name = String(given);
    const named = this.#names.includes(name) ? this.#names.indexOf(name) : this.find(name);
    if (named !== undefined && typeof given === "string") return named;
    if (/^[1-9]\d*$/.test(name) && Number(name) <= this.#names.length) return Number(name) - 1;
    const fault = `The file ${this.file} has no column "${shortened(name)}". Its columns are: ${listed(this.#names)}.`;
    throw new InputError(fault, { file: this.file, field: `${this.#option}.${role}` });
  }
}
