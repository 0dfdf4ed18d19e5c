/** Checks the roles that a header's names suggest against its first rows, and fills those that the names leave open. */
import { clockAmong, dateAmong } from "./clock-columns.ts";
import { instrumentAmong, quotesInLists, splitterAmong, venueAmong } from "./instrument-column.ts";
import { besidePrice, bestPrice } from "./level-columns.ts";
import type { Role } from "./options.ts";
import type { Sample } from "./sample.ts";

/** What a column of any name says when it tells snapshots, trades or deletions from other rows. */
const ACTION_WORD = /^(snap|snapshot|trades?|delete|remove)$/i;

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
    if (!isOneLabel(known) || !isOneLabel(columns.venue)) return known;
    if (isQuoted)
      return (
        splitterAmong(sample, free(), sample.numbers(columns.bid as number), sample.numbers(columns.ask as number)) ??
        known
      );
    const { bids, asks } = columns;
    // A capture's own columns are all understood.
    if (bids === undefined || asks === undefined || sample.names.includes("subscription")) return known;
    const labels = free().filter((column) => sample.texts(column).every(Boolean));
    return splitterAmong(sample, labels, ...quotesInLists(sample, bids, asks)) ?? known;
  });
  const holdsActions = (column: number): boolean => sample.texts(column).some((word) => ACTION_WORD.test(word));
  if (!isQuoted && (columns.side ?? columns.bids) !== undefined)
    choose("action", () => named.action ?? free().find(holdsActions));
  return columns;
}
