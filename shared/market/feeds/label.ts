import type { Records } from "../../table/records.ts";
import { Words } from "./source.ts";

/** One more than a message lists. */
const MOST_LISTED = 41;

/** The symbol or the venue: the one that was asked for, or else the only one there is. */
export class Label {
  readonly field: "symbol" | "venue";
  readonly isAsked: boolean;
  chosen?: string;
  readonly seen: string[] = [];
  readonly #words: Words<boolean>;

  constructor(field: Label["field"], column: number, asked?: string | number, before?: string) {
    this.field = field;
    this.isAsked = asked !== undefined;
    this.chosen = asked?.toString() ?? before;
    if (before !== undefined) this.seen.push(before);
    this.#words = new Words(column, (word) => {
      const isSame = (other: string): boolean => other.toLowerCase() === word.toLowerCase();
      if (this.seen.length < MOST_LISTED && !this.seen.some(isSame)) this.seen.push(word);
      this.chosen ??= word;
      return isSame(this.chosen);
    });
  }

  keeps(row: Records): boolean {
    return this.#words.at(row);
  }
}
