/** What a report is made of, whether it goes to a terminal or a page. */
import { grouped, duration as spelledDuration } from "../../../shared/spelling.ts";

export type Cells = readonly string[];

export type Block =
  | { readonly type: "facts"; readonly title?: string; readonly facts: readonly (readonly [string, string])[] }
  | {
      readonly type: "table";
      readonly title: string;
      readonly head: Cells;
      readonly rows: readonly Cells[];
      readonly more?: string;
    }
  | Bars
  | { readonly type: "sentences"; readonly title: string; readonly sentences: readonly string[] };

export interface Bars {
  readonly type: "bars";
  readonly title: string;
  /** In order of time. Null where nothing was observed. */
  readonly shares: readonly (number | null)[];
  readonly from: string;
  readonly to: string;
}

export interface Report {
  readonly title: string;
  readonly blocks: readonly Block[];
}

const NOTHING = "–";

/** A short number, such as a price, is shown whole, and a long one to four digits. */
export function figure(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return String(value ?? NOTHING);
  const size = Math.abs(value);
  if (Number.isInteger(value) && size < 1e15) return grouped(value);
  if (String(size).length <= 8) return String(value);
  if (size < 1e-4 || size >= 1e15) return value.toExponential(2);
  return size >= 1000 ? grouped(Math.round(value)) : value.toPrecision(4);
}

export const percent = (share: number): string =>
  Number.isFinite(share) ? `${Number((100 * share).toFixed(1))}%` : NOTHING;

export const duration = (ms?: number | null): string => (ms == null ? NOTHING : spelledDuration(ms));

export function tableOf<Row>(
  title: string,
  rows: readonly Row[],
  columns: Record<string, (row: Row) => unknown>,
): Block[] {
  const cells = rows.map((row) => Object.values(columns).map((cell) => figure(cell(row))));
  return rows.length > 0 ? [{ type: "table", title, head: Object.keys(columns), rows: cells }] : [];
}
