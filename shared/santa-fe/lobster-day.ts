/** A simulated book as LOBSTER's pair of files: a row of each for every event that touches the best levels. */
import type { Buffer } from "node:buffer";
import { openStream } from "../numerics/random.ts";
import { type BookEvent, DirectBook } from "./direct.ts";
import { burnInOf, type SantaFeModel } from "./model.ts";
import { NumberRows } from "./number-rows.ts";

/** 09:30 and 16:00, in seconds after midnight. */
export const OPEN = 34_200;
export const CLOSE = 57_600;

export interface DayRequest {
  readonly model: SantaFeModel;
  readonly horizon: number;
  readonly seed: number;
  readonly levels: number;
  /** The share of the trading day that has gone by at a share of the horizon. By default the two are equal. */
  readonly clock?: (share: number) => number;
}

export type DayCost = Record<"messages" | "work", number>;

const SIZE_PERCENTS = { 10: 6, 25: 5, 50: 9, 75: 3, 100: 50, 200: 14, 300: 6, 500: 5, 1000: 2 };
/** Each size, as often as it comes in a hundred orders. */
const SIZES = Int32Array.from(Object.entries(SIZE_PERCENTS).flatMap(([size, count]) => Array(count).fill(+size)));
const SIZE_STREAM = 1;
const MESSAGE_TYPES = { add: 1, cancel: 3, execute: 4 };
/** LOBSTER's price for a level that does not exist. */
const NO_PRICE = 9_999_999_999;
const EVENTS_PER_PIECE = 100_000;
const CELLS_PER_PIECE = 50_000;

/** A large book outgrows the cache. */
const eventWork = ({ ticks, lambda, nu0 }: SantaFeModel): number => 2 + Math.min((ticks * lambda) / nu0 / 50_000, 14);
/** Of spelling and deflating four cells. */
const LEVEL_WORK = 7;

/** Without a crisis, as many orders leave as arrive. The best levels span a tick or two more than their number. */
export function estimateDay({ model, horizon, levels }: DayRequest): DayCost {
  const { ticks, lambda, mu } = model;
  const messages = 2 * lambda * Math.min(2 * (levels + 1.5), ticks) * horizon;
  const events = 2 * (lambda * ticks + mu) * (horizon + burnInOf(model));
  return { messages, work: events * eventWork(model) + messages * (levels + 1) * LEVEL_WORK };
}

export class LobsterDay {
  readonly book: DirectBook;
  messages = 0;
  private readonly request: DayRequest;
  /** The outermost prices of the last book row. */
  private lowest = 0;
  private highest = 0;
  private pricesRead = 0;

  constructor(request: DayRequest) {
    const sizes = openStream(request.seed, 0, SIZE_STREAM);
    this.book = new DirectBook(request.model, openStream(request.seed), () => SIZES[(sizes() * SIZES.length) | 0]);
    this.request = request;
  }

  get work(): number {
    const { model, levels } = this.request;
    return this.book.events * eventWork(model) + this.messages * (levels + 1) * LEVEL_WORK + this.pricesRead / 10;
  }

  /** The day up to the close or the crisis, in pieces of bounded work and length. */
  *rows(): Generator<{ messages: Buffer; orderbook: Buffer }> {
    const { book } = this;
    const { horizon, levels } = this.request;
    const rowsPerPiece = Math.ceil(CELLS_PER_PIECE / (4 * levels));
    const [messages, orderbook] = [new NumberRows(6 * rowsPerPiece), new NumberRows(4 * levels * rowsPerPiece)];
    while (!book.inCrisis && book.time < horizon) {
      const [lastEvent, lastRow] = [book.events + EVENTS_PER_PIECE, this.messages + rowsPerPiece];
      while (this.messages < lastRow) {
        const event = this.nextOnShow(lastEvent);
        if (!event) break;
        this.writeMessage(messages, event);
        this.writeBook(orderbook);
        this.messages++;
      }
      yield { messages: messages.take(), orderbook: orderbook.take() };
    }
  }

  private nextOnShow(lastEvent: number): BookEvent | undefined {
    const { book } = this;
    const { horizon } = this.request;
    if (this.messages > 0) return book.step(horizon, this.lowest, this.highest, lastEvent);
    for (;;) {
      const event = book.step(horizon, 0, Infinity, lastEvent);
      if (!event) return undefined;
      if (book.time <= 0) continue;
      this.writeBook(undefined);
      if (event.order.price >= this.lowest && event.order.price <= this.highest) return event;
    }
  }

  /** In ten-thousandths of a dollar, with a tick of one cent and the grid's centre at $100 or more. */
  private priceOf(index: number): number {
    const { ticks } = this.request.model;
    return 100 * (Math.max(10_000, ticks) + index - Math.floor(ticks / 2));
  }

  private writeMessage(row: NumberRows, { kind, order: { id, size, price, isBid } }: BookEvent): void {
    const { horizon, clock } = this.request;
    const share = this.book.time / horizon;
    row.seconds(OPEN + (CLOSE - OPEN) * (clock?.(share) ?? share));
    row.integer(MESSAGE_TYPES[kind]);
    row.integer(id);
    row.integer(size);
    row.integer(this.priceOf(price));
    row.integer(isBid ? 1 : -1);
    row.endRow();
  }

  /** With no row to write, it only finds the prices on show. */
  private writeBook(row: NumberRows | undefined): void {
    const { volumes } = this.book;
    let bid = this.book.bid + 1;
    let ask = this.book.ask - 1;
    for (let level = 0; level < this.request.levels; level++) {
      do ask++;
      while (ask < volumes.length && volumes[ask] === 0);
      do bid--;
      while (bid >= 0 && volumes[bid] === 0);
      row?.integer(ask < volumes.length ? this.priceOf(ask) : NO_PRICE);
      row?.integer(ask < volumes.length ? volumes[ask] : 0);
      row?.integer(bid >= 0 ? this.priceOf(bid) : -NO_PRICE);
      row?.integer(bid >= 0 ? volumes[bid] : 0);
    }
    row?.endRow();
    this.lowest = bid;
    this.highest = ask;
    this.pricesRead += ask - bid;
  }
}
