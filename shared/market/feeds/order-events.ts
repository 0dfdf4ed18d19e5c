/** Events as Bitstamp gives them: an order is created, changed or deleted, and the size is what remains of it. */
import { parseCell } from "../../table/numerals.ts";
import { ASK, BID, Kind, type Side } from "../tape/tape.ts";
import { PriceGrid } from "../tape/tick.ts";
import type { Feed, Reading } from "./feed.ts";
import { idAt, refuseCell, Words } from "./source.ts";
import { Units } from "./units.ts";

const meaning = <Meaning>(value: Meaning, words: string): Record<string, Meaning> =>
  Object.fromEntries(words.split(" ").map((word) => [word, value]));

const kinds = {
  ...meaning(Kind.Add, "created order_created add new insert open"),
  ...meaning(Kind.Modify, "changed order_changed change modify update amend"),
  ...meaning(Kind.Delete, "deleted order_deleted delete cancel cancelled canceled remove done"),
};
const sides = { ...meaning<Side>(BID, "bid buy b"), ...meaning<Side>(ASK, "ask sell offer a s") };

const SATOSHI = 1e-8;

export function orderEvents(reading: Reading): Feed {
  const { header, writer, source } = reading;
  const [id, action, side, price, size] = (["id", "action", "side", "price", "size"] as const).map((role) =>
    header.required(role),
  );
  // The obAnalytics recorder, which this column marks, writes volumes in satoshis.
  const inSatoshis =
    header.find("exchange.timestamp") !== undefined &&
    source.sample.every((cells) => !((parseCell(cells[size], source.decimalComma) ?? 0) % 1));
  const units = new Units(reading, inSatoshis ? SATOSHI : 1);
  const [kindWords, sideWords] = [Words.among<Kind>(action, kinds), Words.among(side, sides)];
  const grid = new PriceGrid();
  return {
    traits: { isCumulative: true, isStream: true },
    readRow(row, selection) {
      if (!selection.keeps(row)) return;
      const kind = kindWords.at(row);
      const remaining = kind === Kind.Delete ? 0 : units.size(row, size);
      if (remaining === 0) {
        writer.messages.write(selection.time, Kind.Delete, 0, 0, 0, idAt(row, id));
        return;
      }
      const limit = units.price(row, price);
      if (Number.isNaN(limit)) throw refuseCell(row, price, "the order's price");
      grid.add(limit);
      writer.messages.write(selection.time, kind, sideWords.at(row), limit, remaining, idAt(row, id));
    },
    describe: () => ({
      content: "orders",
      details: ["sizes", "orderCounts", "orderIds", "messages"],
      ...units,
      grid: grid.tick,
    }),
  };
}
