/** Files whose later rows contradict their first hundred, and files whose first row is spoilt. */
import { describe, expect, test } from "vitest";
import { localService, storeInParts } from "../datasets/local.ts";
import { hasReference, needsReference, referenceText } from "../support/reference.ts";
import { booksOf, durations, lines, refusal, tapeFrom, tapeInParts, ted } from "./support.ts";

const at = (second) => new Date(Date.UTC(2024, 4, 17, 14, 0, second)).toISOString();
const times = (from, to, row) => Array.from({ length: to - from }, (_, k) => row(at(from + k), from + k));
const partsOf = (header, rows, size) =>
  Array.from({ length: Math.ceil(rows.length / size) }, (_, k) => ({
    quotes: lines(...header, ...rows.slice(k * size, (k + 1) * size)),
  }));

describe("trades that begin late", () => {
  test.each([
    ["time,bid,ask,px", "10,10.01,", "10,10.05,", ",,10.01"],
    ["time,type,bid,ask", "Q,10,10.01", "Q,10,10.05", "T,,"],
  ])("leave the book standing under %s", async (header, tight, wide, trade) => {
    const rows = times(0, 160, (time, k) => `${time},${{ 149: wide, 150: trade, 155: trade }[k] ?? tight}`);
    expect(durations(await ted({ quotes: lines(header, ...rows) }))).toEqual([2000]);
    expect(await booksOf(await tapeInParts(partsOf([header], rows, 150)))).toEqual(
      await booksOf(await tapeFrom({ quotes: lines(header, ...rows) })),
    );
  });

  test("meet the book of an earlier part of JSON, and are counted apart", async () => {
    const rows = times(0, 8, (time, k) =>
      JSON.stringify(k === 4 ? { time, price: 10, size: 1 } : { time, bid: 10, ask: 10.01 }),
    );
    const { ebb } = localService();
    const { id } = await storeInParts(ebb, { quotes: new Blob([lines(...rows)]) }, 2);
    expect(await ebb.ted({ dataset: id })).toMatchObject({ episodes: [], feed: { rows: 7, trades: 1 } });
    const books = await booksOf(await tapeInParts(partsOf([], rows, 4)));
    expect(books).toEqual(Array(8).fill(books[0]));
  });
});

test("a size of 0 was rounded, though fractions begin late", async () => {
  const rows = times(0, 160, (time, k) => `${time},10,${{ 150: 0.5, 152: 0 }[k] ?? 1},10.01,1`);
  expect(durations(await ted({ quotes: lines("time,bid,bid_size,ask,ask_size", ...rows) }))).toEqual([]);
});

describe.each([
  ["time,bid,ask", (time, bid, ask) => [`${time},${bid},${ask}`]],
  ["time,side,price", (time, bid, ask) => [`${time},bid,${bid}`, `${time},ask,${ask}`]],
])("0 and −1 under %s", (header, rowsOf) => {
  const bids = { 20: 0, 30: -1, 150: -2 };
  const rows = times(0, 160, (time, k) => rowsOf(time, bids[k] ?? 1, 2)).flat();
  const bidsRead = async (tape) => (await booksOf(await tape)).map(({ bids }) => bids[0]?.[0]);
  const parts = partsOf([header], rows, (rows.length * 3) / 4);

  test("are prices if one below zero comes with them", async () => {
    const read = await bidsRead(tapeFrom({ quotes: lines(header, ...rows) }));
    expect([read[20], read[30], read[150]]).toEqual([0, -1, -2]);
  });

  test("are asked about if it comes after they were taken for empty sides", async () => {
    await expect(tapeInParts(parts)).rejects.toMatchObject({ place: { field: "signed" } });
    const [signed, unsigned] = await Promise.all(
      [true, false].map((signed) => bidsRead(tapeInParts(parts, { signed }))),
    );
    expect([signed[20], signed[30], unsigned[20], unsigned[30]]).toEqual([0, -1, undefined, undefined]);
  });
});

describe("a field of JSON that first appears after the columns were learnt", () => {
  const quote = (second, ask = 10.01) => ({ time: at(second), bid: 10, ask });
  const opening = times(0, 40, (_, k) => ({ ...quote(k), note: " ".repeat(1e5) }));
  const fileWith = (...late) => ({
    quotes: lines(...[...opening, ...late, quote(50)].map((row) => JSON.stringify(row))),
  });

  test("is asked about and then read, if it is a trade's", async () => {
    const files = fileWith({ time: at(41), fill: { px: 10.01, qty: 2 } }, quote(41, 10.05), quote(42));
    expect(await refusal(files)).toMatchObject({
      line: 41,
      detail: expect.stringContaining('{"price":"px","size":"qty"}'),
    });
    expect((await ted(files, { columns: { price: "px", size: "qty" } })).episodes).toMatchObject([{ mobuy: 1 }]);
  });

  test("is asked about and then read, if it tells another instrument", async () => {
    const files = fileWith(...[41, 42].map((second) => ({ ...quote(second, 10.05), symbol: "B" })));
    expect(await refusal(files)).toMatchObject({ field: "columns.symbol" });
    expect((await ted(files, { columns: { symbol: "symbol" }, symbol: "B" })).feed.rows).toBe(2);
  });

  test("is refused if it is the quote under another name", async () => {
    expect((await refusal(fileWith({ time: at(41), bidPrice: 10, askPrice: 11 }))).detail).toContain('Name it "bid"');
  });

  test("is passed over if it changes nothing", async () => {
    const files = fileWith(
      { event: "subscribed", symbol: "A" },
      { ...quote(41, 10.05), last: 10, volume: 7 },
      quote(42),
    );
    expect(durations(await ted(files))).toEqual([1000]);
  });
});

describe("a second book under an unknown name", () => {
  const HEADER = "time,who,bid,ask";
  /** Each book moves one side at a time. */
  const quote = (base, step) => [base - (Math.floor(step / 2) % 3), base + 1 + (Math.floor((step + 1) / 2) % 4)].join();
  const late = (base, [one, other] = "AB") =>
    times(0, 400, (time, k) =>
      k > 150 && k % 2 ? `${time},${other},${quote(base, (k >> 1) + 3)}` : `${time},${one},${quote(5000, k >> 1)}`,
    );
  const doubtsIn = async (quotes) =>
    (await ted({ quotes })).warnings.filter(({ code }) => code === "one-book-in-doubt").map(({ message }) => message);
  const sorted = times(0, 300, (time, k) => `${time},${k < 150 ? `A,${quote(5000, k)}` : `B,${quote(5100, k)}`}`);

  test.each([
    ["an instrument that joins late", late(5100), "symbol", "B"],
    ["a numbered one, a few ticks away", late(5012, [7, 8]), "symbol", "8"],
    ["one that follows the first", sorted, "symbol", "B"],
    ["a venue", late(5000), "venue", "B"],
  ])("is asked about: %s", async (_, rows, role, label) => {
    const quotes = lines(HEADER, ...rows);
    expect(await refusal({ quotes })).toMatchObject({ field: `columns.${role}` });
    await expect(tapeInParts(partsOf([HEADER], rows, 150))).rejects.toThrow(/several/);
    const { feed } = await ted({ quotes }, { columns: { [role]: "who" }, [role]: label });
    expect(feed.rows).toBe(rows.filter((row) => row.includes(`,${label},`)).length);
  });

  test.each([
    ["their sizes", ",bid_size,ask_size", (k) => [`X,${quote(5000, k)},1,1`, `Y,${quote(5000, k)},5,7`]],
    [
      "each telling every change",
      "",
      (k) => [`1,${quote(5000, k)}`, `2,${k === 20 ? "4990,5009" : quote(5000, (k >> 1) << 1)}`],
    ],
    ["one's drought", "", (k) => ["X,5000,5001", `Y,5000,${k === 20 ? 5005 : 5001}`]],
  ])("is asked about where venues quote alike but for %s", async (_, sizes, quotesAt) => {
    const rows = times(0, 30, (time, k) => quotesAt(k).map((cells) => `${time},${cells}`)).flat();
    const quotes = lines(HEADER + sizes, ...rows);
    for (const venue of [undefined, "all"])
      expect(await refusal({ quotes }, { venue })).toMatchObject({ field: "columns.venue" });
    expect((await ted({ quotes }, { columns: { venue: "who" }, venue: "all" })).feed.rows).toBe(60);
  });

  test("is warned of where too few rows can tell", async () => {
    const rows = times(0, 8, (time, k) => `${time},${"AB"[k % 2]},${5000 + k},${5009 + 2 * k}`);
    expect(await doubtsIn(lines(HEADER, ...rows))).toEqual([expect.stringContaining('"who"')]);
  });

  test.skipIf(!hasReference)(
    needsReference("is asked about in each pair of TAQ's venues that quote alike"),
    async () => {
      const rows = referenceText("data/quotes/taq_XXX_2018-01-02_03_quotes.csv.gz")
        .split("\n")
        .filter((row) => row.startsWith("2018-01-03"));
      for (const pair of ["KP", "KT", "KZ", "PT", "PZ", "TZ"]) {
        const own = rows.filter((row) => pair.includes(row.split(",")[1]));
        const quotes = lines("time,who,bid,bid_size,ask,ask_size,symbol", ...own);
        expect(await refusal({ quotes }), pair).toMatchObject({ field: "columns.venue" });
      }
    },
  );

  test("is not seen in the direction of a book that bounces", async () => {
    const rows = times(0, 300, (time, k) => `${time},${k % 2 ? "up,5001,5002" : "down,5000,5001"}`);
    expect((await ted({ quotes: lines(HEADER, ...rows) })).feed.rows).toBe(300);
  });

  test("is not seen in one book's flags", async () => {
    const rows = times(0, 900, (time, k) => `${time},${k > 150 && k % 3 ? "R" : "O"},${quote(5000, k)}`);
    expect(await doubtsIn(lines(HEADER, ...rows))).toEqual([]);
  });
});

test.each([
  ["full-width digits", `${at(0)},１０.００,10.01`],
  ["a bad price", `${at(0)},10.00,1O.01`],
  ["a bad time", "x,10.00,10.01"],
])("a first row with %s is no header", async (_, first) => {
  const quotes = lines(first, ...times(1, 30, (time, k) => `${time},10.00,${k === 1 ? 10.05 : 10.01}`));
  expect(await refusal({ quotes }, { columns: { time: 1, bid: 2, ask: 3 } })).toMatchObject({ line: 1 });
  expect((await refusal({ quotes })).status).toBe(422);
});

describe("a book kept by levels", () => {
  const message = (type, u, b, a) =>
    JSON.stringify({ topic: "orderbook.50.X", type, ts: 1733011200000 + u, data: { s: "X", b, a, u } });
  const [snapshot, update] = [
    message("snapshot", 1, [["1", "1"]], [["2", "1"]]),
    message("delta", 2, [["1", "2"]], []),
  ];

  test.each(['{"op":"pong"}', "{}", '{"type":"heartbeat","sequence":9,"time":"2024-12-01T00:00:00Z"}'])(
    "passes over a part that holds only %s",
    async (beat) => {
      const parts = partsOf([], [snapshot, beat, update], 1);
      const whole = await tapeFrom({ quotes: lines(snapshot, update) });
      expect(await booksOf(await tapeInParts(parts))).toEqual(await booksOf(whole));
    },
  );

  test("says in parts too that its snapshot is missing", async () => {
    const quotes = new Blob([lines(...times(2, 9, (_, u) => message("delta", u, [["1", "2"]], [])))]);
    await expect(storeInParts(localService().ebb, { quotes }, 2)).rejects.toThrow(/no snapshot gives/);
  });

  test("does not take the updates above a late snapshot for the book", async () => {
    const header = "time,type,side,price,size";
    const rows = [
      `${at(0)},update,ask,15,1`,
      ...times(0, 150, (time, k) => `${time},update,${k % 2 ? "ask,15" : "bid,5"},${k === 2 ? 0 : 1}`),
      ...["bid,10,1", "ask,11,1"].map((level) => `${at(150)},snapshot,${level}`),
    ];
    const books = await booksOf(await tapeFrom({ quotes: lines(header, ...rows) }));
    expect(books.filter((book) => book !== "unobserved")).toEqual([{ bids: [[10, 1]], asks: [[11, 1]] }]);
    await expect(tapeInParts(partsOf([header], rows, 150))).rejects.toThrow(/first snapshot/);
  });
});

describe("an upload in very small parts does as one call does", () => {
  const { ebb } = localService();
  const outcome = (answer) =>
    answer.then(
      ({ feed, episodes }) => [feed.tick, episodes],
      ({ problem }) => problem.detail.replace(/^In part \d+: /, ""),
    );
  const wide = (k) => (k % 7 === 3 ? 100.5 : 100.25);
  test.each([
    [
      "sides by turns",
      "time,bid,ask",
      (time, k) => [time, k < 100 ? [10, 11] : k % 2 ? [10, ""] : ["", 11]],
      /by turns/,
    ],
    ["leaps", "time,bid,ask,n", (time, k) => [time, k > 99 && k % 2 ? [20, 20.01] : [10, 10.01], k], /leap between/],
    ["a time for each side", "bid_time,ask_time,bid,ask", (time, k) => [time, at(Math.min(k, 9)), 10, 11], /one side/],
    ["a stub quote", "time,bid,ask", (time, k) => [time, k === 110 ? 0.0001 : 100, wide(k)], /^0.25,/],
    ["a late price below zero", "time,bid,ask", (time, k) => [time, { 20: 0, 110: -2 }[k] ?? 1, 2], /^1,/],
  ])("with %s", async (_, header, row, expected) => {
    const quotes = new Blob([lines(header, ...times(0, 130, row))]);
    const direct = await outcome(ebb.ted({ quotes, threshold: 1 }));
    const stored = ebb.uploadDataset({ quotes }, { partBytes: 1 });
    expect(String(direct)).toMatch(expected);
    expect(await outcome(stored.then(({ id }) => ebb.ted({ dataset: id, threshold: 1 })))).toEqual(direct);
  });
});
