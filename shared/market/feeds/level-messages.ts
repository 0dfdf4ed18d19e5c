/** What a row of a feed of price levels says of the message that it belongs to: its numbers, and whether it is a snapshot. */
import { InputError } from "../../errors.ts";
import type { NumberColumn } from "../../table/typed-columns.ts";
import type { Cells, Rows, Words } from "./cells.ts";
import type { Reading } from "./feed.ts";
import { YES } from "./side-words.ts";

export const SNAPSHOT_WORD = /^(snap|snapshot|partial|image|refresh|reset|clear)$/i;
const UPDATE_WORD = /^(set|delta|diff|l2update|incremental)$/i;

export class LevelMessages {
  /** The file tells snapshots from updates, so that its first rows need not be the book. */
  readonly #isSampleMarked: boolean;
  readonly #cells: Cells;
  readonly #flags?: Words<boolean>;
  readonly #types?: Words<boolean>;
  readonly #sequence?: NumberColumn;
  readonly #first?: NumberColumn;
  readonly #previous?: NumberColumn;

  constructor({ header, cells }: Reading) {
    const [flag, type] = [header.optional("snapshot"), header.optional("action")];
    this.#cells = cells;
    this.#flags = flag === undefined ? undefined : cells.words(flag, (word, row) => this.#isFlagged(word, row, flag));
    // Beside lists, which have no side, Kaiko's s can mean nothing else.
    const isSnapshot = (word: string): boolean => SNAPSHOT_WORD.test(word) || (word === "s" && header.plays("bids"));
    this.#types = type === undefined ? undefined : cells.words(type, isSnapshot);
    [this.#sequence, this.#first, this.#previous] = (["sequence", "firstSequence", "previousSequence"] as const)
      .map((role) => header.optional(role))
      .map((index) => (index === undefined ? undefined : cells.numbers(index)));
    this.#isSampleMarked =
      header.sampleOf(flag).some(Boolean) ||
      header.sampleOf(type).some((word) => isSnapshot(word) || UPDATE_WORD.test(word));
  }

  isSnapshot(row: number): boolean {
    return (this.#flags ?? this.#types)?.at(row) ?? false;
  }

  /** By the first rows, or by any of the first batch. */
  marksSnapshots({ count, kept }: Rows): boolean {
    return this.#isSampleMarked || kept.subarray(0, count).some((row) => this.isSnapshot(row));
  }

  /** In a file whose first rows were taken for the book, since none was marked as a snapshot. */
  refuseSnapshot(row: number): void {
    if (!this.isSnapshot(row)) return;
    const fault = `The first snapshot of ${this.#cells.file} comes after many updates, which may not be the whole book.`;
    const remedy = "Remove the rows above it, or mark the opening book as a snapshot too.";
    throw new InputError(`${fault} ${remedy}`, this.#cells.place(row));
  }

  /** NaN where there is none, as for `previous`. */
  sequence(row: number): number {
    return this.#sequence ? this.#cells.number(this.#sequence, row) : Number.NaN;
  }

  previous(row: number, countsByOne: boolean): number {
    const stated = this.#previous ? this.#cells.number(this.#previous, row) : Number.NaN;
    if (stated >= 0) return stated;
    const first = this.#first ? this.#cells.number(this.#first, row) : Number.NaN;
    return (first >= 0 || !countsByOne ? first : this.sequence(row)) - 1;
  }

  /** Some venues number all their books from one count, and then a skipped number means nothing. */
  countsByOne({ count, kept }: Rows): boolean {
    let [ones, others] = [0, 0];
    for (let k = 1; k < count; k++) {
      const step = this.sequence(kept[k]) - this.sequence(kept[k - 1]);
      if (step === 1) ones++;
      else if (step > 1) others++;
    }
    return ones > 2 * others;
  }

  #isFlagged(word: string, row: number, index: number): boolean {
    if (YES.test(word) || SNAPSHOT_WORD.test(word)) return true;
    if (/^(false|f|0(\.0)?|no|n|update|)$/i.test(word) || UPDATE_WORD.test(word)) return false;
    throw this.#cells.refuse(row, { index }, "true or false");
  }
}
