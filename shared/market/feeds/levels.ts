/** Feeds whose every row shows the best levels: TAQ, Tardis, Databento's MBP, and any table of bids and asks. */
import { InputError } from "../../errors.ts";
import type { NumberColumn } from "../../table/typed-columns.ts";
import { BookRows } from "../tape/book-rows.ts";
import { type Detail, Kind } from "../tape/tape.ts";
import type { Rows } from "./cells.ts";
import { flagsOf, withChannelGaps } from "./channel-gaps.ts";
import { Consolidation } from "./consolidation.ts";
import { DatabentoEvents } from "./databento.ts";
import type { Feed, FeedReader, Reading } from "./feed.ts";
import type { Header } from "./header.ts";
import { type LevelColumns, levelsFrom, type SideName } from "./level-columns.ts";
import { QuoteCells } from "./quote-cells.ts";
import { firmnessOf, taqLotSize } from "./taq.ts";
import { quotesAmongTrades } from "./trades.ts";
import { Units } from "./units.ts";

function levelsOf(header: Header, side: SideName): LevelColumns[] {
  const price = header.required(side);
  if (/^[[(]|^\d+\.\d+ \d+\.\d/.test(header.firstCell(side))) {
    const remedy = `Give each level its own columns, as ${side}1 and ${side}_size1, or write pairs of price and size in a column ${side}s.`;
    throw new InputError(`The ${side} of ${header.file} is a list of numbers. ${remedy}`, {
      file: header.file,
      column: header.used[side],
    });
  }
  return levelsFrom(header.sample, side, price, header.optional(`${side}Size`));
}

function open(reading: Reading): FeedReader {
  const { header, cells, writer, format } = reading;
  const ask = (index?: number): NumberColumn | undefined => (index === undefined ? undefined : cells.numbers(index));
  const [bids, asks] = (["bid", "ask"] as const).map((side) =>
    levelsOf(header, side).map(({ price, size, orders }) => ({
      price: cells.numbers(price),
      size: ask(size),
      orders: ask(orders),
    })),
  );
  const shown = new BookRows(asks.length, bids.length);
  const columns = [...asks, ...bids];
  const venues = Consolidation.of(reading);
  const units = new Units(reading, format === "taq" ? taqLotSize(reading) : 1);
  const flags = format === "databento-mbp" ? flagsOf(reading) : undefined;
  const event =
    format === "databento-mbp" && header.find("action") !== undefined
      ? new DatabentoEvents(reading, units, flags)
      : undefined;
  const quoteCells = format === "databento-mbp" ? undefined : new QuoteCells(reading, bids, asks);
  const isFirm = format === "taq" ? firmnessOf(reading) : undefined;
  let wasFirm = reading.before === undefined;

  function show(
    rows: Rows,
    { price, size, orders }: LevelColumns<NumberColumn>,
    into: BookRows["levels"][number],
  ): void {
    const { count, kept } = rows;
    const { price: prices, size: sizes } = into;
    const hasAll = units.prices(price, rows, prices);
    if (size) units.sizes(size, rows, sizes, hasAll ? undefined : prices);
    else for (let k = 0; k < count; k++) sizes[k] = Number.isNaN(prices[k]) ? 0 : 1;
    for (let k = 0; orders && k < count; k++) {
      if (!Number.isNaN(prices[k]))
        into.orders[k] = Number.isNaN(orders.values[kept[k]]) ? 0 : cells.size(orders, kept[k]);
    }
  }

  function writeEvents({ count, kept, times }: Rows, event: DatabentoEvents): void {
    for (let k = 0; k < count; k++) {
      event.read(kept[k]);
      if (event.kind === Kind.Trade || event.kind === Kind.Hidden) {
        writer.messages.write(times[k], event.kind + event.midEvent, event.side, event.price || 0, event.size, 0);
      } else writer.messages.write(times[k], Kind.Other + event.midEvent, 0, 0, 0, 0);
    }
  }

  function writeFirmness({ count, kept, times }: Rows, isFirm: (row: number) => boolean): void {
    for (let k = 0; k < count; k++) {
      const stands = isFirm(kept[k]);
      writer.messages.write(times[k], !stands ? Kind.Halt : wasFirm ? Kind.Other : Kind.Resume, 0, 0, 0, 0);
      wasFirm = stands;
    }
  }

  const bothHave = (column: keyof LevelColumns): boolean =>
    [bids[0], asks[0]].every((best) => best[column] !== undefined);
  const has: Partial<Record<Detail, boolean>> = {
    sizes: bothHave("size"),
    orderCounts: !venues && bothHave("orders"),
    executions: Boolean(event),
  };
  const reader: FeedReader = {
    traits: { isStream: format === "databento-mbp" || format === "tardis", isSnapshot: event?.isSnapshot },
    mixture: format === "databento-mbp" ? undefined : quotesAmongTrades(reading),
    read(rows) {
      quoteCells?.mend(rows);
      shown.begin(rows.count);
      for (const [j, level] of columns.entries()) show(rows, level, shown.levels[j]);
      const odd = shown.firstOutOfOrder();
      if (odd) throw cells.refuse(rows.kept[odd.row], columns[odd.level].price, "a price worse than the level before");
      writer.books.append(venues?.consolidate(rows, shown, isFirm) ?? shown);
      if (event) writeEvents(rows, event);
      else if (isFirm && !venues) writeFirmness(rows, isFirm);
      else writer.messages.appendTimes(rows.times, rows.count);
    },
    describe: () => ({
      content: "levels",
      details: (Object.keys(has) as Detail[]).filter((detail) => has[detail]),
      levels: venues ? 1 : Math.min(bids.length, asks.length),
      marksEvents: event?.marksEvents,
      lostLevels: venues?.stale,
      habits: quoteCells?.habits,
      ...units,
      grid: writer.books.grid.tick,
    }),
  };
  if (!flags) return reader;
  const noBook = new BookRows(asks.length, bids.length);
  noBook.begin(1);
  return withChannelGaps(reading, reader, { flags, restatesBook: () => true, noBook });
}

const holdsQuotes = (header: Header): boolean => header.plays("bid", "ask");

export const databentoLevels: Feed = { format: "databento-mbp", recognises: (header) => header.names("bidpx00"), open };

export const taq: Feed = {
  format: "taq",
  recognises: (header) => holdsQuotes(header) && header.names("bidsiz", "ofr", "quotecondition", "qucond", "symroot"),
  open,
};

export const tardis: Feed = {
  format: "tardis",
  recognises: (header) => holdsQuotes(header) && header.names("localtimestamp"),
  open,
};

export const quotes: Feed = { format: "quotes", recognises: holdsQuotes, open };
