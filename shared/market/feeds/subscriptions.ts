/** Two of a capture's subscriptions, such as to a book at two depths, tell the same things twice. One of them is read. */
import { InputError } from "../../errors.ts";
import { shortened } from "../../table/columns.ts";
import { isTicker } from "../../table/containers/json/events.ts";
import type { Heading } from "../../table/source.ts";
import type { ChosenSubscription } from "./carry.ts";
import type { Words } from "./cells.ts";
import type { Reading } from "./feed.ts";

const MOST_CHOSEN = 2000;
/** After so many messages of others and none of its own, a subscription has ended. */
const LONGEST_SILENCE = 10_000;

const CAPTURE_COLUMNS = ["message", "symbol", "subscription"];

export const isCapture = ({ header }: Heading): boolean => CAPTURE_COLUMNS.every((name) => header?.includes(name));

export class Subscriptions {
  readonly #reading: Reading;
  readonly #chosen: Map<string, ChosenSubscription>;
  readonly #kinds: Words<string>;
  readonly #symbols: Words<string>;
  readonly #names: Words<string>;

  /** Undefined unless the file is a capture. */
  static of(reading: Reading): Subscriptions | undefined {
    const columns = CAPTURE_COLUMNS.map((name) => reading.source.header?.indexOf(name) as number);
    return isCapture(reading.source) ? new Subscriptions(reading, columns) : undefined;
  }

  constructor(reading: Reading, columns: readonly number[]) {
    reading.carry.subscriptions ??= new Map();
    this.#reading = reading;
    this.#chosen = reading.carry.subscriptions;
    [this.#kinds, this.#symbols, this.#names] = columns.map((column) => reading.cells.words(column, shortened));
  }

  /** Whether each row of a batch is read. For each symbol and kind of message, the first batch's busiest is chosen. */
  sift(rows: number): boolean[] {
    const topics = Array.from({ length: rows }, (_, row) => `${this.#kinds.at(row)} ${this.#symbols.at(row)}`);
    this.#choose(topics);
    return topics.map((topic, row) => {
      const [name, chosen] = [this.#names.at(row), this.#chosen.get(topic)];
      if (name === "" || !chosen) return true;
      chosen.silence = name === chosen.name ? 0 : chosen.silence + 1;
      if (chosen.silence < LONGEST_SILENCE) return name === chosen.name;
      const fault = `The messages of "${chosen.name}" have stopped, and those of "${name}" go on.`;
      throw new InputError(
        `${fault} Remove those of one, or send the two stretches apart.`,
        this.#reading.cells.place(row),
      );
    });
  }

  #choose(topics: readonly string[]): void {
    const counts = new Map<string, Map<string, number>>();
    for (const [row, topic] of topics.entries()) {
      const name = this.#names.at(row);
      if (name === "" || this.#chosen.has(topic)) continue;
      const own = counts.get(topic) ?? new Map<string, number>();
      counts.set(topic, own.set(name, isTicker(name) ? 0 : (own.get(name) ?? 0) + 1));
    }
    for (const [topic, own] of counts) {
      const [name] = [...own].reduce((busiest, other) => (other[1] > busiest[1] ? other : busiest));
      if (this.#chosen.size < MOST_CHOSEN) this.#chosen.set(topic, { name, silence: 0 });
    }
  }
}
