/** Ways to a pass that is not earned. Each gets the right verdict, none, or a refusal. */
import { describe, expect, test } from "vitest";
import { createClient } from "../../sdk/local.ts";
import { hasReference, needsReference, referenceBlob } from "../support/reference.ts";
import { droughts, hours, market, quotes, sponsorIn, standing } from "./books.ts";

const ebb = createClient({ threads: 0 });
const check = (input) => ebb.obligations({ recommend: false, currency: "EUR", ...input });
const sponsored = (sponsor, options) => check({ ...market(), ...hours, tick: 0.01, sponsor, ...options });
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const target = { threshold: 250, withinMs: 1000 };

describe("a sponsor's quotes", () => {
  test.each([30, 95, 105, 300])("at %d in a market at 100 are no presence, and end no drought", async (bid) => {
    const sponsor = quotes([36_000, bid, 5000, bid + 0.01, 5000]);
    const { quoting, replenishment, met } = await sponsored(sponsor, { ...target, droughtsOf: "sponsor" });
    expect(quoting.byClock).toMatchObject({ presence: 0, offMarket: 1, met: false });
    expect([replenishment.droughtShare, met]).toEqual([1, false]);
  });

  test("of another asset or date are refused", async () => {
    const file = (symbol, day) =>
      new Blob([
        `time,symbol,bid,bidSize,ask,askSize\n${day[0]},${symbol},99,400,101,400\n${day[1]},${symbol},99,400,101,400\n`,
      ]);
    const today = ["2024-05-17T08:00:00", "2024-05-17T16:00:00"];
    const against = (sponsor) => check({ quotes: file("A", today), sponsor });
    expect((await against(file("a", today))).met).toBe(true);
    await expect(against(file("B", today))).rejects.toThrow("are of B, and the market is A");
    await expect(against(file("A", ["2024-05-16T08:00:00", "2024-05-16T22:00:00"]))).rejects.toThrow("market's day");
  });

  test("decide the day, however good the book is", async () => {
    const { days, replenishment, met } = await sponsored(sponsorIn([99, 100]), target);
    expect([days[0].met, met, days[0].replenishmentMet, replenishment.met]).toEqual([false, false, true, true]);
    expect((await sponsored(sponsorIn([0, 100]), target)).days[0].met).toBe(true);
  });

  test("under the minimum size end no drought, its own or the book's", async () => {
    const wide = [100, 400, 101, 400];
    const rows = [
      [0, ...wide],
      [10, 100, 400, 100.01, 1],
      [100, ...wide],
    ];
    for (const droughtsOf of ["sponsor", "book"]) {
      const input = { quotes: quotes(...rows), sponsor: quotes(...rows), tick: 0.01, threshold: 2, withinMs: 20_000 };
      expect((await check({ ...input, droughtsOf })).replenishment).toMatchObject({ droughtShare: 1, met: false });
    }
  });

  test("gain nothing by short droughts that would dilute a long one", async () => {
    const padding = Array.from({ length: 80 }, (_, at) => [20 + at, 20.1 + at]);
    const options = { ...target, droughtsOf: "sponsor", maxDroughtShare: 1 };
    const { replenishment } = await sponsored(sponsorIn([0, 10], [13, 19.5], ...padding), options);
    expect(Math.min(replenishment.byCount, replenishment.byTime)).toBeGreaterThan(0.95);
    expect(replenishment).toMatchObject({ lateShare: 0.03, met: false });
  });

  test("of two firms are judged one firm at a time", async () => {
    const file = new Blob([
      "time,member,bid,bidSize,ask,askSize\n36000,A,99,400,101,400\n36001,B,,,,\n36040,A,99,400,101,400\n",
    ]);
    await expect(sponsored(file)).rejects.toThrow("several firms (A, B)");
    await expect(check({ quotes: file })).rejects.toThrow("several firms (A, B)");
    const presenceOf = async (participant) =>
      (await sponsored(file, { sponsorFeed: { participant } })).quoting.byClock.presence;
    expect([await presenceOf("A"), await presenceOf("b")]).toEqual([1, 0]);
    await expect(presenceOf("C")).rejects.toThrow("Choose one of: A, B");
    const { id } = await ebb.createDataset({ quotes: file });
    await expect(check({ ...market(), sponsorDays: [id] })).rejects.toThrow("several firms");
  });
});

describe("one share inside the spread", () => {
  /** 5,000 shares a side, 10 ticks apart from 10 s to 80 s and else 2. From 11 s, one share is offered a tick off the bid. */
  const deep = new Blob([
    "time,bid1,bidSize1,ask1,askSize1,bid2,bidSize2,ask2,askSize2\n",
    ...[
      [0, 10.02, 5000, 10.2],
      [10, 10.1, 5000, 10.2],
      [11, 10.01, 1, 10.1],
      [80, 10.02, 5000, 10.2],
      [100, 10.02, 5000, 10.2],
    ].map(([time, ask, size, next]) => `${time},10,5000,${ask},${size},9.9,5000,${next},5000\n`),
  ]);

  test.each([
    ["spread", 2],
    ["spread-bps", 25],
  ])("ends the book's drought of the %s, as in Eq. 1, and not a sponsor's", async (measure, threshold) => {
    const input = { quotes: deep, tick: 0.01, measure, threshold, withinMs: 500 };
    const lateMs = async (sponsor) => (await check({ ...input, sponsor })).breaches.map(({ durationMs }) => durationMs);
    expect([await lateMs(), await lateMs(deep)]).toEqual([[1000], [70_000]]);
  });

  test("does not narrow the threshold", async () => {
    expect((await check({ quotes: deep })).replenishment).toMatchObject({ threshold: 10, minSize: 20_000 });
  });

  test("hides no drought from the fitted targets, where only the best prices are seen", async () => {
    const lengths = Array.from({ length: 200 }, (_, at) => 1 + ((at * 0.618034) % 1));
    const rows = lengths.flatMap((length, at) => [
      [5 * at, 10, 5000, 10.01, 5000],
      [5 * at + 1, 10, 5000, 10.05, 5000],
      [5 * at + 1.01, 10, 5000, 10.01, 1],
      [(5 * at + 1 + length).toFixed(3), 10, 5000, 10.01, 5000],
    ]);
    const { recommendation } = await check({ quotes: quotes(...rows), recommend: true });
    expect(recommendation.withinMs).toBeCloseTo(1970, -2);
    expect(recommendation.targets[0].byCountMs).toBeCloseTo(1950, -2);
  });
});

test("a tick that the prices do not tell is asked for", async () => {
  const moving = quotes(...Array.from({ length: 40 }, (_, at) => [at, 100 + at, 5000, 101 + at, 5000]));
  for (const book of [standing(100, 5000, 101, 5000), standing(4000, 50, 4001, 50), moving]) {
    const input = { quotes: book, threshold: 2, withinMs: 1000 };
    await expect(check(input)).rejects.toMatchObject({ problem: { field: "tick" } });
    expect((await check({ ...input, tick: 0.01 })).met).toBe(false);
    const { id } = await ebb.createDataset({ quotes: book, tick: 1 });
    expect((await check({ dataset: id, threshold: 2, withinMs: 1000 })).met).toBe(true);
  }
});

test("a quote that flashes every 20 s fails, and no target is recommended for it", async () => {
  const spells = Array.from({ length: 200 }, (_, at) => [20 * at, (20 * at + 19.994).toFixed(3)]);
  const answer = await ebb.obligations({ quotes: droughts(spells, 4000), threshold: 1, withinMs: 30_000 });
  expect(answer.replenishment).toMatchObject({ breaches: 0, droughtShare: expect.closeTo(0.9997, 9), met: false });
  expect([answer.met, answer.recommendation]).toEqual([false, undefined]);
});

test.each([
  ["JPY", 30_000, false],
  ["JPY", 3_000_000, null],
  ["JPY", 30_000_000, true],
  ["USD", 21_000, null],
  ["USD", 50_000, true],
  ["IDR", 30_000, null],
  [undefined, 30_000, null],
  [undefined, 5000, false],
  ["EUR", 30_000, true],
])("without a rate, %s %d against €20,000 is %s", async (currency, size, met) => {
  const answer = await check({ sponsor: standing(5000, size / 5000, 5001, size / 5000), class: "LC1", currency });
  expect([answer.met, answer.quoting.byClock.met, answer.days[0].met]).toEqual([met, met, met]);
  expect(codesOf(answer).includes("needs-exchange-rate")).toBe(met === null);
});

test("a day that was barely observed gets no verdict, though the book's hours in it do", async () => {
  const book = await check({ ...market(), ...target });
  expect([book.met, book.days[0].met, book.hours.end.slice(0, 8)]).toEqual([true, null, "10:01:40"]);
  const part = await check({ ...market(), ...target, sponsor: sponsorIn([0, 100]) });
  expect([part.met, part.days[0].met, part.quoting.byClock.met]).toEqual([null, null, null]);
  expect(part.days[0].observed).toBeCloseTo(100 / (388 * 60), 12);
  expect(codesOf(part)).toContain("barely-observed");
  const { hours: judged } = await check({ ...market(), start: "10:00:10", end: "10:00:50" });
  expect([judged.start, judged.end].map((time) => time.slice(0, 8))).toEqual(["10:00:10", "10:00:50"]);
  const halted = await check({ ...market([[8, "halt"]]), ...hours, ...target });
  expect([halted.days[0].observed, halted.met, halted.replenishment.met]).toEqual([0.08, null, null]);
  const cut = await check({ quotes: droughts([]), tick: 0.01, start: 0, end: 1250, ...target });
  expect([cut.days[0].observed, cut.met, cut.replenishment.met]).toEqual([0.08, null, null]);
});

test("fitted targets say when they rest on a sample", async () => {
  const spells = Array.from({ length: 20_100 }, (_, at) => [
    at + 1,
    (at + 1.001 + 0.4 * ((at * 0.618034) % 1) ** 3).toFixed(3),
  ]);
  const [whole, sampled] = [
    await ebb.obligations({ quotes: droughts(spells.slice(0, 200), 300) }),
    await ebb.obligations({ quotes: droughts(spells, 30_000) }),
  ];
  expect([whole.recommendation.sampled, sampled.recommendation.sampled]).toEqual([false, true]);
  expect(codesOf(sampled)).toContain("targets-from-sample");
});

describe.skipIf(!hasReference)(needsReference("a real day"), () => {
  test("ES's target is that of its trading hours, is met as shown, and agrees with its fit", async () => {
    const orders = referenceBlob("data/mbo/ESH4_2023-12-25_mbo.csv.gz");
    const { recommendation, replenishment } = await check({ orders, multiplier: 50, recommend: true });
    expect(recommendation).toMatchObject({ withinMs: 12_800, passedChecks: true });
    expect(recommendation.targets[0].byCountMs / replenishment.leastTargets.byCountMs).toBeCloseTo(1, 1);
    expect((await check({ orders, multiplier: 50, threshold: 1, withinMs: 12_800 })).replenishment.met).toBe(true);
  });
});
