import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseExactly } from "../../shared/table/containers/json/values.ts";
import { jsonLines, opened, rowsOf } from "./containers.ts";

const T = 1742292000000;
const nanos = (ms) => BigInt(ms) * 1_000_000n;
const quotes = [0, 1, 2].map((k) => ({ time: T + k, bid: 50 + k, note: '}]"[{\\' }));
const [newestFirst, wanted] = [quotes.toReversed(), { time: "time", bid: "number" }];
const byName = (of) =>
  Object.fromEntries(["time", "bid"].map((name) => [name, of(quotes.map((quote) => quote[name]))]));

test.each(
  Object.entries({
    lines: jsonLines(...quotes),
    "lines with CRLF, a byte order mark and blanks": `\uFEFF${jsonLines(...quotes).replaceAll("\n", "\r\n\r\n")}`,
    "lines, newest first": jsonLines(...newestFirst),
    "wrapped lines among heartbeats": jsonLines(
      { id: 1, result: null },
      ...quotes.map((data) => ({ channel: "q", data })),
    ),
    "lines among trades": jsonLines(...quotes.flatMap((quote) => [quote, { time: quote.time, price: 1 }])),
    "a list on each line": jsonLines(quotes.slice(0, 2), quotes.slice(2)),
    "a page on each line, newest first": jsonLines(
      { results: newestFirst.slice(0, 2) },
      { results: newestFirst.slice(2) },
    ),
    "a log": `connecting\n${quotes.map((quote) => `[2025-03-18 10:00:00,123] INFO ${JSON.stringify(quote)}\n`).join("")}`,
    "lines under a remark": `// quotes\n${jsonLines(...quotes)}`,
    "a list": JSON.stringify(quotes, null, 2),
    "objects in a row": quotes.map((quote) => JSON.stringify(quote, null, 1)).join(""),
    "an answer, newest first": JSON.stringify({ status: "OK", result: { list: newestFirst }, time: 5, errors: [] }),
    pages: [quotes.slice(0, 2), quotes.slice(2), []].map((results) => JSON.stringify({ results }, null, 1)).join("\n"),
    columns: JSON.stringify(byName((cells) => cells)),
    "pandas' columns": JSON.stringify(byName((cells) => ({ ...cells }))),
    "pandas' split": JSON.stringify({ columns: ["time", "bid"], data: quotes.map(({ time, bid }) => [time, bid]) }),
  }),
)("%s gives the rows in order", async (_, text) => {
  expect(await rowsOf(text, wanted, { chunk: 5 })).toEqual(quotes.map(({ time, bid }) => ({ time: nanos(time), bid })));
});

test("a table keeps its order, and a list that it does not use repeats no row", async () => {
  const text = jsonLines(...newestFirst.map((quote) => ({ ...quote, tags: [{ name: "a" }, { name: "b" }] })));
  expect(await rowsOf(text, { bid: "number" })).toEqual([{ bid: 52 }, { bid: 51 }, { bid: 50 }]);
});

test("lines and lists may be larger than anything that is held", async () => {
  const rows = Array.from({ length: 30_000 }, (_, k) => ({ time: T + k, bid: k, note: "x".repeat(100) }));
  const limits = { chunk: 65_536, jsonFileBytes: 1000, heldBytes: 1000 };
  for (const text of [jsonLines(...rows), JSON.stringify({ rows })])
    expect(await rowsOf(text, wanted, limits)).toHaveLength(30_000);
  await expect(rowsOf(JSON.stringify(rows.toReversed()), wanted, limits)).rejects.toThrow("Ask for it oldest first");
});

test("numbers keep every digit, and all else parses as ever", async () => {
  expect(parseExactly('{"t":1742292000000000001,"s":"a:1742292000000000001,","f":[1742292000.123456789]}')).toEqual({
    t: "1742292000000000001",
    s: "a:1742292000000000001,",
    f: ["1742292000.123456789"],
  });
  expect(parseExactly('[NaN, -Infinity, ": NaN"]')).toEqual([null, -Infinity, ": NaN"]);
  const values = fc.array(fc.oneof(fc.string(), fc.double({ min: -1e9, max: 1e9, noNaN: true })));
  const agrees = (text) => {
    expect(parseExactly(`[1234567890123456789,${text}]`)[1]).toEqual(JSON.parse(text));
  };
  await fc.assert(fc.property(values.map(JSON.stringify), agrees), { seed: 1 });
});

test("nested fields go by their shortest names, and Databento's by those of its CSV", async () => {
  const headerOf = async (message) => (await opened(jsonLines(message, message))).header;
  expect(await headerOf({ id: 1, data: { id: 2, ts: 3, bid: { px: 4 } } })).toEqual(["id", "data.id", "ts", "bid.px"]);
  expect(await headerOf({ hd: { ts_event: "1" }, levels: [{ bid_px: "2" }, { bid_px: "1" }] })).toEqual([
    "ts_event",
    "bid_px_00",
    "bid_px_01",
  ]);
});

test.each([
  [`${jsonLines(...quotes)}{"time": 17`, "in row 4"],
  [JSON.stringify({ results: quotes }).slice(0, -2), "cut short"],
  [JSON.stringify({ quotes: { AAA: quotes, BBB: quotes } }), "several lists of rows: AAA, BBB"],
  [JSON.stringify([...quotes, 5]), "not an object"],
])("a faulty file is refused: %#", async (text, fault) => {
  await expect(rowsOf(text, wanted)).rejects.toThrow(fault);
});

describe("each exchange's snapshot, update and sale are the same three rows", () => {
  const [bids, asks, time] = [[["50", "2"]], [["51", "0"]], new Date(T).toISOString()];
  const sequences = { sequence: 12, previous_sequence: 11 };
  const none = { sequence: null, previous_sequence: null };
  const deribit = (channel, data) => ({ method: "subscription", params: { channel, data } });
  const ofZ = { instrument_name: "Z", timestamp: T };
  test.each([
    [
      "Binance",
      sequences,
      [
        { lastUpdateId: 11, bids, asks: [] },
        { e: "depthUpdate", E: T, s: "Z", U: 12, u: 12, b: [], a: asks },
        { e: "trade", E: T + 1, T, s: "Z", p: "50", q: "1", m: true },
      ],
    ],
    [
      "Bybit",
      sequences,
      [
        { topic: "orderbook.50.Z", type: "snapshot", ts: T, data: { s: "Z", b: bids, a: [], u: 11 } },
        { topic: "orderbook.50.Z", type: "delta", ts: T + 1, cts: T, data: { s: "Z", b: [], a: asks, u: 12 } },
        { topic: "publicTrade.Z", type: "snapshot", data: [{ T, s: "Z", S: "Sell", v: "1", p: "50" }] },
      ],
    ],
    [
      "OKX",
      sequences,
      [
        {
          arg: { channel: "books", instId: "Z" },
          action: "snapshot",
          data: [{ bids, asks: [], ts: `${T}`, seqId: 11 }],
        },
        {
          arg: { channel: "books", instId: "Z" },
          action: "update",
          data: [{ bids: [], asks, ts: `${T}`, seqId: 12, prevSeqId: 11 }],
        },
        {
          arg: { channel: "trades", instId: "Z" },
          data: [{ tradeId: "1", px: "50", sz: "1", side: "sell", ts: `${T}` }],
        },
      ],
    ],
    [
      "Coinbase",
      none,
      [
        { type: "snapshot", product_id: "Z", bids, asks: [] },
        { type: "l2update", product_id: "Z", time, changes: [["sell", "51", "0"]] },
        { type: "match", product_id: "Z", time, price: "50", size: "1", side: "buy" },
      ],
    ],
    [
      "Kraken",
      none,
      [
        {
          channel: "book",
          type: "snapshot",
          data: [{ symbol: "Z", bids: [{ price: 50, qty: 2 }], asks: [], timestamp: time }],
        },
        {
          channel: "book",
          type: "update",
          data: [{ symbol: "Z", bids: [], asks: [{ price: 51, qty: 0 }], timestamp: time }],
        },
        { channel: "trade", type: "update", data: [{ symbol: "Z", side: "sell", price: 50, qty: 1, timestamp: time }] },
      ],
    ],
    [
      "Deribit",
      sequences,
      [
        deribit("book.Z.raw", { ...ofZ, change_id: 11, bids: [["new", 50, 2]], asks: [] }),
        deribit("book.Z.raw", { ...ofZ, change_id: 12, prev_change_id: 11, bids: [], asks: [["delete", 51, 0]] }),
        deribit("trades.Z.raw", [{ ...ofZ, trade_id: "1", price: 50, amount: 1, direction: "sell" }]),
      ],
    ],
  ])("%s", async (_, numbers, messages) => {
    const text = jsonLines({ event: "subscribed" }, ...messages).replace(/^(?=.)/gm, "1742292000000005000 ");
    const numeric = ["is_snapshot", "sequence", "previous_sequence", "price", "size"].map((name) => [name, "number"]);
    const rows = await rowsOf(text, {
      timestamp: "time",
      symbol: "label",
      message: "label",
      bids: "levels",
      asks: "levels",
      side: "label",
      ...Object.fromEntries(numeric),
    });
    const common = { timestamp: nanos(T), symbol: "Z" };
    expect(rows).toMatchObject([
      { ...common, message: "levels", is_snapshot: 1, bids: [[50, 2]], asks: [] },
      { ...common, message: "levels", is_snapshot: 0, bids: [], asks: [[51, 0]], ...numbers },
      { ...common, message: "trade", price: 50, size: 1, side: "sell" },
    ]);
  });

  test("a recorder's own object may hold the message, and its only time", async () => {
    const ticker = { u: 1, s: "Z", b: "50", B: "1", a: "51", A: "1" };
    const text = jsonLines({ recv_ts: T / 1000, msg: JSON.stringify(ticker) }, { ts: T, payload: ticker });
    expect(await rowsOf(text, { timestamp: "time", bid: "number" })).toEqual(
      Array(2).fill({ timestamp: nanos(T), bid: 50 }),
    );
  });

  test("a fetched snapshot goes to the symbol whose updates are numbered like it", async () => {
    const update = (s, u) => ({ e: "depthUpdate", E: T, s, U: u, u, b: [], a: [] });
    const rows = await rowsOf(jsonLines(update("A", 10), update("B", 9000), { lastUpdateId: 12, bids, asks }), {
      symbol: "label",
    });
    expect(rows[2].symbol).toBe("A");
  });
});
