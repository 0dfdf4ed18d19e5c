/**
 * Events as Bitstamp gives them: an order is created, changed or deleted, and the size is what remains of it.
 * A cancellation's size is what it takes off, as in the exchanges' own feeds.
 */
import { parseCell } from "../../table/numerals.ts";
import { ASK, BID, Kind, type Side } from "../tape/tape.ts";
import type { Feed, FeedReader, Reading } from "./feed.ts";
import type { Header } from "./header.ts";
import { OrderSequence } from "./order-sequence.ts";
import { isCapture } from "./subscriptions.ts";
import { Units } from "./units.ts";

const meaning = <Meaning>(value: Meaning, words: string): Record<string, Meaning> =>
  Object.fromEntries(words.split(" ").map((word) => [word, value]));

const kinds = {
  ...meaning(Kind.Add, "created order_created add new insert open"),
  ...meaning(Kind.Modify, "changed order_changed change modify update amend"),
  ...meaning(Kind.Delete, "deleted order_deleted delete remove done"),
  ...meaning(Kind.Cancel, "cancel cancelled canceled"),
};
/** A capture's match has the aggressor's side and the resting order's id. */
const capturedKinds = { ...kinds, match: Kind.Trade, clear: Kind.Clear, none: Kind.Other };
const sides = { ...meaning<Side>(BID, "bid buy b"), ...meaning<Side>(ASK, "ask sell offer a s") };

/** Of Bitstamp's `order_type`. */
const numberedSides = { ...sides, 0: BID, 1: ASK } as const;

const SATOSHI = 1e-8;

function open(reading: Reading): FeedReader {
  const { header, cells, writer, source } = reading;
  const [id, action, side, price, size] = (["id", "action", "side", "price", "size"] as const).map((role) =>
    header.required(role),
  );
  // The obAnalytics recorder, which this column marks, writes volumes in satoshis.
  const inSatoshis =
    header.find("exchange.timestamp") !== undefined &&
    source.sample.every((row) => !((parseCell(row[size], source.decimalComma) ?? 0) % 1));
  const units = new Units(reading, inSatoshis ? SATOSHI : 1);
  const [kindWords, sideWords] = [
    cells.among<Kind>(action, isCapture(source) ? capturedKinds : kinds),
    cells.among<Side>(side, header.find("order_type") === side ? numberedSides : sides),
  ];
  const [ids, prices, sizes] = [cells.ids(id), cells.numbers(price), cells.numbers(size)];
  const { grid } = writer.books;
  const numbered = isCapture(source) && {
    order: new OrderSequence(reading),
    numbers: cells.numbers(header.required("sequence")),
    snapshots: cells.words(header.required("snapshot"), (word) => word === "true"),
  };

  function write(time: number, kind: Kind, side: Side, limit: number, amount: number, id: number): void {
    writer.messages.write(time, kind, side, limit, amount, id);
    if (numbered) numbered.order.remember([kind, side, limit, amount, id]);
  }

  function isDue(time: number, row: number, kind: Kind): boolean {
    if (!numbered) return true;
    const { order, numbers, snapshots } = numbered;
    const sequence = cells.number(numbers, row);
    return snapshots.at(row) ? order.takesSnapshot(time, sequence, kind === Kind.Clear) : order.takes(time, sequence);
  }

  function writeEvent(time: number, row: number, kind: Kind): void {
    const isWhole = kind === Kind.Delete || (kind === Kind.Cancel && !(sizes.values[row] > 0));
    const amount = isWhole ? 0 : units.size(sizes, row);
    const id = cells.id(ids, row);
    if (amount === 0 || kind === Kind.Cancel) {
      write(time, amount === 0 ? Kind.Delete : kind, 0, 0, amount, id);
      return;
    }
    const limit = units.price(prices, row);
    if (Number.isNaN(limit)) throw cells.refuse(row, prices, "the order's price");
    grid.add(limit);
    if (kind !== Kind.Trade) {
      write(time, kind, sideWords.at(row), limit, amount, id);
      return;
    }
    const resting = -sideWords.at(row) as Side;
    writer.messages.write(time, Kind.Trade, resting, limit, amount, 0);
    for (const each of [Kind.Fill, Kind.Cancel]) write(time, each, resting, limit, amount, id);
  }

  return {
    traits: { isCumulative: true, isStream: true },
    mixture: numbered ? { isBook: (row) => !Number.isNaN(numbered.numbers.values[row]) } : undefined,
    read({ count, kept, times }) {
      for (let k = 0; k < count; k++) {
        const kind = kindWords.at(kept[k]);
        if (!isDue(times[k], kept[k], kind)) continue;
        if (kind === Kind.Clear || kind === Kind.Other) writer.messages.write(times[k], kind, 0, 0, 0, 0);
        else writeEvent(times[k], kept[k], kind);
      }
    },
    describe: () => ({
      content: "orders",
      details: ["sizes", "orderCounts", "orderIds", "messages", ...(numbered ? (["executions"] as const) : [])],
      gaps: numbered ? numbered.order.gaps : undefined,
      ...units,
      grid: grid.tick,
    }),
  };
}

export const holdsOrders = (header: Header): boolean => header.file === "orders" || header.plays("id", "action");

export const orderEvents: Feed = { format: "order-events", recognises: holdsOrders, open };
