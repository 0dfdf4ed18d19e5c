import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../shared/errors.ts";
import { localService, storeInParts } from "../datasets/local.ts";
import { droughts, states } from "./known-book.ts";
import { durations, lines, refusal, tapeFrom, ted } from "./support.ts";
import { layouts } from "./vendor-layouts.ts";
import {
  algoseek,
  bybitLevels,
  capture,
  changed,
  coinbaseBook,
  coinbaseFull,
  fixBook,
  fixLine,
  lastTrade,
  newBest,
  quoteOf,
  table,
} from "./vendor-rows.ts";

const { ebb } = localService();

test.for(Object.entries(layouts))("%s, in one call and in parts", async ([_, [text, options, hasTrades]]) => {
  const expected = droughts.map(({ mobuy, ...drought }) => ({ ...drought, ...(hasTrades && { mobuy }) }));
  const sent = { quotes: new Blob([text]), ...options };
  const { id } = await ebb.uploadDataset(sent, { partBytes: Math.ceil(text.length / 6) });
  for (const day of [sent, { dataset: id }])
    expect((await ebb.ted({ ...day, threshold: 1, levels: 1 })).episodes).toMatchObject(expected);
});

test.each([
  ["QU_COND", "R", "N"],
  ["MODE", "12.0", "7.0"],
  ["QU_CANCEL", "", "B"],
])("TAQ's %s marks what is no quote", async (name, usual, odd) => {
  const quotes = lines(
    `TIME,BID,OFR,${name}`,
    ...[usual, odd, usual, usual].map((code, k) => `10:00:0${k},10,${code === odd ? 11 : 10.01},${code}`),
  );
  expect((await ted({ quotes }, { threshold: 1 })).summary).toMatchObject({ droughts: 0, observedMs: 2000 });
});

const ofDroughts = droughts.map(({ durationMs }) => durationMs);

test.each([
  [
    "columns",
    Object.fromEntries(["bid", "ask"].map((side) => [side, Object.fromEntries(states.map((s) => [s.ms, s[side]]))])),
  ],
  ["index", Object.fromEntries(states.map((s) => [s.iso, quoteOf(s)]))],
  ["split", { columns: ["bid", "ask"], index: states.map((s) => s.ms), data: states.map((s) => [s.bid, s.ask]) }],
])("pandas' JSON by %s has its times in the index", async (_, frame) => {
  expect(durations(await ted({ quotes: JSON.stringify(frame) }, { threshold: 1 }))).toEqual(ofDroughts);
});

test("a melted table of bids and asks is no series", async () => {
  const quotes = table("time,variable,value", (s) => [`${s.iso},bid,${s.bid}`, `${s.iso},ask,${s.ask}`]);
  expect(durations(await ted({ quotes }, { threshold: 1 }))).toEqual(ofDroughts);
});

test("AlgoSeek's venue is read by its own quotes, and not by the national best that names it", async () => {
  expect(durations(await ted({ quotes: algoseek }, { venue: "ARCA", threshold: 1 }))).toEqual([
    states[10].ms - states[9].ms,
  ]);
});

describe("Coinbase's snapshot is joined to the orders by its number", () => {
  const upTo = (k) => coinbaseFull.findLast((message) => message.k <= k).sequence;
  const after = (k) =>
    states.filter((s) => s.k > k && s.ask - s.bid > 0.015 && states[s.k - 1].ask - states[s.k - 1].bid < 0.015);
  const opening = { ...coinbaseBook(states[0], 0), time: states[0].iso };
  /** The book after state 100, recorded after the messages of another. */
  const recordedAt = (k, messages) =>
    messages.toSpliced(
      messages.findLastIndex((message) => message.k <= k) + 1,
      0,
      coinbaseBook(states[100], upTo(100)),
    );
  const read = async (messages) => {
    const orders = new Blob([lines(...messages.map((message) => JSON.stringify(message)))]);
    const direct = await ted({ orders }, { threshold: 1, levels: 1 });
    const { id } = await storeInParts(ebb, { orders }, 97);
    expect((await ebb.ted({ dataset: id, threshold: 1, levels: 1 })).episodes).toEqual(direct.episodes);
    return direct;
  };
  const last = droughts.slice(-after(110).length);

  test.each([97, 100, 108])("where it is recorded after message %i", async (k) => {
    const { episodes } = await read(recordedAt(k, coinbaseFull.slice(upTo(90))));
    expect(episodes.slice(-last.length)).toMatchObject(last);
  });

  test("and ends a gap, which is unobserved", async () => {
    const kept = coinbaseFull.filter(({ k }) => k <= 50 || k > 70);
    const { episodes, summary, warnings } = await read([opening, ...recordedAt(104, kept)]);
    expect(episodes.slice(-last.length)).toMatchObject(last);
    expect(summary.observedMs).toBeCloseTo(states[299].ms - states[104].ms + states[50].ms - states[0].ms, 2);
    expect(warnings.map(({ code }) => code)).toContain("sequence-gaps");
  });
});

test("sizes that are named bid and ask give way to the prices", async () => {
  const quotes = table("time,bid,bid_price,ask,ask_price", (s) => [s.iso, s.bidSize, s.bid, s.askSize, s.ask].join());
  expect(durations(await ted({ quotes }, { threshold: 1 }))).toEqual(ofDroughts);
});

test("volumes that were traded at the bid and the ask are no sizes", async () => {
  const quotes = table("Time,High,Low,BidVolume,AskVolume", (s) =>
    [s.iso, s.ask, s.bid, s.k % 3 ? "4,0" : "0,2"].join(),
  );
  expect(durations(await ted({ quotes }, { threshold: 1, columns: { bid: "Low", ask: "High" } }))).toEqual(ofDroughts);
});

test("a best level that is crossed before the open is still the best", async () => {
  const quotes = table("time,bid1,ask1,bid2,ask2", (s) => [s.iso, s.k < 120 ? 50.5 : s.bid, s.ask, 49, 51].join());
  expect((await tapeFrom({ quotes })).info.columns).toMatchObject({ bid: "bid1", ask: "ask1" });
});

describe("the remedy gives the right answer", () => {
  const coded = (deleted) =>
    table("time,op,side,price,size", (s) =>
      s.changes.map(({ isBid, price, size, before }) =>
        [s.iso, size ? "update" : deleted, isBid ? "bid" : "ask", price, size || before].join(),
      ),
    );
  const wide = (names) => table(`time,${names}`, (s) => [s.iso, s.bid, s.ask, 70, 70.02].join());
  const parts = (name) => table(`time,${name},bid,ask`, (s) => [s.iso.slice(0, 19), s.ms % 1000, s.bid, s.ask].join());
  const implied = table("time,type,price,size,flags", (s) => [
    ...newBest(s).map(({ isBid, level }) => [s.iso, isBid ? "BID" : "ASK", level, 0].join()),
    ...(s.k % 3 ? [] : [[s.iso, s.k % 2 ? "BID,49.9" : "ASK,50.3", 1, 1].join()]),
  ]);
  const updates = table("time,bid,bid_size,ask,ask_size", (s) =>
    s.changes.map(({ isBid, price, size }) => `${s.iso},${isBid ? `${price},${size},,` : `,,${price},${size}`}`),
  );
  const ownTimes = (spread) =>
    table("time,side,price,size", (s) =>
      ["bid", "ask"]
        .flatMap((side) => s[`${side}s`].slice(0, 4).map((level) => [side, level]))
        .map((cells, j) => [1000 * s.ms + spread * j, cells].join()),
    );
  const lists = (levelsOf) => capture((s) => ({ time: s.ms, bids: levelsOf(s, "bids"), asks: levelsOf(s, "asks") }));
  const books = lists((s, side) => s[side].slice(0, 5));

  test.each([
    ["deletions in code", coded("D"), "columns.action", coded("delete"), { columns: { action: "op" } }],
    ["two books side by side", wide("Z.bid,Z.ask,Y.bid,Y.ask"), "as the bid", "", { columns: { bid: 2, ask: 3 } }],
    ["two books by number", wide("bid1,ask1,bid2,ask2"), "as the bid", "", { columns: { bid: 2, ask: 3 } }],
    ["parts of a second under any name", parts("sub"), "millis", parts("millis")],
    ["implied quotes under a flag", implied, "several venues (0, 1)", "", { venue: 0 }],
    ["updates in the columns of quotes", updates, "side, price and size", layouts["a column of types with updates"][0]],
    ["a book whose rows each have a time", ownTimes(1), "the same time", ownTimes(0)],
    [
      "lists of one side each",
      lists((s, side) => (changed(s, side === "bids").length > 0 ? s[side] : [])),
      "both sides",
      books,
    ],
    [
      "sizes before prices",
      lists((s, side) => s[side].slice(0, 5).map((level) => level.toReversed())),
      "price first",
      books,
    ],
  ])("%s", async (...[, quotes, cause, mended, options]) => {
    expect((await refusal({ quotes })).detail).toContain(cause);
    expect(durations(await ted({ quotes: mended || quotes }, { ...options, threshold: 1 }))).toEqual(ofDroughts);
  });
});

describe("the refusal names the cause", () => {
  const sided = (header, cells) =>
    table(header, (s) =>
      s.changes.map((change) => [s.iso, change.isBid ? "bid" : "ask", change.price, cells(change)].join()),
    );
  test.each([
    [
      "sizes that are signed changes",
      sided("time,side,price,size", ({ size, before }) => size - before),
      "If the sizes are changes",
    ],
    [
      "sizes that are added and subtracted",
      sided("time,side,price,size,type", ({ size, before }) => [
        Math.abs(size - before),
        size > before ? "ADD" : "SUB",
      ]),
      "If the sizes are changes",
    ],
    [
      "a time for each side",
      table("bid_time,ask_time,bid,ask", (s) => [s.ms, lastTrade(s).ms, s.bid, s.ask].join()),
      "later of the two",
    ],
    [
      "kdb+'s nested prices",
      table("time,bids,asks", (s) => `${s.iso},${s.bid} ${s.bids[1][0]},${s.ask} ${s.asks[1][0]}`),
      "a list of numbers",
    ],
    ["messages with no names", capture((s) => [[17, [s.bid, 1, s.bidSize]]]), "have no names"],
    [
      "updates that open with a deletion",
      capture((s) => s.trade && { time: s.ms, bids: changed(s, true), asks: changed(s, false) }),
      "no snapshot gives",
    ],
    [
      "books now and then, and their changes in another form",
      capture(({ k, ms: time, bids, asks, changes }) =>
        k % 50
          ? changes.map(({ isBid, price, size }) => ({ time, side: isBid ? "BUY" : "SELL", price, size }))
          : { time, bids, asks },
      ),
      "rows of their own",
    ],
    [
      "Interactive Brokers' levels, which replace those of their rank",
      table("time,position,side,price,size", (s) => [
        ...[s.asks, s.bids].flatMap((levels, side) =>
          levels
            .slice(0, 5)
            .flatMap((level, rank) =>
              String(level) === String(states[s.k - 1]?.[side ? "bids" : "asks"][rank])
                ? []
                : [s.iso, rank, side, level].join(),
            ),
        ),
        ...(s.k === 9 ? [[s.iso, 4, 1, s.bids[4][0], 0].join()] : []),
      ]),
      "by their rank",
    ],
    [
      "trades that name the resting order's side",
      table("time,bid,ask,price,size,side", ({ iso, bid, ask, trade }) => [
        ...(trade ? [`${iso},,,${trade.price},1,${trade.isBuy ? "sell" : "buy"}`] : []),
        `${iso},${bid},${ask},,,`,
      ]),
      "the resting order's",
    ],
    [
      "two instruments' books under any name",
      capture(({ ms: time, bids, asks }) => [
        { time, market: "near", bids, asks },
        { time, market: "far", bids: [[60, 1]], asks: [[61, 1]] },
      ]),
      "several symbols (far, near)",
    ],
    [
      "two instruments' updates under any name",
      table("time,market,side,price,size", ({ iso, changes }) =>
        [0, 10].flatMap((more) =>
          changes.map(({ isBid, price, size }) =>
            [iso, more, isBid ? "bid" : "ask", Number(price) + more, size].join(),
          ),
        ),
      ),
      "not one book",
    ],
    [
      "a chain of options under their stock's symbol",
      table("symbol,time,strike,bid,ask", (s) =>
        s.k < 3 ? Array.from({ length: 120 }, (_, j) => ["Z", s.iso, 40 + j, 60 - j / 4, 60.05 - j / 4].join()) : [],
      ),
      "several instruments",
    ],
    [
      "two instruments' sides under any name",
      table("time,name,type,value", (s) =>
        newBest(s).map(({ isBid, level: [price] }) =>
          [s.iso, s.k & 8 ? "B" : "A", isBid ? "BID" : "ASK", Number(price) + (s.k & 8)].join(),
        ),
      ),
      "several symbols (A, B)",
    ],
    [
      "two venues' sides under any name",
      table("time,who,type,value", (s) =>
        [
          ["N,BID", s.bid],
          ["N,ASK", s.ask],
          ["P,BID", 49.8],
          ["P,ASK", 50.4],
        ].map((cells) => [s.iso, cells].join()),
      ),
      "several venues (N, P)",
    ],
    [
      "a melted table of two measures",
      table("time,variable,value", (s) => [`${s.iso},spread,${s.k % 3}`, `${s.iso},depth,${s.askSize}`]),
      "(depth, spread)",
    ],
    [
      "Kraken's orders, in lists like its levels'",
      capture(({ k, iso: timestamp, bid }) => ({
        channel: "level3",
        type: k ? "update" : "snapshot",
        data: [{ symbol: "Z", timestamp, bids: [{ order_id: `O${k}`, limit_price: bid, order_qty: 1 }], asks: [] }],
      })),
      "single orders",
    ],
    [
      "quotes of the ranks that changed",
      table("time,lvl,bid,bid_size,ask,ask_size", (s) =>
        [0, 1, 2].filter((j) => j > 0 || s.k % 2).map((j) => [s.iso, j + 1, s.bids[j], s.asks[j]].join()),
      ),
      "by their rank",
    ],
    [
      "a side a row, with its depth",
      table("time,side,depth,L1Price", (s) => [`${s.iso},B,3,${s.bid}`, `${s.iso},S,3,${s.ask}`]),
      "name its side, price and size",
    ],
    [
      "FIX's changes by an entry's id",
      table("", (s) => (s.k ? fixLine(s, "X", ["268=1", "279=2", `278=${s.k}`]) : fixLine(s, "W", fixBook(s, 3)))),
      "by their id or rank",
    ],
    ["a FIX log that is cut short", table("", (s) => fixLine(s, "W", fixBook(s, 3))).slice(0, -40), "cut short"],
    ["a FIX log of orders", table("", (s) => fixLine(s, "D", ["55=Z", "54=1", `44=${s.bid}`])), "show no book"],
    ["MATLAB's days", table("time,bid,ask", (s) => [s.ms / 864e5 + 719_529, s.bid, s.ask].join()), "day numbers"],
    ["fractions of a day", table("time,bid,ask", (s) => [(s.ms % 864e5) / 864e5, s.bid, s.ask].join()), "day numbers"],
    [
      "no row of the book",
      table("time,type,price,size", (s) => `${s.iso},${s.k ? "SETTLE" : "TRADE"},1,1`),
      "is a quote",
    ],
    [
      "a subscription that gives way to another",
      lines(
        ...[bybitLevels(states[0], 50), bybitLevels(states[1], 50)].map((message) =>
          JSON.stringify({ ...message, pad: " ".repeat(2 ** 17) }),
        ),
      ) + `${JSON.stringify(bybitLevels(states[2], 1))}\n`.repeat(10_000),
      "have stopped",
    ],
  ])("%s", async (_, quotes, cause) => {
    expect((await refusal({ quotes })).detail).toContain(cause);
  });
});

test("a FIX log with any text in any place is read or refused as input", async () => {
  const log = layouts["FIX's changes, after a logger's remarks"][0].split("\n", 8).join("\n");
  const text = fc.oneof(fc.string({ maxLength: 3 }), fc.constantFrom("|", "=", "\n", "|279=", "|269=J|", "|35=X|"));
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(log.length)), fc.nat(9), text), { minLength: 1, maxLength: 6 });
  const survives = async (edits) => {
    const quotes = edits.reduce((log, [at, cut, put]) => log.slice(0, at) + put + log.slice(at + cut), log);
    await tapeFrom({ quotes }).catch((error) => expect(error).toBeInstanceOf(InputError));
  };
  await fc.assert(fc.asyncProperty(edits, survives), { seed: 1, numRuns: Number(process.env.EBB_FUZZ_RUNS ?? 80) });
}, 300_000);

test("a message with any value in any place is read or refused as input", async () => {
  const captures = Object.values(layouts).flatMap(([text]) =>
    /^[[{]/.test(text) ? [text.split("\n", 8).map((line) => JSON.parse(line))] : [],
  );
  const placesIn = (value) =>
    Object.keys(typeof value === "object" && value ? value : {}).flatMap((key) => [
      [value, key],
      ...placesIn(value[key]),
    ]);
  const edits = fc.array(
    fc.tuple(
      fc.noBias(fc.nat()),
      fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom([], {}, [[]], null, undefined, -1)),
    ),
    { minLength: 1, maxLength: 6 },
  );
  const survives = async (capture, edits) => {
    const messages = structuredClone(capture);
    const places = placesIn(messages);
    for (const [at, value] of edits) Reflect.set(...places[at % places.length], structuredClone(value));
    await tapeFrom({ quotes: lines(...messages.map((message) => JSON.stringify(message))) }).catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
  };
  const numRuns = Number(process.env.EBB_FUZZ_RUNS ?? 80);
  await fc.assert(fc.asyncProperty(fc.noBias(fc.constantFrom(...captures)), edits, survives), { seed: 1, numRuns });
}, 300_000);
