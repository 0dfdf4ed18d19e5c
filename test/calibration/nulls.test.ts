/** A few seeds of each market with no feedback. `npm run bench null-markets` runs forty. */
import { describe, expect, test } from "vitest";
import { BestQueue } from "../../shared/calibration/events/best-queue.ts";
import { openStream } from "../../shared/numerics/random.ts";
import { exponential } from "../../shared/numerics/samplers.ts";
import { DirectBook } from "../../shared/santa-fe/direct.ts";
import { dailyShapes } from "./daily-markets.ts";
import { fluxOf, hawkesOf, poissonSample, pValueOf, santaFeSample } from "./null-markets.ts";
import { book, simulateEvents, withoutPrice } from "./oracles.ts";
import { sampleOf } from "./samples.ts";
import { clocks, paperBook } from "./santa-fe-days.ts";
import { covers, mean, replicate } from "./studies.ts";

test("the time of day passes for excitation only under one baseline", () => {
  const radii = Object.values(dailyShapes).flatMap((baseline) =>
    replicate(2, (seed) => hawkesOf(poissonSample(baseline, seed)).spectralRadius),
  );
  expect(radii.filter(({ low }) => low === 0).length).toBeGreaterThanOrEqual(11);
  expect(mean(radii.map(({ estimate }) => estimate))).toBeLessThan(0.07);
  const flat = hawkesOf(poissonSample(dailyShapes["Busy open and close"], 1), { timeOfDay: false });
  expect(flat.spectralRadius.low).toBeGreaterThan(0.5);
});

describe("a Santa Fe book", async () => {
  const sample = await santaFeSample(0, clocks["U-shaped"], 1, 100);

  test("with only its mechanics shows a Zumbach effect under the printed Eq. 1 alone", () => {
    const hawkes = hawkesOf(sample);
    expect(hawkes.verdict.outcome).toBe("not-rejected");
    expect(pValueOf(hawkes, "zumbach")).toBeGreaterThan(0.05);
    expect(fluxOf(sample).coefficients.C1.pValue).toBeGreaterThan(0.05);
    // Its market orders come at one rate, whatever the queue.
    const exponent = hawkes.mechanics.toJSON().find(({ target, term }) => target === "MO_b" && term === "queue");
    expect(Math.abs(exponent.estimate)).toBeLessThan(3 * exponent.standardError);

    const printed = hawkesOf(sample, { mechanics: false, exponentials: 1 });
    expect(pValueOf(printed, "all")).toBeLessThan(1e-4);
    expect([printed.verdict.outcome, printed.spectralRadius.estimate]).toEqual(["rejected", Number.NaN]);
  });

  test("whose pace keeps changing shows no volatility term in what the daily shape leaves", async () => {
    // With errors that ignore the leftover activity, this day has p = 0.001.
    expect(pValueOf(hawkesOf(await santaFeSample(0, clocks.wavy, 14)), "volatility")).toBeGreaterThan(0.05);
  });

  test("with feedback shows it in the cancellations", async () => {
    const hawkes = hawkesOf(await santaFeSample(0.3, clocks["U-shaped"], 1));
    expect(pValueOf(hawkes, "zumbach")).toBeLessThan(0.01);
    expect(hawkes.price.drain.low).toBeGreaterThan(0);
    expect(hawkes.weights.toJSON().find(({ term }) => term === "zumbach").low).toBeGreaterThan(0);
  });
});

test("the count of a best queue's orders is exact where it says so, and elsewhere improves on its volume", () => {
  const sizes = openStream(1, 0, 1);
  // Sizes change no event, so a twin whose sizes are all 1 shows the count.
  const [market, twin] = [() => Math.ceil(100 * exponential(sizes)), () => 1].map(
    (drawSize) => new DirectBook({ ...paperBook, alphaK: 0 }, openStream(1), drawSize),
  );
  const queue = new BestQueue({ lifetime: 80, depth: paperBook.lambda / paperBook.nu0 });
  const [counted, estimated, byVolume] = [[], [], []];
  for (let [bid, ask] = [market.bid, market.ask]; market.time < 40; [bid, ask] = [market.bid, market.ask]) {
    const [event] = [market.step(40), twin.step(40)];
    if (!event || event.order.price < bid || event.order.price > ask) continue;
    const [volume, orders] = [market.volumes[market.bid] / 100, twin.volumes[twin.bid]];
    queue.see(volume, market.bid - bid, event.order.isBid ? (event.kind === "add" ? 1 : -1) : 0, false);
    if (market.time < 0) continue;
    if (queue.isCounted) counted.push((queue.orders - orders) ** 2);
    else {
      estimated.push(((queue.orders + volume) / 2 - orders) ** 2);
      byVolume.push((volume - orders) ** 2);
    }
  }
  expect([counted.length > 500, mean(counted)]).toEqual([true, 0]);
  expect(mean(estimated)).toBeLessThan(0.6 * mean(byVolume));
});

describe("a book with two exponentials", () => {
  const data = simulateEvents(withoutPrice(book), 7000, 1);
  const chosen = hawkesOf(sampleOf(data), { price: false });

  test("is given two, and more do not raise its spectral radius", () => {
    expect(chosen.decays.map((decay, k) => covers(decay, book.decays[k]))).toEqual([true, true]);
    const { spectralRadius } = hawkesOf(sampleOf(data), { price: false, exponentials: 4 });
    expect(covers(spectralRadius, chosen.spectralRadius.estimate)).toBe(true);
  });

  test("has the same radius at half the tick", () => {
    const [spread, midChange] = [data.spread, data.midChange].map((ticks) => ticks.map((each) => 2 * each));
    const halved = hawkesOf(sampleOf({ ...data, spread, midChange }), { price: false });
    expect(halved.spectralRadius.estimate).toBeCloseTo(chosen.spectralRadius.estimate, 6);
  });

  test("has flux p-values that agree with the intervals beside them", () => {
    const { correlation, coefficients } = fluxOf(sampleOf(simulateEvents(book, 12_000, 1)), { decays: book.decays });
    const tested = [correlation, coefficients.C1, coefficients.C2, coefficients.C3];
    expect(tested.map(({ pValue }) => pValue > 0.05)).toEqual(tested.map((each) => covers(each, 0)));
  });
});

test("a power law comes back from events that beget others at Pareto lags", () => {
  const [random, time] = [openStream(1, 0, 9), []];
  const [norm, exponent, onset, seconds] = [0.6, 1.7, 0.01, 6000];
  const beget = (parent) => {
    time.push(parent);
    for (let mass = exponential(random); mass < norm; mass += exponential(random))
      beget(parent + onset * (random() ** (-1 / (exponent - 1)) - 1));
  };
  for (let t = 0; t < seconds; t += exponential(random)) beget(t);
  const sample = sampleOf({ time: time.filter((t) => t < seconds).sort((a, b) => a - b) });
  const { powerLaw, spectralRadius, verdict } = hawkesOf(sample, { kernel: "power-law" });
  const errors = [
    [powerLaw.exponent, exponent],
    [powerLaw.onset, onset],
    [spectralRadius, norm],
  ].map(([{ estimate, standardError }, truth]) => Math.abs(estimate - truth) / standardError);
  expect(Math.max(...errors)).toBeLessThan(3);
  expect(powerLaw.exponent.standardError).toBeLessThan(0.1);
  expect(verdict.outcome).toBe("not-rejected");
});
