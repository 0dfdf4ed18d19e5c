import type { TimeUnit } from "../tape/tape.ts";
import type { DateOrder } from "../times.ts";
import type { WindowOptions } from "../window.ts";

/** What a column of a feed can hold. */
export const roles = [
  "time",
  "date",
  "bid",
  "ask",
  "bidSize",
  "askSize",
  "value",
  "id",
  "action",
  "side",
  "price",
  "size",
  "symbol",
  "venue",
] as const;
export type Role = (typeof roles)[number];

/** All are inferred from the file where it tells. A window of full timestamps chooses a day, as `date` does. */
export interface FeedOptions extends WindowOptions {
  /** In currency. */
  readonly tick?: number;
  /** As 2024-05-17: the day to take from a file of several, or the day of a file that has no dates. */
  readonly date?: string;
  readonly timeZone?: string;
  readonly timeUnit?: TimeUnit;
  readonly dateOrder?: DateOrder;
  readonly venue?: string | number;
  readonly symbol?: string | number;
  /** The file's prices are divided by this. */
  readonly priceScale?: number;
  /** The file's sizes are multiplied by this. */
  readonly lotSize?: number;
  /** Picks the column of a ready series that has several. */
  readonly measure?: string;
  readonly columns?: Readonly<Partial<Record<Role, string>>>;
}
