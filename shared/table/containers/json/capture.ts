/** A recording of a socket as one table of quotes, levels or orders, and trades. */
import { isTicker, type MarketEvent } from "./events.ts";
import type { Survey } from "./paths.ts";

type Kind = MarketEvent["message"];

const COMMON_COLUMNS = ["timestamp", "local_timestamp", "symbol", "message", "subscription"];
const columnsOf: Record<Kind, readonly (keyof MarketEvent)[]> = {
  quote: ["bid", "bid_size", "ask", "ask_size"],
  levels: ["bids", "asks", "is_snapshot", "first_sequence", "sequence", "previous_sequence", "kept_levels"],
  order: ["order_id", "action", "sequence", "is_snapshot"],
  trade: ["price", "size", "side"],
};

const BOOK_KINDS = ["quote", "levels", "order"] as const;
const MOST_SYMBOLS = 2000;

/** A count since 1970 in any unit as one of nanoseconds, so that a file's clocks can share a column. */
function inNanoseconds(time: unknown): unknown {
  const digits = /^(\d{10}|\d{13}|\d{16})(?:\.(\d+))?$/.exec(typeof time === "object" ? "" : String(time));
  return digits ? (digits[1] + (digits[2] ?? "")).padEnd(19, "0").slice(0, 19) : time;
}

/** A later part of a capture may hold only heartbeats, which do not show what it is. */
export function continuesCapture({ fields }: Survey, columnsBefore: readonly string[] = []): boolean {
  const isLacking = (name: string): boolean =>
    columnsBefore.includes(name) && !fields.some(({ path }) => path.includes(name));
  return (
    columnsBefore.includes("message") &&
    BOOK_KINDS.some((kind) => columnsOf[kind].slice(0, kind === "order" ? 2 : 4).every(isLacking))
  );
}

/** Of each symbol's last update. */
type Updates = Map<unknown, Pick<MarketEvent, "sequence" | "timestamp">>;

function note(updates: Updates, event: MarketEvent): void {
  const { message, subscription, symbol, sequence, timestamp } = event;
  const changesBook = message === "order" || event.is_snapshot !== undefined;
  if (!changesBook || subscription === undefined || timestamp === undefined) return;
  if (updates.size < MOST_SYMBOLS || updates.has(symbol)) updates.set(symbol, { sequence, timestamp });
}

/** A snapshot may name no symbol or time. It belongs with the updates whose numbers are nearest. */
function place(snapshot: MarketEvent, updates: Updates): void {
  const distance = (symbol: unknown): number =>
    Math.abs(Number(updates.get(symbol)?.sequence) - Number(snapshot.sequence));
  const symbols = snapshot.symbol === undefined ? [...updates.keys()] : [snapshot.symbol];
  snapshot.symbol = symbols.reduce(
    (nearest, symbol) => (distance(symbol) < distance(nearest) ? symbol : nearest),
    symbols[0],
  );
  snapshot.timestamp ??= updates.get(snapshot.symbol)?.timestamp;
}

export class Capture {
  readonly #kinds = new Set<Kind>();
  readonly #firstUpdates: Updates = new Map();
  #hasSnapshot = false;
  #hasEveryQuote = false;

  /** Takes each event of the file's opening, before any is read. */
  survey(event: MarketEvent): void {
    this.#kinds.add(event.message);
    this.#hasSnapshot ||= event.is_snapshot === true;
    this.#hasEveryQuote ||= event.message === "quote" && !isTicker(event.subscription ?? "");
    if (!this.#firstUpdates.has(event.symbol)) note(this.#firstUpdates, event);
  }

  get hasBook(): boolean {
    return BOOK_KINDS.some((kind) => this.#kinds.has(kind));
  }

  /** A later part has the book's columns of the parts before it, whichever messages it happens to hold. */
  header(isStamped: boolean, columnsBefore: readonly string[] = []): string[] {
    const kindsBefore = BOOK_KINDS.filter((kind) => columnsBefore.includes(columnsOf[kind][0]));
    const givesWay = (kind: Kind): boolean =>
      kind === "order"
        ? this.#kinds.has("levels") || this.#hasEveryQuote
        : kind === "quote" && (this.#hasSnapshot || this.#kinds.has("order")) && !this.#hasEveryQuote;
    const kinds =
      kindsBefore.length > 0 ? kindsBefore : BOOK_KINDS.filter((kind) => this.#kinds.has(kind) && !givesWay(kind));
    return [
      ...COMMON_COLUMNS.filter((name) => isStamped || name !== "local_timestamp"),
      ...[...kinds, "trade" as const].flatMap((kind) => columnsOf[kind]),
    ];
  }

  /** For one reading from the file's start: it fills in an event's times and symbol. */
  completer(): (event: MarketEvent, stamp?: string) => MarketEvent {
    const updates = new Map(this.#firstUpdates);
    return (event, stamp) => {
      const isPlaced = event.subscription !== undefined && event.timestamp !== undefined;
      if (event.is_snapshot && !isPlaced) place(event, updates);
      else note(updates, event);
      event.timestamp = inNanoseconds(event.timestamp ?? stamp);
      event.local_timestamp = stamp;
      return event;
    };
  }
}
