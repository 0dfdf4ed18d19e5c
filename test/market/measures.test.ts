import { expect, test } from "vitest";
import { lines, refusal, ted } from "./support.ts";

/** Asks of 100 at 101 and 200 at 102; bids of 50 at 99 and 300 at 97. The mid is 100. */
const BOOK = "101,100,99,50,102,200,97,300";
const HEADER =
  "time,asks[0].price,asks[0].amount,bids[0].price,bids[0].amount,asks[1].price,asks[1].amount,bids[1].price,bids[1].amount";
const quotes = lines(HEADER, `0,${BOOK}`, `10,${BOOK}`);
const measured = async (options) => (await ted({ quotes }, options)).threshold;

test("the spread is 2 ticks and 200 basis points", async () => {
  expect([await measured({}), await measured({ measure: "spread-bps" })]).toEqual([2, 200]);
});

test("depth adds both sides over the best levels", async () => {
  expect([await measured({ measure: "depth" }), await measured({ measure: "depth", levels: 1 })]).toEqual([650, 150]);
});

test("XLM for 25,000 walks two levels of each side", async () => {
  const buying = 25_000 / (100 + (25_000 - 10_100) / 102);
  const selling = 25_000 / (50 + (25_000 - 4950) / 97);
  expect(await measured({ measure: "xlm" })).toBeCloseTo((1e4 * (buying - selling)) / 100, 10);
  expect(await measured({ measure: "xlm" })).toBeCloseTo(420.4, 1);
});

test("XLM is the spread in basis points while the best levels suffice", async () => {
  expect(await measured({ measure: "xlm", cash: 4950 })).toBe(200);
});

test("XLM is finite up to all that the thinner side holds, and null with a reason past it", async () => {
  expect(await measured({ measure: "xlm", cash: 30_500 })).toBeGreaterThan(420);
  const { threshold, notes } = await ted({ quotes }, { measure: "xlm", cash: 30_501 });
  expect([threshold, notes[0]]).toEqual([null, expect.stringMatching(/too thin/)]);
});

test("a spell of too thin a book is an XLM episode, and one of less depth a depth episode", async () => {
  const thinned = { quotes: lines(HEADER, `0,${BOOK}`, "4,101,100,99,50,,,97,300", `5,${BOOK}`, `10,${BOOK}`) };
  for (const measure of ["xlm", "depth"]) {
    expect((await ted(thinned, { measure })).episodes).toMatchObject([
      { start: "4000000000", durationMs: 1000, censored: 0 },
    ]);
  }
  expect((await ted(thinned, { measure: "spread" })).episodes).toEqual([]);
});

test("TAQ's sizes are round lots", async () => {
  const taq = lines(
    "DT,EX,BID,BIDSIZ,OFR,OFRSIZ",
    "2018-01-02 10:00:00,N,10,2,10.01,3",
    "2018-01-02 11:00:00,N,10,2,10.01,3",
  );
  expect((await ted({ quotes: taq }, { measure: "depth" })).threshold).toBe(500);
});

test("a measure that the quotes cannot give is refused", async () => {
  expect(await refusal({ quotes: "time,bid,ask\n0,1,2\n1,1,2\n" }, { measure: "xlm" })).toMatchObject({
    field: "measure",
  });
  expect(await refusal({ quotes: "time,bid,ask\n0,-3,-2\n1,-3,-2\n" }, { measure: "spread-bps" })).toMatchObject({
    field: "measure",
  });
});
