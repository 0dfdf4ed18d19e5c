import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createClient } from "../../sdk/local.ts";
import { normalQuantile } from "../../shared/numerics/normal.ts";
import { FamilyDistribution } from "../../shared/regression/families/distribution.ts";
import { addDrought, noLengths } from "../../shared/ted/obligations/lengths.ts";
import { quantileByTime } from "../../shared/ted/obligations/recommendation.ts";
import { judge, leastTargets } from "../../shared/ted/obligations/replenishment.ts";
import { effects, plantedDay, SIGMA } from "../studies/planted.ts";
import { hasReference, needsReference, referenceBlob, referenceText } from "../support/reference.ts";
import { anySize, droughts, market, quotes, sponsorIn } from "./books.ts";

const ebb = createClient({ threads: 0 });

const check = (spells, options) =>
  ebb.obligations({ quotes: droughts(spells), currency: "EUR", threshold: 1, withinMs: 1000, ...options });
const repeated = (count, length, from = 1) =>
  Array.from({ length: count }, (_, at) => [from + 2 * at, (from + 2 * at + length).toFixed(4)]);

describe("the replenishment rule", () => {
  test("19 droughts of 20 back in exactly the target meet 95% by count, and the breach is listed", async () => {
    const { replenishment, breaches } = await check([...repeated(19, 1), [50, 51.001]], { timeShare: 0.9 });
    expect(replenishment).toMatchObject({
      droughts: 20,
      breaches: 1,
      byCount: 0.95,
      met: true,
      thresholdFrom: "fixed",
    });
    expect(replenishment.byTime).toBeCloseTo(19 / 20.001, 12);
    expect(replenishment.droughtShare).toBeCloseTo(0.20001, 12);
    expect(breaches).toEqual([
      { start: "50000000000", end: "51001000000", timeOfDay: "00:00:50", durationMs: 1001, censored: false },
    ]);
    expect((await check([...repeated(18, 1), [50, 51.001]], { timeShare: 0.9 })).replenishment.met).toBe(false);
  });

  test("flickers pass the count and cannot hide a long drought", async () => {
    const { replenishment } = await check([...repeated(30, 0.0005), [70, 90]]);
    expect(replenishment.byCount).toBeCloseTo(30 / 31, 12);
    expect(replenishment.byTime).toBeCloseTo(15 / 20_015, 12);
    expect(replenishment).toMatchObject({ met: false, leastTargets: { byCountMs: 0.5, byTimeMs: 20_000 } });
  });

  test("a censored drought is a breach once it is past the target, and undecided before", async () => {
    const late = await check([[10, 10.5], [98.5]]);
    expect(late.replenishment).toMatchObject({ breaches: 1, undecided: 0, byCount: 0.5, byTime: 0.25, met: false });
    expect(late.breaches).toMatchObject([{ durationMs: 1500, censored: true }]);
    expect((await check([[10, 10.5], [99.5]])).replenishment).toMatchObject({
      breaches: 0,
      undecided: 1,
      byCount: 1,
      met: true,
    });
  });

  test("a book that is wide all day has no TED episode, and fails", async () => {
    const { replenishment } = await check([[0]], { tick: 0.01 });
    expect(replenishment).toMatchObject({ droughts: 1, breaches: 1, droughtShare: 1, met: false });
  });

  test("crossing the book stops a drought's clock and does not restart it", async () => {
    const row = (time, ask) => [time, 10, 5000, ask, 5000];
    const rows = [row(0, 10.01), row(10, 10.05), row(10.8, 9.99), row(20, 10.05), row(20.8, 10.01), row(100, 10.01)];
    expect((await check([], { quotes: quotes(...rows) })).breaches).toMatchObject([
      { durationMs: 1600, censored: false },
    ]);
  });

  test("with holdMs a quote flashed every second does not end a drought", async () => {
    const flashes = [
      [10, 10.999],
      [11, 11.999],
      [12, 12.999],
    ];
    expect((await check(flashes)).replenishment).toMatchObject({ droughts: 3, met: true });
    expect((await check(flashes, { holdMs: 2 })).breaches).toMatchObject([{ durationMs: 2999, censored: false }]);
  });

  test("only the longest breaches are listed, and all are counted", async () => {
    const spells = [2, 6, 3, 5, 4, 7, 2].map((length, at) => [10 * at + 1, 10 * at + 1 + length]);
    const { replenishment, breaches, notes } = await check(spells, { maxBreaches: 2 });
    expect([replenishment.breaches, ...breaches.map(({ durationMs }) => durationMs)]).toEqual([7, 7000, 6000]);
    expect(notes).toContain("Only the longest 2 breaches are listed.");
  });

  test("a sponsor's own droughts are in the market's ticks", async () => {
    // The sponsor's prices lie on a coarse grid of their own, and its spread of 2.00 is 20 of the market's ticks.
    const input = {
      ...market(),
      sponsor: sponsorIn([0, 40], [43, 100]),
      tick: 0.1,
      droughtsOf: "sponsor",
      withinMs: 1000,
    };
    expect((await ebb.obligations({ ...input, threshold: 20 })).breaches).toMatchObject([{ durationMs: 3000 }]);
    expect((await ebb.obligations({ ...input, threshold: 19 })).replenishment.droughtShare).toBe(1);
    expect((await ebb.obligations({ ...input, threshold: 1, droughtsOf: "book" })).replenishment.droughts).toBe(0);
    await expect(ebb.obligations({ sponsor: input.sponsor, threshold: 1, withinMs: 5 })).rejects.toThrow(
      "sponsorFeed.tick",
    );
  });

  test("with depth less is worse, and a ready series can be checked", async () => {
    const data = { time: [0, 10, 12, 20], depth: [500, 499, 500, 500] };
    const { replenishment, liquidity, quoting } = await ebb.obligations({ data, threshold: 500, withinMs: 1000 });
    expect(replenishment).toMatchObject({ measure: "depth", droughts: 1, droughtShare: 0.1, met: false });
    expect([liquidity, quoting]).toEqual([undefined, undefined]);
  });

  test("the least targets are met, and nothing shorter is", async () => {
    const lengths = fc.array(fc.integer({ min: -50, max: 200 }).filter(Boolean), { minLength: 1, maxLength: 80 });
    const property = fc.property(lengths, fc.constantFrom(0.5, 0.8, 0.95), (signed, share) => {
      const all = lengthsOf(signed);
      const { byCountMs, byTimeMs } = leastTargets(all, { share, timeShare: share });
      const least = Math.max(byCountMs, byTimeMs);
      const meets = (withinMs) => judge(all, { withinMs, share, timeShare: share }).met;
      expect([meets(least), meets(least - 0.5)]).toEqual([true, false]);
    });
    await fc.assert(property, { seed: 3 });
  });
});

describe("the threshold of a target", () => {
  const store = async (date, ticks, labels) => {
    const row = (time, spread) => [time, 10, 5000, (10 + spread / 100).toFixed(2), 5000];
    const day = quotes(row(0, 1), row(1, ticks), row(80, ticks + 1), row(90, ticks), row(100, ticks));
    return (await ebb.createDataset({ quotes: day, collection: "days", asset: "A", date, ...labels })).id;
  };

  test("it is never the checked day's own", async () => {
    await expect(ebb.obligations({ quotes: droughts([[1, 2]]), withinMs: 1000 })).rejects.toMatchObject({
      problem: { field: "threshold" },
    });
  });

  test("it comes from earlier days, so worse quoting cannot widen it", async () => {
    const earlier = [await store("2024-05-13", 2), await store("2024-05-14", 9), await store("2024-05-15", 3)];
    const [bad, later] = [await store("2024-05-16", 8), await store("2024-05-17", 3)];
    await store("2024-05-14", 20, { asset: "B" });
    const rule = { withinMs: 20_000, history: { collection: "days" } };
    const { replenishment, days, liquidity } = await ebb.obligations({
      ...rule,
      collection: "days",
      assets: ["A"],
      from: "2024-05-16",
    });
    expect(replenishment).toMatchObject({
      threshold: 3,
      thresholdFrom: "history",
      droughts: 2,
      byCount: 0.5,
      met: false,
    });
    expect(days).toMatchObject([
      { dataset: bad, met: false },
      { dataset: later, date: "2024-05-17", met: true },
    ]);
    expect(liquidity.days).toBe(3);
    expect((await ebb.obligations({ dataset: bad })).replenishment).toMatchObject({
      threshold: 8,
      thresholdFrom: "same-days",
    });

    await expect(ebb.obligations({ ...rule, dataset: bad, history: [...earlier, bad] })).rejects.toThrow(
      "must be dated before 2024-05-16",
    );
    await expect(ebb.obligations({ collection: "days" })).rejects.toThrow("one asset at a time");
  });
});

function lengthsOf(signed, withinMs) {
  const lengths = noLengths(withinMs);
  for (const length of signed) addDrought(lengths, { durationMs: Math.abs(length), censored: length < 0 });
  return lengths;
}

test("past what can be kept, the verdict is still exact and the least targets are within 0.4%", () => {
  const all = Array.from({ length: 400_000 }, (_, i) => Math.exp(12 * ((i * 0.618034) % 1) - 4));
  const rule = { withinMs: 333.3, share: 0.95, timeShare: 0.95 };
  const lengths = lengthsOf(all, rule.withinMs);
  expect(lengths.cells.length).toBeLessThan(all.length);
  expect(judge(lengths, rule)).toMatchObject({ droughts: 400_000, breaches: all.filter((ms) => ms > 333.3).length });
  const ratio = leastTargets(lengths, rule).byCountMs / all.toSorted((a, b) => a - b)[379_999];
  expect(ratio).toBeGreaterThanOrEqual(1);
  expect(ratio).toBeLessThan(1.004);
});

describe("the recommended target", () => {
  test.each([0.5, 2, 4])("by time, a lognormal's quantile moves up by σ² for σ = %d", (sigma) => {
    const lognormal = new FamilyDistribution({ family: "lognormal" }).at([3, Math.log(sigma)]);
    expect(Math.log(quantileByTime(lognormal, 0.95))).toBeCloseTo(3 + sigma ** 2 + sigma * normalQuantile(0.95), 5);
  });

  test("by time, an exponential's quantile solves 1 − (1 + x)·exp(−x) = share", () => {
    const x = quantileByTime(new FamilyDistribution({ family: "gamma" }).at([Math.log(50), 0]), 0.9) / 50;
    expect(1 - (1 + x) * Math.exp(-x)).toBeCloseTo(0.9, 7);
  });

  test("it is the planted law's quantile at the given conditions", async () => {
    const conditions = [2, 6].map((spreads) => ({ spreads, mobuy: 0, prevTEDavg: 4 }));
    const { recommendation } = await ebb.obligations({
      ...plantedDay({ seed: 1, episodes: 4000 }),
      rules: anySize,
      conditions,
    });
    for (const { conditions: given, byCountMs, byTimeMs, withinMs } of recommendation.targets) {
      const mu = 2 + effects.spreads * given.spreads + effects.prevTEDavg * 4;
      expect(Math.abs(Math.log(byCountMs) - mu - SIGMA * normalQuantile(0.95))).toBeLessThan(0.15);
      expect(Math.abs(Math.log(byTimeMs) - mu - SIGMA ** 2 - SIGMA * normalQuantile(0.95))).toBeLessThan(0.25);
      expect(withinMs).toBe(byTimeMs);
    }
  });

  test("the target for the whole day is the least that the day meets", async () => {
    const day = { ...plantedDay({ seed: 2, episodes: 300 }), rules: anySize, threshold: 1 };
    const { withinMs } = (await ebb.obligations(day)).recommendation;
    const meets = async (ms) => (await ebb.obligations({ ...day, withinMs: ms, recommend: false })).replenishment.met;
    expect([await meets(withinMs), await meets(0.99 * withinMs)]).toEqual([true, false]);
    expect(Number(withinMs.toPrecision(3))).toBe(withinMs);
  });

  test("too few droughts give a note, and a covariate that the feed lacks an error", async () => {
    const { recommendation, notes } = await check([[1, 2]]);
    expect([recommendation, notes.some((note) => note.startsWith("No target is recommended"))]).toEqual([
      undefined,
      true,
    ]);
    await expect(check([[1, 2]], { conditions: [{ mobuy: 1 }] })).rejects.toThrow("cannot give mobuy");
  });
});

describe.skipIf(!hasReference)(needsReference("a real day"), () => {
  test("AMZN's breaches are the reference episodes that outlast the target", async () => {
    const [messages, orderbook] = ["message", "orderbook"].map((name) =>
      referenceBlob(`data/lobster/AMZN_2012-06-21_day_${name}_1.csv.gz`),
    );
    const { breaches, liquidity } = await ebb.obligations({
      messages,
      orderbook,
      threshold: 12,
      withinMs: 20_000,
    });
    const rows = referenceText("reference/amzn_day_q50.csv.gz")
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(","));
    const expected = rows.filter(([, , ms]) => Number(ms) > 20_000).map(([start, end]) => `${start} ${end}`);
    const found = breaches
      .filter(({ timeOfDay }) => timeOfDay !== "09:31:00")
      .map(({ start, end }) => `${start} ${end}`);
    expect(found.sort()).toEqual(expected.sort());
    expect(liquidity).toMatchObject({ class: "LC1", liquid: true, currency: "USD" });
  });
});
