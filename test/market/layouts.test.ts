/** Each file holds made-up quotes in a layout that is easily misread. Most are the twelve of control.csv. */

import { readFileSync } from "node:fs";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { localService, storeInParts } from "../datasets/local.ts";
import { corners, lines } from "./support.ts";

const { ebb } = localService();
const bytesOf = (path) => readFileSync(`test/fixtures/${path.includes("/") ? path : `layouts/${path}`}`);
const lasting = (...durations) => ({ episodes: durations.map((durationMs) => ({ durationMs, censored: 0 })) });
const standard = { feed: { tick: 0.01 }, threshold: 1, ...lasting(500, 250, 1000, 750) };
const one = { threshold: 1 };

/** The file, its answer, the options of its reading, and those of the analysis. */
const files = [
  ["containers/control.csv", standard],
  ["levels-from-zero.csv", standard],
  ["levels-named-volume.csv", { feed: { levels: 3 }, threshold: 120 }, {}, { measure: "depth" }],
  ["wrds-nbbom.csv", lasting()],
  ["mt5-blank-means-unchanged.csv", standard],
  ["refinitiv-trade-rows.csv", standard],
  ["dukascopy-zero-volumes.csv", standard],
  ["ib-minus-one.csv", { episodes: [3, null, 4, null, null].map((spreads) => ({ spreads })) }, {}, one],
  ["taq-conditions.psv", { ...lasting(), summary: { droughts: 0, observedMs: 3000 } }],
  ["refinitiv-two-rics.csv", standard, { symbol: "ZZZ.L" }],
  [
    "gap-in-episode.csv",
    { threshold: 1, episodes: [{ durationMs: 500 }, { durationMs: 250 }, { censored: 1 }, { durationMs: 750 }] },
  ],
  ["gap-in-episode.csv", { threshold: 4 }, { pauses: false }],
  ["stale-first-row.csv", { ...standard, summary: { droughts: 4, observedMs: 26_000 } }],
  ["wrds-complete-nbbo.csv", { episodes: [{ durationMs: 1000, askVolume: 200 }] }],
  ["mt5-python-time-msc.csv", standard],
  ["bitstamp-live.csv", lasting(300)],
  ["packed-hhmmssmmm.csv", standard],
  ["packed-hhmmssmmm.csv", standard, { timeUnit: "ms" }],
  ["bbo-sampled.csv", lasting(1000, 1000, 1000, 1000), {}, one],
  ["tardis-before-midnight.csv", { feed: { date: "2020-04-01" } }],
  [
    "cme-weekday.csv",
    { feed: { date: "2025-07-17" } },
    { timeZone: "America/New_York" },
    { start: "09:30", end: "16:00" },
  ],
  ["float32-prices.csv", standard],
  ["prices-on-no-grid.csv", { threshold: expect.closeTo(2, 1) }, {}, { measure: "spread-bps" }],
  ["wrds-2026.csv", { episodes: [{ askVolume: 200 }] }],
  ["tbbo-mixed.csv", lasting(1000, 1000), {}, one],
  ["mbo-midnight-snapshot.csv", { episodes: [{ askAge: 3_609_000 }] }],
  [
    "market/orders-lost-delete.csv",
    { ...lasting(500, 500, 500, 500, 500), notes: expect.arrayContaining([expect.stringMatching("order 2 ")]) },
    {},
    one,
  ],
  ["bloomberg-long.csv", standard],
  ["flicker.csv", { ...standard, summary: { instantaneous: 2 } }],
  ["flicker.csv", { ...standard, summary: { instantaneous: 2 } }, {}, { covariates: false }],
  ["containers/quotes.parquet", standard],
  ["containers/quotes.jsonl", standard],
  ["containers/wrapped-newest-first.json", standard],
  ["containers/stamped-capture.log", standard],
  ["level-updates.csv", standard],
  ["histdata.csv", standard],
  ["gbk-header.csv", standard],
  ["dukascopy-gmt.csv", { ...standard, feed: { clock: "utc" } }],
  ["kdb-timestamp.csv", standard],
  ["daily-taq.psv", standard],
  ["taq-nbbo.psv", standard],
];

const control = bytesOf("containers/control.csv");
const halves = [control.subarray(0, 200), control.subarray(200)];
const skippable = Buffer.from([0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0, 0, 0, 0, 0]);
const quotes = String(control)
  .trim()
  .split("\n")
  .slice(1)
  .map((line, row) => {
    const [iso, bid, ask] = line.split(",");
    return { iso, ms: Date.parse(iso), clock: iso.slice(11, 23), bid: Number(bid), ask: Number(ask), row };
  });
const table = (header, cells) => lines(header, ...quotes.flatMap(cells));
const off = (price, ticks) => (price + ticks / 100).toFixed(2);
const digits = (text) => text.replace(/\D/g, "");

const layouts = {
  "two gzip members": Buffer.concat(halves.map((half) => gzipSync(half))),
  "two zstd frames": Buffer.concat(halves.map((half) => zstdCompressSync(half))),
  "pzstd's skippable frames": Buffer.concat(halves.flatMap((half) => [skippable, zstdCompressSync(half)])),
  "other words, in another order": table("px_sell,Observed,px_buy", (q) => `${q.ask},${q.iso},${q.bid}`),
  "a broker's buy and sell": table("Buy,Sell,stamp", (q) => `${q.ask},${q.bid},${q.ms}`),
  "initials for levels": table(
    "ts,ap2,av2,bp2,bv2,ap1,av1,bp1,bv1",
    (q) => `${q.ms},${off(q.ask, 2)},1,${off(q.bid, -3)},1,${q.ask},1,${q.bid},1`,
  ),
  "levels numbered from the worst": table(
    "time,bid_price_1,bid_price_2,ask_price_1,ask_price_2",
    (q) => `${q.iso},${off(q.bid, -2)},${q.bid},${off(q.ask, 2)},${q.ask}`,
  ),
  "the level before the side": table(
    "time,L2_Bid,L1_Bid,L1_Offer,L2_Offer",
    (q) => `${q.iso},${off(q.bid, -2)},${q.bid},${q.ask},${off(q.ask, 2)}`,
  ),
  "milliseconds in a column of their own": table(
    "TradingDay,UpdateTime,UpdateMillisec,BidPrice1,AskPrice1",
    (q) => `20250318,${q.clock.slice(0, 8)},${q.ms % 1000},${q.bid},${q.ask}`,
  ),
  "a fine clock of any name": table("time,bid,ask,recvd", (q) => `${q.iso.slice(0, 19)}Z,${q.bid},${q.ask},${q.ms}000`),
  "a date, and a time of another name": table("Date,Uhr,Geld,Brief", (q) => `18.03.2025,${q.clock},${q.bid},${q.ask}`),
  "a date and time in one number": table("time,bid,ask", (q) => `${digits(q.iso)},${q.bid},${q.ask}`),
  "packed microseconds": table("time,bid,ask", (q) => `${digits(q.clock)}000,${q.bid},${q.ask}`),
  "a span of no days": table("time,bid,ask", (q) => `0D${q.clock},${q.bid},${q.ask}`),
  "an offset from GMT": table("Local time,Ask,Bid", (q) => `18.03.2025 ${q.clock} GMT+0100,${q.ask},${q.bid}`),
  "blanks for no change": table(
    "time,bid,ask",
    (q) => `${q.iso},${["bid", "ask"].map((side) => (q[side] === quotes[q.row - 1]?.[side] ? "" : q[side]))}`,
  ),
  "rows of another kind": table("time,bid,ask,deal", (q) => [
    `${q.iso},${q.bid},${q.ask},`,
    ...(q.row % 4 ? [] : [`${q.iso},,,7`]),
  ]),
  "single precision to six places": table(
    "time,bid,ask",
    (q) => `${q.iso},${[q.bid, q.ask].map((price) => Math.fround(price).toFixed(6))}`,
  ),
  "prices through zero": table("time,bid,ask", (q) => `${q.iso},${off(q.bid, -5011)},${off(q.ask, -5011)}`),
  "prices through −1": table("time,bid,ask", (q) => `${q.iso},${off(q.bid, -5111)},${off(q.ask, -5111)}`),
};

const upload = (content, name = "day") => new File([content], name);

describe.each([
  ["in one call", (sent, feed, options) => ebb.ted({ ...sent, ...feed, ...options })],
  [
    "stored",
    async (sent, feed, options) => ebb.ted({ dataset: (await ebb.uploadDataset({ ...sent, ...feed })).id, ...options }),
  ],
])("%s", (_, read) => {
  test.for(files)("%s has its answer", async ([path, answer, feed, options]) => {
    const part = /bitstamp|mbo|orders/.test(path) ? "orders" : "quotes";
    expect(await read({ [part]: upload(bytesOf(path)) }, feed, options)).toMatchObject(answer);
  });

  test.each(Object.entries(layouts))("%s changes nothing", async (_, content) => {
    expect(await read({ quotes: upload(content) })).toMatchObject(standard);
  });

  test("LOBSTER's files are read once pandas has saved them", async () => {
    const saved = (bytes) => {
      const rows = String(bytes).trim().split("\n");
      return upload(lines(`,${[...rows[0].split(",").keys()]}`, ...rows.map((row, at) => `${at},${row}`)));
    };
    const { episodes } = await read({ messages: upload(corners.messages), orderbook: upload(corners.orderbook) });
    expect((await read({ messages: saved(corners.messages), orderbook: saved(corners.orderbook) })).episodes).toEqual(
      episodes,
    );
  });

  const twoBooks = table("time,lot,what,bid,ask", (q) => [
    `${q.iso},1,near,${q.bid},${q.ask}`,
    `${q.iso},5,far,50.40,50.45`,
  ]);
  const calm = Array.from({ length: 150 }, (_, second) => `${second},A,10.00,10.01`);
  const later = (cells) =>
    lines("time,what,bid,ask", ...calm, ...calm.map((_, row) => `${150 + row},${cells[row % 2]}`));
  const fromMidnight = Array.from({ length: 2400 }, (_, k) => 100_000 * Math.floor(k / 120) + 500 * (k % 120));
  const lobster = { messages: upload(corners.messages), orderbook: upload(corners.orderbook) };

  test.each([
    ["two RICs", bytesOf("refinitiv-two-rics.csv"), "symbol", /YYY.L, ZZZ.L/, { symbol: "ZZZ.L" }],
    ["labels that split the prices", twoBooks, "symbol", /far, near/, { symbol: "near" }],
    [
      "a second book past the first rows",
      later(["A,10.00,10.01", "B,20.00,20.05"]),
      "columns.symbol",
      /leap/,
      { symbol: "A" },
    ],
    ["blanks past the first rows", later(["A,10.00,", "A,,10.01"]), "blanks", /by turns/, { blanks: "unchanged" }],
    [
      "an hour of small counts",
      table("time,bid,ask", (q) => `${300_000 * q.row},${q.bid},${q.ask}`),
      "timeUnit",
      /hours/,
      { timeUnit: "ms" },
    ],
    [
      "half a minute of them",
      table("time,bid,ask", (q) => [0, 1].map((k) => `${2000 * q.row + 700 * k},${q.bid},${q.ask}`)),
      "timeUnit",
      /hours/,
      { timeUnit: "ms" },
    ],
  ])("%s: the question's remedy works", async (_, content, field, cause, remedy) => {
    const sent = { quotes: upload(content) };
    await expect(read(sent)).rejects.toMatchObject({ problem: { field, detail: expect.stringMatching(cause) } });
    expect(await read(sent, remedy)).toMatchObject({ feed: { tick: 0.01 }, threshold: 1 });
  });

  test.each([
    [{ quotes: upload(bytesOf("prices-on-no-grid.csv")) }, {}, {}, /about 0.0002.*spread-bps/],
    [
      { quotes: upload(lines("time,bid,ask", ...fromMidnight.map((time) => `${time},10,11`))) },
      { timeUnit: "ms" },
      {},
      /leading zeros/,
    ],
    [
      { quotes: upload(table("time,Provider,bid,ask", (q) => `${q.iso},${"XY"[q.row % 2]},${q.bid},${q.ask}`)) },
      {},
      {},
      /venues \(X, Y\)/,
    ],
    [lobster, { tick: 0.05 }, {}, /not whole ticks/],
    [{ quotes: upload(control) }, {}, { start: 10 }, /colon/],
    [{ quotes: upload(control) }, {}, { start: "10.30" }, /colon/],
  ])("what can be meant two ways is refused: %#", async (sent, feed, options, cause) => {
    await expect(read(sent, feed, options)).rejects.toThrow(cause);
  });
});

test.each([
  "mt5-blank-means-unchanged.csv",
  "mt5-python-time-msc.csv",
  "taq-conditions.psv",
  "gap-in-episode.csv",
  "float32-prices.csv",
  "packed-hhmmssmmm.csv",
])("%s is read the same in small parts", async (name) => {
  const sent = { quotes: upload(bytesOf(name)) };
  const { id, parts } = await storeInParts(ebb, sent, 3);
  const { episodes, summary } = await ebb.ted(sent);
  expect(parts.length).toBeGreaterThan(1);
  expect(await ebb.ted({ dataset: id })).toMatchObject({ episodes, summary });
});

describe("a preview", () => {
  const rows = Array.from({ length: 30_000 }, (_, row) => ({
    stamp: 1_742_292_000_000 + 37 * row,
    ric: row % 2 ? "B" : "A",
    bid: 50.1,
    ask: 50.11 + (row % 7),
    seq: Math.sin(row),
  }));
  const csv = Buffer.from(lines(Object.keys(rows[0]).join(), rows.map((row) => Object.values(row).join()).join("\n")));

  test.each([
    ["CSV", csv, 10_001],
    ["gzip", gzipSync(csv), 10_001],
    ["zstd", zstdCompressSync(csv), 150_001],
    ["JSON Lines", Buffer.from(rows.map((row) => JSON.stringify(row)).join("\n")), 10_001],
    ["wrapped JSON", Buffer.from(JSON.stringify({ results: rows })), 10_001],
    ["a whole file", csv, Infinity],
  ])("of the head of %s shows the reading and its question", async (_, bytes, size) => {
    const preview = await ebb.previewFeed({ quotes: upload(bytes.subarray(0, size)) });
    expect(preview).toMatchObject({
      feed: { format: "quotes", clock: "utc", tick: 0.01, symbol: "A" },
      columns: { time: "stamp", bid: "bid", ask: "ask", symbol: "ric" },
      symbols: ["A", "B"],
      questions: [{ field: "symbol", choices: ["A", "B"] }],
    });
    expect(preview.rows[1]).toEqual({ time: "1742292000074000000", timeOfDay: "10:00:00.074", bid: 50.1, ask: 52.11 });
  });

  test("of any fixture, cut off or with a byte changed, is an answer or a refusal", async () => {
    let answered = 0;
    for (const [at, [path]] of files.entries()) {
      const bytes = bytesOf(path);
      for (let trial = 1; trial <= 6; trial++) {
        const place = (7919 * (at + 1) * trial ** 3) % bytes.length;
        const spoilt = trial % 2 ? bytes.subarray(0, place) : bytes.with(place, "-,.0e\n".charCodeAt((at + trial) % 6));
        await ebb.previewFeed({ quotes: upload(spoilt) }).then(
          ({ rows }) => (answered += Math.sign(rows.length)),
          (error) => expect(error.status, `${path} at ${place}`).toBeLessThan(500),
        );
      }
    }
    expect(answered).toBeGreaterThan(2 * files.length);
  });

  test("shows the columns to choose among, and takes the choice", async () => {
    const sent = { quotes: upload(table("time,low,high", (q) => `${q.iso},${q.bid},${q.ask}`)) };
    expect(await ebb.previewFeed(sent)).toMatchObject({
      header: ["time", "low", "high"],
      columns: { time: "time" },
      questions: [{ field: "columns.bid" }],
    });
    const mended = await ebb.previewFeed({ ...sent, columns: { bid: "low", ask: "high" } });
    expect([mended.questions, mended.rows.length]).toEqual([[], 12]);
  });

  test("reads Parquet, and LOBSTER's files cut at different rows", async () => {
    const cut = Object.fromEntries(
      Object.entries(corners).map(([name, bytes]) => [name, upload(bytes.subarray(0, 900))]),
    );
    expect(await ebb.previewFeed(cut)).toMatchObject({ feed: { format: "lobster" }, questions: [] });
    expect((await ebb.previewFeed({ quotes: upload(bytesOf("containers/quotes.parquet")) })).rows).toHaveLength(12);
  });
});

test("packed times from midnight are read once they have their leading zeros", async () => {
  const rows = ["000059500,10,11", "000059750,10,13", "000100250,10,11", "000105000,10,11"];
  expect(await ebb.ted({ quotes: upload(lines("time,bid,ask", ...rows)) })).toMatchObject(lasting(500));
});

test("a thin book's long drought is no pause, nor is a firm's standing quote", async () => {
  const gaps = [40, 900, 5, 5700, 300, 60, 1200, 20, 700, 10, 90, 400, 30];
  const times = gaps.map((_, at) => gaps.slice(0, at).reduce((sum, gap) => sum + gap, 36_000));
  const thin = lines("time,bid,ask", ...times.map((time, at) => `${time},10.00,${at === 3 ? 10.5 : 10.01}`));
  expect(await ebb.ted({ quotes: upload(thin), threshold: 1 })).toMatchObject(lasting(5_700_000));
  const seconds = [...Array(12).keys()].map((k) => 36_000 + k).concat(times.at(-1));
  const sponsor = lines("time,bid,ask,bid_size,ask_size", ...seconds.map((time) => `${time},10.00,10.01,9000,9000`));
  const answer = await ebb.obligations({
    quotes: upload(thin),
    sponsor: upload(sponsor),
    threshold: 1,
    withinMs: 90_000,
    tick: 0.01,
    currency: "EUR",
    class: "All",
    rules: { classes: [{ name: "All", minQuoteSize: 500, maxSpread: [{ fromPrice: 0, amount: 1 }] }] },
  });
  expect(answer.quoting.byClock.presence).toBe(1);
});
