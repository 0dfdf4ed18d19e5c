import * as fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../shared/errors.ts";
import { replayTape } from "../../shared/market/driver.ts";
import { readPart } from "../../shared/market/feeds/read.ts";
import { BookRows } from "../../shared/market/tape/book-rows.ts";
import { ColumnUnpacker, packColumns } from "../../shared/market/tape/packing.ts";
import { MID_EVENT, tapeOf } from "../../shared/market/tape/tape.ts";
import { TapeWriter } from "../../shared/market/tape/writer.ts";
import { analyse, stamped } from "../../shared/ted/analyse.ts";
import { TedScan } from "../../shared/ted/scan.ts";
import { databentoDay, lobsterDay, MBO_HEADER, quotesDay, randomEvents } from "./generate.ts";
import { expectSameTable } from "./same-table.ts";
import { asUploads, context, corners, fixture, lines, tapeFrom, tedDefaults } from "./support.ts";

test("packing loses nothing", async () => {
  const decimal = fc
    .tuple(fc.integer({ min: -1e6, max: 1e6 }), fc.nat(9))
    .map(([steps, digits]) => steps / 10 ** digits);
  const near = (base) => fc.nat(70_000).map((step) => base + step);
  const column = fc.oneof(
    ...[decimal, fc.double(), fc.maxSafeInteger(), near(0), near(2 ** 53 - 70_001), near(-1e15)].map((value) =>
      fc.array(value),
    ),
  );
  const property = fc.property(fc.array(column, { minLength: 1, maxLength: 4 }), (columns) => {
    const unpacked = new ColumnUnpacker()
      .unpack(packColumns(columns.map((values) => Float64Array.from(values))))
      .map((column) => column.values());
    const plain = (values) => Array.from(values, (value) => value + 0);
    expect(unpacked.map(plain)).toEqual(columns.map(plain));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
  const times = Float64Array.from({ length: 4096 }, (_, i) => 34_200e9 + 1e6 * i * i + (i % 7));
  for (const [length, width] of [
    [2000, 4],
    [4096, 8],
  ]) {
    const packed = packColumns([times.subarray(0, length)]);
    expect(new ColumnUnpacker().unpack(packed)[0].values()).toEqual(times.subarray(0, length));
    expect(packed.length).toBe(32 + width * length);
  }
  const finerLater = Float64Array.from({ length: 20_001 }, (_, i) => (i < 17_000 ? i % 300 : i / 100));
  expect(new ColumnUnpacker().unpack(packColumns([finerLater]))[0].values()).toEqual(finerLater);
});

test("a replay shows the book that the messages made, and any block of levels decodes alone", async () => {
  const day = { messages: 9000 };
  const spell = (levels) =>
    levels
      .slice(0, 10)
      .map(({ price, size }) => `${size}@${price}`)
      .join();
  const expected = [...randomEvents(day)].map(({ time, asks, bids }) => `${time} ${spell(asks)} ${spell(bids)}`);
  const booksOf = async (tape) => {
    const books = [];
    const levels = (side) => Array.from({ length: side.count }, (_, rank) => side.at(rank));
    await replayTape(tape, {
      message: ({ time, asks, bids }) => books.push(`${time} ${spell(levels(asks))} ${spell(levels(bids))}`),
    });
    return books;
  };
  const tape = await tapeFrom(lobsterDay(day));
  expect(await booksOf(tape)).toEqual(expected);
  expect(await booksOf(tapeOf(tape.info, [tape.blocks[1]]))).toEqual(expected.slice(4096, 8192));
  expect(tape.blocks[0].length / 4096).toBeLessThan(30);
});

test("a tape of version 1 still opens, and one of an unknown version is refused", async () => {
  const [info, block] = [JSON.parse(fixture("corners-v1.json")), new Uint8Array(fixture("corners-v1.tape"))];
  const options = { ...tedDefaults, threshold: 2, start: 10, end: 30 };
  const { results } = await analyse(tapeOf(info, [block]), options, context);
  expectSameTable(stamped(results[0].episodes, { info }).toJSON(), String(fixture("corners.csv")));
  await expect(analyse(tapeOf(info, [block.with(0, 9)]), options, context)).rejects.toThrow(/version 9/);
});

test("a day of quotes stored at version 2 still opens", async () => {
  const [info, block] = [JSON.parse(fixture("quotes-v2.json")), new Uint8Array(fixture("quotes-v2.tape"))];
  const books = [];
  const best = (side) => (side.count === 0 ? "none" : `${side.at(0).size}@${side.at(0).price}`);
  await replayTape(tapeOf(info, [block]), {
    settled: ({ time, bids, asks }) => books.push(`${time / 1e9} ${best(bids)} ${best(asks)}`),
  });
  expect(books).toEqual(["1 3@1001 4@1002", "2.5 0.5@1001 none", "4 7@999 300@1003"]);
});

test.each([false, true])(
  "spreads taken a block at a time give the episodes that each timestamp gives, with events marked: %s",
  async (marksEvents) => {
    const row = fc.tuple(
      fc.constantFrom(0, 0, 1, 7, 400),
      fc.constantFrom(1, 1, 2, 3, 300, 0, -1, Number.NaN),
      fc.nat(3),
    );
    const rows = await fc.sample(row, { seed: 4, numRuns: 10_000 });
    const [writer, quotes] = [new TapeWriter(), new BookRows(1, 1)];
    quotes.begin(rows.length);
    const [ask, bid] = quotes.levels;
    let last = 0;
    for (const [k, [gapMs, spread, flag]] of rows.entries()) {
      last += 1e6 * gapMs;
      writer.messages.write(last, marksEvents && flag === 0 ? MID_EVENT : 0, 0, 0, 0, 0);
      [ask.price[k], ask.size[k], bid.price[k], bid.size[k]] = [100 + spread, Number.isNaN(spread) ? 0 : 1, 100, 1];
    }
    writer.books.append(quotes);
    const info = { format: "quotes", content: "levels", details: [], levels: 1, tick: 1, clock: "local", first: 0 };
    const tape = writer.finish({ ...info, last, rows: rows.length, marksEvents });
    for (const more of [
      {},
      { quantile: [0.3, 0.7], holdMs: 5 },
      { start: "00:02:00", end: "00:09:00", profile: true },
    ]) {
      const options = { ...tedDefaults, covariates: false, ...more };
      const [quick, plain] = [new TedScan(tape.info, options, {}), new TedScan(tape.info, options, {})];
      plain.settledSpreads = undefined;
      for (const scan of [quick, plain]) while (!scan.done) await replayTape(tape, scan);
      const findings = ({ progress: { observed, runs, timelines }, finders }) => ({
        observed,
        runs,
        timelines,
        unseen: finders[0].state.unseenMs,
      });
      expect(plain.progress.runs[0].cells.length).toBeGreaterThan(400);
      expect(findings(quick)).toEqual(findings(plain));
    }
  },
);

const day = { messages: 3000, seconds: 300 };
test.each([
  ["LOBSTER", lobsterDay(day), 0],
  ["a feed of orders", { orders: databentoDay(day) }, 1],
  ["quotes", { quotes: quotesDay(day) }, 1],
])("%s read in parts gives the episodes of the whole", async (_, files, headerLines) => {
  const episodesOf = async (tape) => (await analyse(tape, tedDefaults, context)).results[0].episodes.toJSON();
  const parts = [];
  for (let from = headerLines; from < 3000 + headerLines; from += 700) {
    const cut = (text) => {
      const rows = text.trim().split("\n");
      return lines(...rows.slice(0, headerLines), ...rows.slice(from, from >= 2800 ? undefined : from + 700));
    };
    const part = await readPart(
      asUploads(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, cut(text)]))),
      {},
      context,
      parts.at(-1)?.info,
    );
    parts.push(part);
  }
  const whole = await tapeFrom(files);
  const [{ info }, blocks] = [parts.at(-1), parts.flatMap((part) => part.blocks)];
  expect({ ...info, decades: undefined }).toEqual(whole.info);
  expect(await episodesOf(tapeOf(info, blocks))).toEqual(await episodesOf(whole));
});

test("a part may keep no row, but may not go back in time or change its book", async () => {
  const part = (before, options, ...rows) =>
    readPart(asUploads({ quotes: lines("time,symbol,bid,ask", ...rows) }), options, context, before);
  expect(await part(undefined, { symbol: "B" }, "1,A,1,2")).toBeUndefined();
  const { info } = await part(undefined, {}, "1,A,1,2", "5,A,1,2");
  expect((await part(info, { symbol: "A" }, "6,B,1,2")).info).toMatchObject({ rows: 2, last: 5e9, tick: 1 });
  await expect(part(info, {}, "4,A,1,2")).rejects.toThrow(/goes back/);
  await expect(part(info, {}, "6,B,1,2")).rejects.toThrow(/several symbols \(A, B\)/);
});

test("a part that holds only the opening snapshot still builds the book", async () => {
  const part = (row, before) => readPart(asUploads({ orders: lines(MBO_HEADER, row) }), {}, context, before);
  const snapshot = await part("0,2024-05-16T12:00:00Z,2,7,A,B,10.5,3,1,32,ABC");
  const live = await part("0,2024-05-17T12:00:00Z,2,7,A,A,11,4,2,128,ABC", snapshot.info);
  const seen = [];
  await replayTape(tapeOf(live.info, [...snapshot.blocks, ...live.blocks]), {
    finish: ({ spread, time }) => seen.push(spread, time),
  });
  expect(seen).toEqual([1, live.info.first]);
});

const small = { messages: 40, seconds: 40, resting: 6 };
test.each([
  ["LOBSTER", { messages: String(corners.messages), orderbook: String(corners.orderbook) }],
  ["Databento", { orders: databentoDay(small) }],
  ["quotes", { quotes: quotesDay(small) }],
  [
    "order events",
    {
      orders: lines(
        "id,timestamp,price,volume,action,direction",
        "1,1,9,1,created,bid",
        "2,2,10,2,created,ask",
        "2,3,11,1,changed,ask",
        "1,4,9,0,deleted,bid",
      ),
    },
  ],
  ["a series", { data: lines("time,value", "0,1", "1.5,2", "2,", "3,1", "4,3") }],
])("damaged %s files give sound episodes or a refusal", async (_, files) => {
  const scraps = [
    "",
    ",",
    "\n",
    "-",
    ".",
    '"',
    "0",
    "-1",
    "9".repeat(19),
    "1e308",
    "1e-300",
    "NaN",
    "inf",
    "x",
    "\r",
    ":",
    "0.0000000000001",
  ];
  const damage = fc.tuple(
    fc.constantFrom(...Object.keys(files)),
    fc.nat(4000),
    fc.constantFrom(...scraps),
    fc.boolean(),
  );
  const measure = fc.constantFrom(undefined, "spread-bps", "depth", "xlm");
  let read = 0;
  const property = fc.asyncProperty(
    fc.array(damage, { minLength: 1, maxLength: 3 }),
    measure,
    async (damages, measure) => {
      const damaged = { ...files };
      for (const [name, place, scrap, wholeCell] of damages) {
        const pieces = damaged[name].split(wholeCell ? /([,\n])/ : "");
        damaged[name] = pieces.with(place % pieces.length, scrap).join("");
      }
      try {
        const options = { ...tedDefaults, measure, cash: 50, start: 0, end: 86_000, profile: true };
        const { results } = await analyse(await tapeFrom(damaged), options, context);
        for (const { start, end } of results[0].episodes.toJSON())
          expect(Number.isSafeInteger(start) && end > start).toBe(true);
        read++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 150 });
  expect(read).toBeGreaterThan(5);
});
