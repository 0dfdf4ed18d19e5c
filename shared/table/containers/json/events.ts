/** The plain names that every exchange's messages are given. */

export interface MarketEvent {
  readonly message: "quote" | "levels" | "order" | "trade";
  /** What it came by, less the symbol. A snapshot that was fetched has none. */
  readonly subscription?: string;
  /** The matching engine's, where the message has several. */
  timestamp?: unknown;
  local_timestamp?: unknown;
  symbol?: unknown;
  readonly bid?: unknown;
  readonly bid_size?: unknown;
  readonly ask?: unknown;
  readonly ask_size?: unknown;
  /** Lists of price and size. A size of 0 deletes the level. */
  readonly bids?: unknown;
  readonly asks?: unknown;
  readonly is_snapshot?: boolean;
  /** The book is cut to so many levels after each update, since those that fall beyond are not deleted. */
  readonly kept_levels?: number;
  readonly first_sequence?: unknown;
  readonly sequence?: unknown;
  /** The sequence number at which the book must stand for this update to follow without a gap. */
  readonly previous_sequence?: unknown;
  readonly price?: unknown;
  readonly size?: unknown;
  /** The aggressor's, or the order's own. */
  readonly side?: "buy" | "sell";
  /** Of a trade, the resting order's. */
  readonly order_id?: unknown;
  /** A cancellation's size is what it takes off. `none` leaves the book alone, but uses up a sequence number. */
  readonly action?: "add" | "modify" | "cancel" | "delete" | "match" | "clear" | "none";
}

/** A ticker shows the best quote only now and then: at a trade, or at intervals. */
export const isTicker = (subscription: string): boolean => /^(24hr)?tickers?\b/i.test(subscription);

export type Origin = Pick<MarketEvent, "timestamp" | "symbol"> & { readonly channel?: string };

export const quote = (
  { channel, timestamp, symbol }: Origin,
  bid: unknown,
  bid_size: unknown,
  ask: unknown,
  ask_size: unknown,
): MarketEvent => ({
  message: "quote",
  subscription: channel,
  timestamp,
  symbol,
  bid,
  bid_size,
  ask,
  ask_size,
});

export const trade = (
  { channel, timestamp, symbol }: Origin,
  price: unknown,
  size: unknown,
  isBought?: boolean,
): MarketEvent => ({
  message: "trade",
  subscription: channel,
  timestamp,
  symbol,
  price,
  size,
  side: isBought === undefined ? undefined : isBought ? "buy" : "sell",
});

export const levels = (
  { channel, timestamp, symbol }: Origin,
  bids: unknown,
  asks: unknown,
  is_snapshot: boolean,
  sequence?: unknown,
  previous_sequence?: unknown,
): MarketEvent => ({
  message: "levels",
  subscription: channel,
  timestamp,
  symbol,
  bids: bids ?? [],
  asks: asks ?? [],
  is_snapshot,
  sequence,
  previous_sequence,
});

export const order = (
  { channel, timestamp, symbol }: Origin,
  fields: Pick<MarketEvent, "action" | "order_id" | "side" | "price" | "size" | "sequence" | "is_snapshot">,
): MarketEvent => ({ message: "order", subscription: channel, timestamp, symbol, ...fields });
