/** Checks the roles that a header's names suggest against its first rows, and fills those that the names leave open. */
import { clockAmong, dateAmong } from "./clock-columns.ts";
import { instrumentAmong, splitterAmong, venueAmong } from "./instrument-column.ts";
import { besidePrice, bestPrice } from "./level-columns.ts";
import type { Role } from "./options.ts";
import type { Sample } from "./sample.ts";

export type RoleColumns = Partial<Record<Role, number>>;

/** The `fixed` roles stay as they are: the caller has named them, or an earlier part of the day. */
export function checkedRoles(
  sample: Sample,
  named: RoleColumns,
  fixed: readonly Role[],
  symbol?: string | number,
): RoleColumns {
  const columns = { ...named };
  const free = (): number[] => sample.columns.filter((column) => !Object.values(columns).includes(column));
  const choose = (role: Role, column: () => number | undefined): void => {
    if (!fixed.includes(role)) columns[role] = column();
  };

  for (const side of ["bid", "ask"] as const) {
    choose(side, () => bestPrice(sample, side, named[side]));
    const [price, size] = [columns[side], `${side}Size` as const];
    if (price === undefined) continue;
    const beside = besidePrice(sample, side, price, "size");
    choose(size, () => (/\d/.test(sample.names[price]) ? (beside ?? named[size]) : (named[size] ?? beside)));
  }
  const { bid, ask, bidSize, askSize } = columns;
  const isQuoted = bid !== undefined && ask !== undefined;
  // A broker's "buy" is the price at which its client buys.
  if (isQuoted && !fixed.includes("bid") && sample.plainNames[bid].includes("buy") && sample.lead(bid, ask) > 0.9) {
    Object.assign(columns, { bid: ask, ask: bid, bidSize: askSize, askSize: bidSize });
  }

  choose("time", () => clockAmong(sample, free(), isQuoted ? sample.changesIn(bid, ask) : [], named.time));
  choose("date", () => named.date ?? dateAmong(sample, free()));

  if (isQuoted) choose("venue", () => named.venue ?? venueAmong(sample, free()));
  choose("symbol", () => {
    const known = named.symbol ?? instrumentAmong(sample, free(), symbol);
    const isOneLabel = (column?: number): boolean => column === undefined || new Set(sample.texts(column)).size === 1;
    if (!isQuoted || !isOneLabel(known) || !isOneLabel(columns.venue)) return known;
    return splitterAmong(sample, free(), columns.bid as number, columns.ask as number) ?? known;
  });
  return columns;
}
