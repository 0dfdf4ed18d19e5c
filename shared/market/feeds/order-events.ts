/**
 * Events as Bitstamp gives them: an order is created, changed or deleted, and the size is what remains of it.
 * A cancellation's size is what it takes off, as in the exchanges' own feeds.
 */
import { parseCell } from "../../table/numerals.ts";
import { ASK, BID, Kind, type Side } from "../tape/tape.ts";
import type { Feed, FeedReader, Reading } from "./feed.ts";
import type { Header } from "./header.ts";
import { Units } from "./units.ts";

const meaning = <Meaning>(value: Meaning, words: string): Record<string, Meaning> =>
  Object.fromEntries(words.split(" ").map((word) => [word, value]));

const kinds = {
  ...meaning(Kind.Add, "created order_created add new insert open"),
  ...meaning(Kind.Modify, "changed order_changed change modify update amend"),
  ...meaning(Kind.Delete, "deleted order_deleted delete remove done"),
  ...meaning(Kind.Cancel, "cancel cancelled canceled"),
};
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
    cells.among<Kind>(action, kinds),
    cells.among<Side>(side, header.find("order_type") === side ? numberedSides : sides),
  ];
  const [ids, prices, sizes] = [cells.ids(id), cells.numbers(price), cells.numbers(size)];
  const { grid } = writer.books;
  return {
    traits: { isCumulative: true, isStream: true },
    read({ count, kept, times }) {
      for (let k = 0; k < count; k++) {
        const row = kept[k];
        const kind = kindWords.at(row);
        const isWhole = kind === Kind.Delete || (kind === Kind.Cancel && !(sizes.values[row] > 0));
        const amount = isWhole ? 0 : units.size(sizes, row);
        if (amount === 0 || kind === Kind.Cancel) {
          writer.messages.write(times[k], amount === 0 ? Kind.Delete : kind, 0, 0, amount, cells.id(ids, row));
          continue;
        }
        const limit = units.price(prices, row);
        if (Number.isNaN(limit)) throw cells.refuse(row, prices, "the order's price");
        grid.add(limit);
        writer.messages.write(times[k], kind, sideWords.at(row), limit, amount, cells.id(ids, row));
      }
    },
    describe: () => ({
      content: "orders",
      details: ["sizes", "orderCounts", "orderIds", "messages"],
      ...units,
      grid: grid.tick,
    }),
  };
}

export const holdsOrders = (header: Header): boolean => header.file === "orders" || header.plays("id", "action");

export const orderEvents: Feed = { format: "order-events", recognises: holdsOrders, open };
