/** Databento's F_MAYBE_BAD_BOOK, which is 4. */
import { expect, test } from "vitest";
import { dbnFile, dbnRecord, structs } from "../tables/containers.ts";
import { booksOf, durations, lines, tapeFrom, tapeInParts, ted } from "./support.ts";

const nanos = (second) => BigInt(Date.UTC(2025, 2, 18, 14, 0, second)) * 1_000_000n;
const options = { threshold: 1, tick: 1 };

async function expectOneGap(part, header, rows) {
  const files = { [part]: lines(header, ...rows) };
  const answer = await ted(files, options);
  expect(durations({ episodes: answer.episodes.filter(({ censored }) => !censored) })).toEqual([1000, 2000]);
  expect(answer.episodes).toHaveLength(2);
  expect(answer.summary.observedMs).toBeCloseTo(7000, 2);
  expect(answer.warnings.find(({ code }) => code === "sequence-gaps").message).toMatch(/: 1\.$/);
  const whole = await tapeFrom(files);
  const inParts = await tapeInParts(rows.map((row) => ({ [part]: lines(header, row) })));
  expect(await booksOf(inParts)).toEqual(await booksOf(whole));
  expect(inParts.info.gaps).toBe(1);
}

/** Second, ask and flags. The bid is 100. */
const quotes = [
  [0, 101, 128],
  [1, 103, 128],
  [2, 101, 128],
  [10, 105, 132],
  [12, 101, 4],
  [15, 101, 128],
  [16, 102, 128],
  [18, 101, 128],
  [20, 101, 128],
];

test.each([1, 2])("a book of %i levels is unobserved from the row before the flag to the next without it", (depth) => {
  const levels = Array.from({ length: depth }, (_, rank) => rank);
  const names = levels.map((k) => `bid_px_0${k},ask_px_0${k},bid_sz_0${k},ask_sz_0${k}`);
  const rows = quotes.map(([second, ask, flags]) =>
    [nanos(second), "A,A", `${ask}.0`, 1, flags, ...levels.map((k) => `${100 - k}.0,${ask + k}.0,1,1`)].join(),
  );
  return expectOneGap("quotes", `ts_event,action,side,price,size,flags,${names}`, rows);
});

/** Second, action, side, price, id and flags. The cancellation of order 3 is lost. */
const orders = [
  [0, "R", "N", 0, 0, 0],
  [0, "A", "B", 100, 1, 0],
  [0, "A", "A", 101, 2, 128],
  [1, "M", "A", 103, 2, 128],
  [2, "A", "A", 101, 3, 128],
  [10, "A", "B", 99, 4, 132],
  [12, "M", "B", 98, 1, 128],
  [15, "R", "N", 0, 0, 32],
  [15, "A", "B", 100, 5, 32],
  [15, "A", "A", 101, 6, 160],
  [16, "M", "A", 102, 6, 128],
  [18, "M", "A", 101, 6, 128],
  [20, "A", "B", 99, 7, 128],
];

test("a book of orders is unobserved until it is cleared, in CSV and in DBN", async () => {
  const rows = orders.map(([second, action, side, price, ...rest]) =>
    [nanos(second), action, side, `${price}.0`, 1, ...rest].join(),
  );
  await expectOneGap("orders", "ts_event,action,side,price,size,order_id,flags", rows);
  const records = orders.map(([second, action, side, price, order_id, flags]) =>
    dbnRecord(structs.mbo, {
      ts_event: nanos(second),
      ts_recv: nanos(second),
      action,
      side,
      price: price * 1e9,
      size: 1,
      order_id,
      flags,
    }),
  );
  expect(durations(await ted({ orders: dbnFile(3, records) }, options))).toEqual([1000, 2000]);
});
