/** Feeds whose every row shows the best levels: TAQ, Tardis, Databento's MBP, and any table of bids and asks. */
import type { Records } from "../../table/records.ts";
import { type Detail, Kind, MOST_LEVELS } from "../tape/tape.ts";
import type { BookWriter } from "../tape/writer.ts";
import { DatabentoEvents } from "./databento.ts";
import type { Feed, Reading } from "./feed.ts";
import type { Header } from "./header.ts";
import { numberAt, refuseCell, sizeAt } from "./source.ts";
import { Units } from "./units.ts";

interface LevelColumns {
  readonly price: number;
  readonly size?: number;
  readonly orders?: number;
}

const ROUND_LOT = 100;

function levelsOf(header: Header, side: "bid" | "ask"): LevelColumns[] {
  const best = {
    price: header.required(side),
    size: header.optional(`${side}Size`),
    orders: header.find(`${side}_ct_00`),
  };
  const levels: LevelColumns[] = [best];
  for (let rank = 1; rank < MOST_LEVELS; rank++) {
    const padded = String(rank).padStart(2, "0");
    const column = (databento: string, tardis: string, numbered: string): number | undefined =>
      header.find(`${side}_${databento}_${padded}`) ??
      header.find(`${side}s[${rank}].${tardis}`) ??
      header.find(`${side}_${numbered}_${rank + 1}`);
    const [price, size] = [column("px", "price", "price"), column("sz", "amount", "size")];
    if (price === undefined || size === undefined) break;
    levels.push({ price, size, orders: header.find(`${side}_ct_${padded}`) });
  }
  return levels;
}

export function levelsFeed(reading: Reading): Feed {
  const { header, writer } = reading;
  const { format } = header;
  const [bids, asks] = [levelsOf(header, "bid"), levelsOf(header, "ask")];
  const units = new Units(reading, format === "taq" ? ROUND_LOT : 1);
  const event =
    format === "databento-mbp" && header.find("action") !== undefined ? new DatabentoEvents(reading, units) : undefined;
  // Elsewhere a price of zero stands for an empty side; Databento's spreads can trade at it.
  const absent = format === "databento-mbp" ? Number.NaN : 0;

  function show(row: Records, levels: readonly LevelColumns[], side: BookWriter["asks"]): void {
    for (const columns of levels) {
      const price = units.price(row, columns.price);
      if (Number.isNaN(price) || price === absent) continue;
      const size = columns.size === undefined ? 1 : units.size(row, columns.size);
      const orders =
        columns.orders === undefined || Number.isNaN(numberAt(row, columns.orders)) ? 0 : sizeAt(row, columns.orders);
      if (size > 0 && !side.show(price, size, orders))
        throw refuseCell(row, columns.price, "a price worse than the level before");
    }
  }

  const bothHave = (column: keyof LevelColumns): boolean =>
    [bids[0], asks[0]].every((best) => best[column] !== undefined);
  const has: Partial<Record<Detail, boolean>> = {
    sizes: bothHave("size"),
    orderCounts: bothHave("orders"),
    executions: Boolean(event),
  };
  return {
    traits: { isStream: format === "databento-mbp" || format === "tardis" },
    readRow(row, selection) {
      if (!selection.keeps(row, event?.isSnapshot(row))) return;
      show(row, asks, writer.books.asks);
      show(row, bids, writer.books.bids);
      writer.books.endRow();
      event?.read(row);
      const flag = event?.midEvent ?? 0;
      if (event?.kind === Kind.Trade || event?.kind === Kind.Hidden) {
        writer.messages.write(selection.time, event.kind + flag, event.side, event.price || 0, event.size, 0);
      } else writer.messages.write(selection.time, Kind.Other + flag, 0, 0, 0, 0);
    },
    describe: () => ({
      content: "levels",
      details: (Object.keys(has) as Detail[]).filter((detail) => has[detail]),
      levels: Math.min(bids.length, asks.length),
      marksEvents: event?.marksEvents,
      ...units,
      grid: writer.books.grid.tick,
    }),
  };
}
