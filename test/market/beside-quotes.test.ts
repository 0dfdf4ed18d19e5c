/** Several venues' quotes as one, and trades among quotes. */
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { replayTape } from "../../shared/market/driver.ts";
import { ASK, BID, Kind } from "../../shared/market/tape/tape.ts";
import { booksOf, corners, lines, refusal, tapeFrom, tapeInParts, ted } from "./support.ts";

const at = (second) => new Date(Date.UTC(2024, 4, 17, 14, 0, second)).toISOString();
const cut = (name, header, rows, size) =>
  Array.from({ length: Math.ceil(rows.length / size) }, (_, k) => ({
    [name]: lines(header, ...rows.slice(k * size, (k + 1) * size)),
  }));

describe("venue=all", () => {
  test("is the best of each venue's last quote, with the sizes of all that are at it", async () => {
    const side = (least) => fc.tuple(fc.integer({ min: least, max: least + 3 }), fc.nat(3));
    const quotes = fc.array(fc.tuple(fc.constantFrom("N", "P", "T"), side(98), side(100)), {
      minLength: 2,
      maxLength: 40,
    });
    const crossesItself = ([bid, ask]) => bid[0] > ask[0] && bid[1] * ask[1] > 0;
    const property = fc.asyncProperty(quotes, fc.integer({ min: 1, max: 9 }), async (later, partRows) => {
      const quotes = [["N", [98, 1], [102, 1]], ...later];
      const last = new Map();
      const best = (side, pick) => {
        const shown = [...last.values()].map((quote) => quote[side]).filter(([, size]) => size > 0);
        const price = pick(...shown.map(([price]) => price));
        return shown.length ? [[price, shown.reduce((sum, [at, size]) => sum + (at === price ? size : 0), 0)]] : [];
      };
      const expected = quotes.map(([venue, ...quote]) => {
        if (crossesItself(quote)) last.delete(venue);
        else last.set(venue, quote);
        return { bids: best(0, Math.max), asks: best(1, Math.min) };
      });
      const rows = quotes.map((quote, k) => [34_200 + k / 100, ...quote.flat()].join());
      const parts = cut("quotes", "time,venue,bid,bid_size,ask,ask_size", rows, partRows);
      expect(await booksOf(await tapeInParts(parts, { venue: "all", tick: 1 }))).toEqual(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test("drops a side that a newer quote has gone through or long locked, but lets live venues cross", async () => {
    const rows = [
      [0, "N,98,103", 98, 103],
      [0.5, "P,100,104", 100, 103],
      [10, "N,97,99", 97, 99],
      [11, "P,100,104", 100, 99],
      [12, "N,97,100", 100, 100],
      [13.5, "N,97,100", 100, 100],
      [14.5, "N,97,100", 97, 100],
    ];
    const [header, cells] = ["time,venue,bid,ask", rows.map(([second, quote]) => `${34_200 + second},${quote}`)];
    const options = { venue: "all", tick: 1 };
    const books = await booksOf(await tapeInParts(cut("quotes", header, cells, 2), options));
    expect(books.map(({ bids, asks }) => [bids[0][0], asks[0][0]])).toEqual(rows.map((row) => row.slice(2)));
    const { warnings } = await ted({ quotes: lines(header, ...cells) }, options);
    expect(warnings.find(({ code }) => code === "stale-quotes").message).toMatch(/dropped as stale: 2\./);
  });

  test("is refused for a feed that is not of quotes", async () => {
    const quotes = lines("time,exchange,side,price,size", `${at(0)},x,bid,10,1`, `${at(1)},y,ask,11,1`);
    expect(await refusal({ quotes }, { venue: "all" })).toMatchObject({ field: "venue" });
  });
});

describe("trades", () => {
  const QUOTES = "time,bid,ask";
  const quoteRows = [
    `${at(0)},100,102`,
    `${at(5)},100,105`,
    `${at(6)},100,102`,
    `${at(9)},97,102`,
    `${at(10)},100,102`,
    `${at(30)},100,102`,
  ];
  const quotes = lines(QUOTES, ...quoteRows);
  // The last two are at the mid, after a rise and after no change.
  const made = [
    [5, 102, 10, ASK],
    [9, 100, 20, BID],
    [12, 101, 1, ASK],
    [13, 101, 2, ASK],
  ];
  const tradeRows = made.map(([second, price, size]) => [at(second), price, size].join());
  const trades = lines("time,price,size", ...tradeRows);

  async function tradesOn(tape) {
    const met = [];
    const message = ({ time, price, traded, side, kind }) =>
      traded && met.push([time / 1e9 - 14 * 3600, price, traded, kind === Kind.Auction ? "auction" : side]);
    await replayTape(tape, { message });
    return met;
  }

  test("are signed by the quotes before them, whichever file comes first, and in parts", async () => {
    const parts = [...cut("trades", "time,price,size", tradeRows, 3), ...cut("quotes", QUOTES, quoteRows, 1)];
    for (const tape of [
      tapeFrom({ quotes, trades }, { tick: 1 }),
      tapeFrom({ trades, quotes }, { tick: 1 }),
      tapeInParts(parts, { tick: 1 }),
    ])
      expect(await tradesOn(await tape)).toEqual(made);
    const { episodes } = await ted({ quotes, trades }, { tick: 1 });
    expect(episodes.map(({ mobuy, mosell, durationMs }) => [mobuy, mosell, durationMs])).toEqual([
      [1, 0, 1000],
      [0, 1, 1000],
    ]);
  });

  test("may be rows of the quotes' own file, cut anywhere", async () => {
    const rows = [
      ...made.map(([second, ...trade]) => [at(second), "", "", ...trade.slice(0, 2)].join()),
      ...quoteRows.map((row) => `${row},,`),
    ].sort();
    for (const size of [1, 2, 3, 100])
      expect(
        await tradesOn(await tapeInParts(cut("quotes", `${QUOTES},price,volume`, rows, size), { tick: 1 })),
      ).toEqual(made);
  });

  test.each([
    ["side", "sell", "buy"],
    ["side", "A", "B"],
    ["is_buyer_maker", "true", "false"],
  ])("keep the aggressor that their column %s names, as %s and %s", async (name, sold, bought) => {
    const signed = lines(`time,price,qty,${name}`, `${at(1)},102,1,${sold}`, `${at(2)},100,1,${bought}`);
    expect((await tradesOn(await tapeFrom({ quotes, trades: signed }))).map((trade) => trade[3])).toEqual([BID, ASK]);
  });

  test("from TAQ leave out what was cancelled or repeated, and are in shares", async () => {
    const rows = ["01,N,O,500,101,00", "02,N,Q,500,101,00", "03,P,@,7,102,08", "04,P,@ F,9,102,00"];
    const taq = lines("DATE,TIME_M,EX,TR_SCOND,SIZE,PRICE,TR_CORR", ...rows.map((row) => `2024-05-17,10:00:${row}`));
    const tape = await tapeFrom({ quotes, trades: taq }, { timeZone: "America/New_York", lotSize: 100, tick: 1 });
    expect(await tradesOn(tape)).toEqual([
      [1, 101, 500, "auction"],
      [4, 102, 9, ASK],
    ]);
  });

  test("with no header go by tradeColumns", async () => {
    const tape = await tapeFrom(
      { quotes, trades: lines(...tradeRows) },
      { tick: 1, tradeColumns: { price: 2, size: 3 } },
    );
    expect(await tradesOn(tape)).toEqual(made);
    expect(await refusal({ quotes, trades: lines(...tradeRows) })).toMatchObject({ field: "tradeColumns.price" });
  });

  test("are refused alone, beside a feed that has its own, and on another day or clock", async () => {
    expect((await refusal({ trades })).detail).toMatch(/beside quotes/);
    expect((await refusal({ ...corners, trades })).detail).toMatch(/its own trades/);
    expect((await refusal({ quotes, trades: trades.replaceAll("-17T", "-16T") })).detail).toMatch(/No trade lies/);
    expect((await refusal({ quotes, trades: trades.replaceAll("Z", "") })).detail).toMatch(/timeZone/);
  });
});
