import { expect, test } from "vitest";
import { readPart } from "../../shared/market/feeds/read.ts";
import { asUploads, booksOf, context, lines } from "./support.ts";

test("venues' quotes that were stored without their times still stand in the next part", async () => {
  const options = { venue: "all", tick: 1 };
  const part = (...rows) => asUploads({ quotes: lines("time,venue,bid,bidSize,ask,askSize", ...rows) });
  const carry = {};
  const { info } = await readPart(part("1,N,100,5,103,7", "2,P,99,2,102,3"), options, context, undefined, carry);
  const stored = {
    ...carry,
    venues: new Map([
      ["n", [103, 7, 100, 5]],
      ["p", [102, 3, 99, 2]],
    ]),
  };
  const next = await readPart(part("3,P,98,2,104,3", "4,N,101,1,105,1"), options, context, info, stored);
  expect((await booksOf(next)).slice(-2)).toEqual([
    { asks: [[103, 7]], bids: [[100, 5]] },
    { asks: [[104, 3]], bids: [[101, 1]] },
  ]);
});
