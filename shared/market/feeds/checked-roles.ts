/** Checks the roles that a header's names suggest against its first rows, and fills those that the names leave open. */
import { clockAmong, dateAmong } from "./clock-columns.ts";
import {
  instrumentAmong,
  quotesInLists,
  splitterAmong,
  splitterOfRows,
  venueAmong,
  venueOfSides,
} from "./instrument-column.ts";
import { besidePrice, bestPrice, checkedQuote, listsAmong } from "./level-columns.ts";
import type { Role, RoleColumns } from "./options.ts";
import type { Sample } from "./sample.ts";
import { initialsSides, spellsSides } from "./side-words.ts";

/** What a column of any name says when it tells snapshots, trades or deletions from other rows. */
const ACTION_WORD = /^(snap|snapshot|trades?|delete|remove)$/i;

const TELLING_ROWS = 20;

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

  const isOneLabel = (column?: number): boolean => column === undefined || new Set(sample.texts(column)).size === 1;

  const lists = (["bid", "ask"] as const).map((side) => listsAmong(sample, side));
  if ((named.bids ?? named.asks) === undefined && !lists.includes(undefined) && !fixed.includes("bid")) {
    [columns.bids, columns.asks] = lists;
    if (lists.includes(named.bid)) columns.bid = columns.ask = undefined;
  }
  for (const side of ["bid", "ask"] as const) choose(side, () => bestPrice(sample, side, columns[side]));
  if (!fixed.includes("bid") && !fixed.includes("ask"))
    [columns.bid, columns.ask] = checkedQuote(sample, columns.bid, columns.ask);
  for (const side of ["bid", "ask"] as const) {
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

  // Sierra Chart's BidVolume and AskVolume are what a trade took, so one of them is always 0.
  const [bidSizes, askSizes] = [columns.bidSize, columns.askSize].map((column) => sample.numbers(column ?? -1));
  const isTraded = (size: number, row: number): boolean =>
    (size === 0) !== (askSizes[row] === 0) && [bid, ask].every((price) => sample.numbers(price ?? -1)[row] > 0);
  if (bidSizes.length >= TELLING_ROWS && bidSizes.every(isTraded))
    for (const size of ["bidSize", "askSize"] as const) choose(size, () => undefined);

  // A venue that tells no time leaves its column empty, beside the recorder's.
  const isTimeless = named.time !== undefined && !sample.texts(named.time).some(Boolean);
  const moves = isQuoted ? sample.changesIn(bid, ask) : sample.changesOfText(columns.bids ?? -1);
  choose(
    "time",
    () =>
      clockAmong(sample, free(), moves, isTimeless ? undefined : named.time) ?? (isTimeless ? named.time : undefined),
  );
  choose("date", () => named.date ?? dateAmong(sample, free()));

  const price = isQuoted || columns.bids !== undefined ? undefined : (columns.price ?? columns.value);
  if (price !== undefined && columns.side === undefined) {
    const others = [columns.action ?? [], free()].flat();
    const type = others.find((column) => spellsSides(sample.texts(column)));
    const initials = others.find(
      (column) => price === columns.price && initialsSides(sample.texts(column), sample.numbers(price)),
    );
    if (type !== undefined) choose("action", () => type);
    else if (initials !== undefined && initials === columns.action) choose("action", () => undefined);
    if (type === undefined && initials !== columns.action) columns.side = initials;
  }

  if (isQuoted) choose("venue", () => named.venue ?? venueAmong(sample, free()));
  choose("symbol", () => {
    const known = named.symbol ?? instrumentAmong(sample, free(), symbol);
    if (!isOneLabel(known) || !isOneLabel(columns.venue)) return known;
    if (isQuoted)
      return (
        splitterAmong(sample, free(), sample.numbers(columns.bid as number), sample.numbers(columns.ask as number)) ??
        known
      );
    if (price !== undefined) return splitterOfRows(sample, free(), { ...columns, price }) ?? known;
    const { bids, asks } = columns;
    // A capture's own columns are all understood.
    if (bids === undefined || asks === undefined || sample.names.includes("subscription")) return known;
    const labels = free().filter((column) => sample.texts(column).every(Boolean));
    return splitterAmong(sample, labels, ...quotesInLists(sample, bids, asks)) ?? known;
  });
  const { action } = columns;
  if (price !== undefined && action !== undefined && isOneLabel(columns.symbol) && spellsSides(sample.texts(action)))
    choose("venue", () => named.venue ?? venueOfSides(sample, free(), action, price));
  const holdsActions = (column: number): boolean => sample.texts(column).some((word) => ACTION_WORD.test(word));
  if (!isQuoted && (columns.side ?? columns.bids) !== undefined)
    choose("action", () => columns.action ?? free().find(holdsActions));
  return columns;
}
