/** A file's names and first rows, against which a guess at its columns is checked. */
import { parseCell } from "../../table/numerals.ts";
import type { Heading } from "../../table/source.ts";

export const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** An empty level may be marked by 0, or by the largest integer or double. */
const isPrice = (value: number): boolean => value !== 0 && Math.abs(value) < 9e18;

export class Sample {
  readonly names: readonly string[];
  readonly plainNames: readonly string[];
  readonly decimalComma?: boolean;
  readonly #rows: Heading["sample"];
  readonly #numbers: (readonly number[])[] = [];

  constructor(names: readonly string[], { sample, decimalComma }: Pick<Heading, "sample" | "decimalComma">) {
    this.names = names;
    this.plainNames = names.map(plain);
    this.decimalComma = decimalComma;
    this.#rows = sample;
  }

  get columns(): number[] {
    return [...this.names.keys()];
  }

  texts(column: number): string[] {
    return this.#rows.map((row) => row[column] ?? "");
  }

  /** NaN for a cell that is no number. */
  numbers(column: number): readonly number[] {
    this.#numbers[column] ??= this.texts(column).map((text) => parseCell(text, this.decimalComma) ?? Number.NaN);
    return this.#numbers[column];
  }

  /** The rows that differ from the one above in any of these columns of numbers. */
  changesIn(...columns: number[]): number[] {
    const changes = (row: number): boolean =>
      columns.some((column) => Math.abs(this.numbers(column)[row] - this.numbers(column)[row - 1]) > 0);
    return [...this.#rows.keys()].filter(changes);
  }

  changesOfText(column: number): number[] {
    return this.texts(column).flatMap((text, row, texts) => (row > 0 && text && text !== texts[row - 1] ? row : []));
  }

  /** The share of the rows with a price in both columns in which the first is the higher, less that in which it is lower. */
  lead(first: number, second: number): number {
    const others = this.numbers(second);
    const signs = this.numbers(first).flatMap((price, row) =>
      isPrice(price) && isPrice(others[row]) ? Math.sign(price - others[row]) : [],
    );
    return signs.reduce((sum, sign) => sum + sign, 0) / signs.length;
  }
}
