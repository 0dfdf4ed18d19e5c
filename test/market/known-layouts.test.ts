import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../shared/errors.ts";
import { localService } from "../datasets/local.ts";
import { droughts, states } from "./known-book.ts";
import { lines, refusal, tapeFrom, ted } from "./support.ts";
import { bybitLevels, capture, changed, lastTrade, layouts, table } from "./vendor-layouts.ts";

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
