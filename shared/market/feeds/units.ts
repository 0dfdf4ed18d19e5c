/** A file's prices in currency, and its sizes in shares or coins. */
import type { Records } from "../../table/records.ts";
import { tidy } from "../book/ladder.ts";
import type { Reading } from "./feed.ts";
import { numberAt, refuseCell, sizeAt } from "./source.ts";

/** Databento writes the largest 64-bit integer for a price that there is not. */
const NO_PRICE = 9e18;
const DATABENTO_SCALE = 1e9;
/** A tenth of a cent in Databento's fixed point, and more than a whole price in its decimal form. */
const LEAST_FIXED_POINT = 1e6;
const LARGEST_PRICE = 1e12;

export class Units {
  /** For Databento, the first price tells. */
  priceScale?: number;
  readonly lotSize: number;

  constructor({ header, options, before }: Reading, lotSize = 1) {
    this.priceScale =
      options.priceScale ?? before?.priceScale ?? (header.format.startsWith("databento") ? undefined : 1);
    this.lotSize = options.lotSize ?? before?.lotSize ?? lotSize;
  }

  /** NaN where there is none. */
  price(row: Records, column: number): number {
    const written = numberAt(row, column);
    if (!(Math.abs(written) < NO_PRICE)) return Number.NaN;
    if (written === 0) return 0;
    this.priceScale ??= Number.isInteger(written) && Math.abs(written) >= LEAST_FIXED_POINT ? DATABENTO_SCALE : 1;
    const price = written / this.priceScale;
    if (Math.abs(price) > LARGEST_PRICE)
      throw refuseCell(row, column, "a price in currency, or priceScale to divide it by");
    return price;
  }

  size(row: Records, column: number): number {
    return tidy(sizeAt(row, column) * this.lotSize);
  }
}
