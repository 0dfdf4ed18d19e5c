/** A file's prices in currency, and its sizes in shares or coins. */
import { allStepsWithin, allWithin } from "../../numerics/simd/columns.ts";
import type { NumberColumn } from "../../table/typed-columns.ts";
import { tidy } from "../book/ladder.ts";
import { fromFloat32, unevenStepOf, wereFloat32 } from "../tape/tick.ts";
import type { Cells, Rows } from "./cells.ts";
import type { Reading } from "./feed.ts";

/** Databento writes the largest 64-bit integer for a price that there is not. */
const NO_PRICE = 9e18;
const DATABENTO_SCALE = 1e9;
/** A tenth of a cent in Databento's fixed point, and more than a whole price in its decimal form. */
const LEAST_FIXED_POINT = 1e6;
const LARGEST_PRICE = 1e12;
/** Up to here, `tidy` leaves a size of nine decimals as it is. */
const LARGEST_TIDY_SIZE = 1e6;

export const areTidy = (sizes: Float64Array): boolean => allStepsWithin(sizes, 1e9, 0, LARGEST_TIDY_SIZE);

export class Units {
  /** For Databento, the first price tells. */
  priceScale?: number;
  readonly lotSize: number;
  readonly isFloat32?: boolean;
  readonly unevenStep?: number;
  readonly #cells: Cells;

  constructor({ format, header, cells, options, before }: Reading, lotSize = 1) {
    const prices = header.firstPrices.filter((price) => price !== 0 && Math.abs(price) <= LARGEST_PRICE);
    this.isFloat32 = before?.isFloat32 || wereFloat32(prices) || undefined;
    const isTickKnown = this.isFloat32 || options.tick !== undefined;
    this.unevenStep = before ? before.unevenStep : isTickKnown ? undefined : unevenStepOf(prices);
    this.priceScale = options.priceScale ?? before?.priceScale ?? (format.startsWith("databento") ? undefined : 1);
    this.lotSize = options.lotSize ?? before?.lotSize ?? lotSize;
    this.#cells = cells;
  }

  /** NaN where there is none. */
  price(column: NumberColumn, row: number): number {
    const written = column.values[row];
    const isPlain = this.priceScale === 1 && !this.isFloat32 && Math.abs(written) <= LARGEST_PRICE;
    return isPlain ? written : this.#scaled(column, row);
  }

  /** Of the rows that are kept. Says whether all were prices as they stood. */
  prices(column: NumberColumn, rows: Rows, into: Float64Array): boolean {
    const { count, kept } = rows;
    const isPlain = this.priceScale === 1 && !this.isFloat32;
    if (isPlain && allWithin(rows.gather(column.values, into), -LARGEST_PRICE, LARGEST_PRICE)) return true;
    for (let k = 0; k < count; k++) into[k] = this.price(column, kept[k]);
    return false;
  }

  size(column: NumberColumn, row: number): number {
    return tidy(this.#cells.size(column, row) * this.lotSize);
  }

  /** Of the rows that are kept, and 0 where the price is NaN. Without `prices`, none is. */
  sizes(column: NumberColumn, rows: Rows, into: Float64Array, prices?: Float64Array): void {
    const { count, kept } = rows;
    const isPlain = this.lotSize === 1 && !prices;
    if (isPlain && areTidy(rows.gather(column.values, into))) return;
    for (let k = 0; k < count; k++) into[k] = prices && Number.isNaN(prices[k]) ? 0 : this.size(column, kept[k]);
  }

  #scaled(column: NumberColumn, row: number): number {
    const written = this.#cells.number(column, row);
    if (!(Math.abs(written) < NO_PRICE)) return Number.NaN;
    if (written === 0) return 0;
    this.priceScale ??= Number.isInteger(written) && Math.abs(written) >= LEAST_FIXED_POINT ? DATABENTO_SCALE : 1;
    const price = (this.isFloat32 ? fromFloat32(written) : written) / this.priceScale;
    if (Math.abs(price) <= LARGEST_PRICE) return price;
    throw this.#cells.refuse(row, column, "a price in currency, or priceScale to divide it by");
  }
}
