/** Books kept by price-level updates, against a book kept in the plainest way. */
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../shared/errors.ts";
import { LevelBook } from "../../shared/market/book/level-book.ts";
import { ASK, BID } from "../../shared/market/tape/tape.ts";
import { pack, unpack } from "../../worker/jobs/pack.ts";
import { hasReference, needsReference, referenceBlob } from "../support/reference.ts";
import { randomEvents } from "./generate.ts";
import { booksOf, durations, lines, refusal, tapeFrom, tapeInParts, ted } from "./support.ts";

const pairs = (levels) => levels.map(({ price, size }) => [price, size]);

/** Each event as a numbered update, with the whole book after it. Times are in ms, one for each. */
function updatesOf(seed, messages = 120) {
  let before = { asks: [], bids: [] };
  return [...randomEvents({ messages, seed, resting: 20 })].map(({ asks, bids }, k) => {
    const book = { asks: pairs(asks), bids: pairs(bids) };
    const changed = (side) => {
      const [was, now] = [new Map(before[side]), new Map(book[side])];
      const prices = [...new Set([...was.keys(), ...now.keys()])].filter((price) => was.get(price) !== now.get(price));
      return prices.map((price) => [price, now.get(price) ?? 0]);
    };
    const changes = { asks: changed("asks"), bids: changed("bids") };
    before = book;
    return { time: 1_715_940_000_000 + 10 * k, number: 1000 + k, changes, book };
  });
}

const rowsOf = ({ asks, bids }, spell) => [
  ...asks.map(([price, size]) => spell("ask", price, size)),
  ...bids.map(([price, size]) => spell("bid", price, size)),
];

/** Each writes a message, which is a snapshot or an update. */
const layouts = {
  Tardis: {
    header: "exchange,symbol,timestamp,local_timestamp,is_snapshot,side,price,amount",
    write: ({ time }, levels, isSnapshot) =>
      rowsOf(levels, (...level) => ["zz", "Z", `${time}000`, `${time}090`, isSnapshot, ...level].join()),
  },
  Binance: {
    header: "symbol,timestamp,first_update_id,last_update_id,side,update_type,price,qty,pu",
    write: ({ time, number }, levels, isSnapshot) =>
      rowsOf(levels, (side, price, size) =>
        [
          "Z",
          time,
          7 * number - 3,
          7 * number,
          side[0],
          isSnapshot ? "snap" : "set",
          price,
          size,
          isSnapshot ? -1 : 7 * number - 7,
        ].join(),
      ),
  },
  "a table numbered one by one": {
    header: "Time;Seq;Type;Side;Px;Qty",
    write: ({ time, number }, levels, isSnapshot) =>
      rowsOf(levels, (side, ...level) =>
        [time, number, isSnapshot ? "SNAPSHOT" : "UPDATE", side === "bid" ? "BUY" : "SELL", ...level].join(";"),
      ),
  },
  Bybit: {
    write: ({ time, number }, { asks, bids }, isSnapshot) => [
      JSON.stringify({
        topic: "orderbook.50.Z",
        type: isSnapshot ? "snapshot" : "delta",
        ts: time,
        data: { s: "Z", b: bids, a: asks, u: number },
      }),
    ],
  },
};

/** A hidden trade changes no level, and so would leave no row in a table. */
const changing = (updates) =>
  updates
    .filter(({ changes }) => changes.asks.length + changes.bids.length > 0)
    .map((update, k) => ({ ...update, number: 1000 + k }));
const written = ({ write }, updates, snapshotsAt) =>
  updates.flatMap((update) => {
    const isSnapshot = snapshotsAt.includes(update);
    return write(update, isSnapshot ? update.book : update.changes, isSnapshot);
  });
const fileOf = ({ header }, rows) => lines(...(header ? [header] : []), ...rows);
const statesOf = (updates) => updates.map(({ book }) => book);

describe.each(Object.entries(layouts))("%s", (name, layout) => {
  test("gives the book after each update, wherever its parts are cut", async () => {
    const property = fc.asyncProperty(fc.nat(999), fc.integer({ min: 25, max: 90 }), async (seed, partRows) => {
      const updates = changing(updatesOf(seed)).slice(20);
      const rows = written(layout, updates, [updates[0], updates[40]]);
      const parts = [];
      for (let at = 0; at < rows.length; at += partRows)
        parts.push({ quotes: fileOf(layout, rows.slice(at, at + partRows)) });
      expect(await booksOf(await tapeFrom({ quotes: fileOf(layout, rows) }))).toEqual(statesOf(updates));
      expect(await booksOf(await tapeInParts(parts))).toEqual(statesOf(updates));
    });
    await fc.assert(property, { seed: 1, numRuns: 8 });
  });

  test.skipIf(name === "Tardis")("is unobserved from the last update before a gap to the next snapshot", async () => {
    const updates = changing(updatesOf(3)).slice(20);
    const quotes = fileOf(layout, written(layout, updates.toSpliced(30, 2), [updates[0], updates[50]]));
    const expected = [
      ...statesOf(updates.slice(0, 30)),
      ...Array(19).fill("unobserved"),
      ...statesOf(updates.slice(50)),
    ];
    expect(await booksOf(await tapeFrom({ quotes }))).toEqual(expected);
    const { notes, warnings } = await ted({ quotes });
    expect(warnings.map(({ code }) => code)).toContain("sequence-gaps");
    expect(notes.join()).toContain(`for ${updates[50].time - updates[29].time - 1e-6} ms`);
  });
});

describe("Binance's snapshots in a file of their own", () => {
  const { Binance } = layouts;
  const updates = changing(updatesOf(5));
  const snapshots = fileOf(Binance, written(Binance, [updates[25], updates[70]], updates));
  const quotes = fileOf(Binance, written(Binance, updates.toSpliced(60, 1).slice(20), []));

  test("each give the book once the updates reach them", async () => {
    const books = await booksOf(await tapeFrom({ snapshots, quotes }));
    expect(books.filter((book) => book !== "unobserved")).toEqual(
      statesOf([...updates.slice(26, 60), ...updates.slice(71)]),
    );
    expect(await booksOf(await tapeInParts([{ snapshots }, { quotes }]))).toEqual(books);
  });

  test("are asked for when they are missing or late", async () => {
    expect((await refusal({ quotes })).detail).toMatch(/no snapshot gives/);
    await expect(tapeFrom({ quotes, snapshots })).rejects.toThrow(/Send them first/);
  });
});

describe("the book", () => {
  function apply(book, { time, number }, { asks, bids }, isSnapshot) {
    if (isSnapshot) book.beginSnapshot(time, number);
    else book.beginUpdate(time, number, number - 1);
    for (const [price, size] of asks) book.set(ASK, price, size);
    for (const [price, size] of bids) book.set(BID, price, size);
    book.settle(time);
  }
  const shown = ({ asks, bids }) => ({ asks: pairs(asks.levels.toReversed()), bids: pairs(bids.levels.toReversed()) });

  test("takes a snapshot that is early or late, ignores repeats, and may be saved after any message", () => {
    const at = fc.integer({ min: 1, max: 59 });
    const property = fc.property(fc.nat(999), at, at, at, (seed, taken, arrives, repeated) => {
      const updates = updatesOf(seed, 80);
      let book = new LevelBook();
      for (const [k, update] of updates.entries()) {
        if (k === arrives) apply(book, updates[taken], updates[taken].book, true);
        apply(book, update, update.changes);
        if (k === repeated + 5) apply(book, updates[repeated], updates[repeated].changes);
        book = new LevelBook(unpack(pack(book.save())));
        if (k >= Math.max(taken, arrives)) expect(shown(book)).toEqual(update.book);
      }
      expect(book.progress).toMatchObject({ isKnown: true, gaps: 0 });
    });
    fc.assert(property, { seed: 2, numRuns: 40 });
  });

  test("follows a count that begins again with a snapshot, and ignores an old snapshot", () => {
    const updates = updatesOf(7, 60);
    const book = new LevelBook();
    for (const [k, update] of updates.entries()) {
      const isSnapshot = k % 30 === 0;
      apply(
        book,
        { ...update, number: k < 30 ? update.number : k - 29 },
        isSnapshot ? update.book : update.changes,
        isSnapshot,
      );
      if (k === 20) apply(book, updates[15], updates[15].book, true);
      expect(shown(book)).toEqual(update.book);
    }
  });
});

describe("a table that marks no snapshots", () => {
  const updates = changing(updatesOf(9, 200)).filter(({ book }, k) => k > 40 && book.asks[1] && book.bids[1]);
  const table = (levelsOf) =>
    lines(
      "time,side,price,size",
      ...updates.flatMap((update, k) => rowsOf(levelsOf(update, k), (...level) => [update.time, ...level].join())),
    );
  const read = async (quotes) => booksOf(await tapeFrom({ quotes }));

  test("is of updates if it deletes levels", async () => {
    expect(await read(table(({ book, changes }, k) => (k ? changes : book)))).toEqual(statesOf(updates));
  });

  test("is refused if its first message is an update, unless that is marked as the book", async () => {
    const [{ book }] = updates;
    const best = { asks: book.asks.slice(0, 1), bids: book.bids.slice(0, 1) };
    for (const opening of [{ ...book, bids: [] }, best]) {
      const levelsOf = ({ changes }, k) => (k ? changes : opening);
      const lists = updates.map((update, k) => JSON.stringify({ time: update.time, ...levelsOf(update, k) }));
      const marked = [lists[0].replace("{", '{"is_snapshot":true,'), ...lists.slice(1)];
      for (const quotes of [table(levelsOf), lines(...lists)])
        expect((await refusal({ quotes })).detail).toMatch(/no snapshot gives.*is_snapshot/);
      expect((await read(lines(...marked)))[0]).toEqual(opening);
    }
  });

  test("may delete levels that it never showed, after an opening too deep for an update", async () => {
    const opening = Array.from({ length: 20 }, (_, k) => `10:00:00,${k < 10 ? "bid" : "ask"},${100 + k},1`);
    const books = await read(lines("time,side,price,size", ...opening, "10:00:01,bid,99,0", "10:00:02,bid,109,0"));
    expect(books.map(({ bids }) => bids[0][0])).toEqual([109, 109, 108]);
  });

  test("may list the whole book, or each side that changed, in rows or as lists", async () => {
    const sides = ({ book, changes }, k) =>
      k === 0 ? book : changes.asks[0] ? { ...book, bids: [] } : { ...book, asks: [] };
    const lists = updates.map(({ time, book }) =>
      [time, JSON.stringify(book.bids), JSON.stringify(book.asks)].join("\t"),
    );
    for (const quotes of [table(({ book }) => book), table(sides), lines("time\tbids\tasks", ...lists)])
      expect(await read(quotes)).toEqual(statesOf(updates));
  });

  test("may replace each side's best quote", async () => {
    const best = ({ book }) => ({ asks: book.asks.slice(0, 1), bids: book.bids.slice(0, 1) });
    expect(await read(table(best))).toEqual(updates.map(best));
  });

  test("is refused if it is of trades, of orders or of ranks, or turns out to be of updates", async () => {
    const detail = async (...rows) => (await refusal({ quotes: lines(...rows) })).detail;
    expect(await detail("time,side,price,size", "10:00:01,buy,10.01,5", "10:00:02,sell,10,5")).toMatch(/like trades/);
    expect(
      await detail("time,ref,action,side,price,size", "10:00:01,1,add,bid,10,5", "10:00:02,1,cancel,bid,10,5"),
    ).toMatch(/recognised/);
    expect(await detail("time,side,level,price,size", "10:00:01,bid,0,10,5", "10:00:02,bid,1,9,5")).toMatch(/rank/);
    const parts = ["10:00:01,bid,10,5", "10:00:02,bid,10,0"].map((row) => ({
      quotes: lines("time,side,price,size", row),
    }));
    await expect(tapeInParts(parts)).rejects.toThrow(/is_snapshot/);
  });
});

test("Tardis's snapshots may follow one another, or go on at a later time", async () => {
  const updates = changing(updatesOf(4)).slice(40, 60);
  const { Tardis } = layouts;
  const [first, second] = updates;
  expect(await booksOf(await tapeFrom({ quotes: fileOf(Tardis, written(Tardis, updates, updates)) }))).toEqual(
    statesOf(updates),
  );
  const halves = [
    ...Tardis.write(first, { ...first.book, bids: [] }, true),
    ...Tardis.write(second, { ...first.book, asks: [] }, true),
  ];
  expect((await booksOf(await tapeFrom({ quotes: fileOf(Tardis, halves) }))).at(-1)).toEqual(first.book);
});

test("a level whose deletion was lost is evicted once it has kept the book crossed", async () => {
  const rows = [
    "00,bid,10,1",
    "00,ask,11,1",
    "00,ask,13,1",
    "01,bid,12,1",
    "02,bid,10,0",
    "04,bid,9,1",
    "09,ask,13,0",
    "09,ask,15,1",
    "10,ask,13,1",
    "20,bid,9,0",
  ];
  const answer = await ted(
    { quotes: lines("time,side,price,size", ...rows.map((row) => `10:00:${row}`)) },
    { threshold: 1 },
  );
  expect(durations(answer)).toEqual([1000]);
  expect(answer.warnings.map(({ code }) => code)).toContain("evicted-levels");
});

test("damaged updates are read or refused as input", async () => {
  const updates = changing(updatesOf(6, 40));
  const junk = fc.constantFrom("", "-1", "0", "1e308", "NaN", "x", "true", "snap", "bid", "trade", "9007199254740993");
  const damage = fc.array(fc.tuple(fc.nat(), junk), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(fc.constantFrom(...Object.values(layouts)), damage, async (layout, edits) => {
    const cells = fileOf(layout, written(layout, updates, [updates[0]])).split(/([,;\n:[\]])/);
    for (const [at, cell] of edits) cells[2 * (at % (cells.length >> 1))] = cell;
    await tapeFrom({ quotes: cells.join("") }).then(booksOf, (error) => expect(error).toBeInstanceOf(InputError));
  });
  await fc.assert(property, { seed: 3, numRuns: 150 });
});

test.skipIf(!hasReference)(
  needsReference("the book from Binance's updates has the best quotes of its ticker"),
  async () => {
    const capture = referenceBlob("data/formats/binance-capture.log.gz");
    const text = await new Response(capture.stream().pipeThrough(new DecompressionStream("gzip"))).text();
    const messages = text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line.slice(line.indexOf("{"))).data ?? {});
    const tickers = messages.filter(({ e }) => e === "bookTicker");
    const depths = messages.filter(({ e }) => e === "depthUpdate");
    const withoutTrades = text
      .split("\n")
      .filter((line) => !line.includes("@trade"))
      .join("\n");
    const tape = await tapeFrom({ quotes: withoutTrades }, { columns: { bids: "bids" } });
    const books = await booksOf(tape);
    const known = books.length - books.lastIndexOf("unobserved") - 1;
    const quoted = depths.slice(-known).map(({ u }) => {
      const { a, A, b, B } = tickers.findLast((ticker) => ticker.u <= u);
      return [Math.round(10 * a), Number(A), Math.round(10 * b), Number(B)];
    });
    expect(known).toBeGreaterThan(1500);
    expect(books.slice(-known).map(({ asks, bids }) => [...asks[0], ...bids[0]])).toEqual(quoted);
  },
);
