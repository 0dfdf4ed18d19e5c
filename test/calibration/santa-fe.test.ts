import { describe, expect, test } from "vitest";
import { fitSantaFe } from "../../shared/calibration/santa-fe/fit.ts";
import { flowOf } from "../../shared/calibration/santa-fe/flow.ts";
import { completed } from "../../shared/memory.ts";
import { calibrateSantaFe } from "../../worker/routes/calibrations/santa-fe.ts";
import { busyOrders, storeBusy } from "../analyses/busy.ts";
import { watchedService } from "../analyses/support.ts";
import { hasReference, needsReference, referenceBlob } from "../support/reference.ts";
import { served } from "../support/served.ts";
import { clocks, DAY, onClock, paperBook, perSecond, santaFeDay } from "./santa-fe-days.ts";
import { covers, mean } from "./studies.ts";

const { ebb } = await served();
const fit = (events, timeOfDay = true) => completed(fitSantaFe(flowOf(events, timeOfDay)));
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

test.each([0, 0.1, 0.2, 0.35])("α_K = %f is recovered within 0.05, and each rate within its errors", (alphaK) => {
  const model = { ...paperBook, alphaK };
  const fits = [1, 2, 3].map((seed) => fit(santaFeDay(model, 200, seed)));
  expect(Math.abs(fits.reduce((sum, { estimates }) => sum + estimates.alphaK.estimate / 3, -alphaK))).toBeLessThan(
    0.05,
  );
  for (const { estimates, test } of fits) {
    expect(test.pValue < 0.01).toBe(alphaK > 0);
    for (const [name, truth] of Object.entries(perSecond(model, 200))) {
      if (alphaK === 0 && name === "beta") continue;
      expect(Math.abs(estimates[name].estimate - truth), name).toBeLessThan(3.5 * estimates[name].standardError);
    }
  }
});

test("a day that a crisis ends within a few memories still has intervals that hold α_K and β", () => {
  const model = { ...paperBook, alphaK: 0.35 };
  const day = santaFeDay(model, 200, 174);
  expect(day.times.at(-1)).toBeLessThan(DAY / 25);
  const { estimates } = fit(day);
  for (const name of ["alphaK", "beta"]) expect(covers(estimates[name], perSecond(model, 200)[name])).toBe(true);
});

describe("the orders in a queue", () => {
  const model = { ...paperBook, alphaK: 0.2 };
  const day = santaFeDay(model, 200, 4);

  test("are counted, though their sizes differ", () => {
    const { bidQueues, askQueues } = santaFeDay(model, 200, 4, [1]);
    const errors = flowOf(day, true)
      .standing.subarray(1)
      .map((orders, row) => orders - bidQueues[row] - askQueues[row]);
    expect(errors.filter((error) => error === 0).length).toBeGreaterThan(errors.length / 4);
    expect(Math.abs(mean(errors))).toBeLessThan(0.15);
  });

  test("are weighed by volume where one message may take several, to the same estimate with a wider error", () => {
    const isSilent = (fired, row) => fired & 0b001100 && row % 2 && day.midChanges[row] === 0;
    const merged = { ...day, fired: day.fired.map((fired, row) => (isSilent(fired, row) ? 0 : fired)) };
    const [counted, weighed] = [day, merged].map((events) => fit(events).estimates.alphaK);
    expect(Math.abs(weighed.estimate - 0.2)).toBeLessThan(2 * weighed.standardError);
    expect(counted.standardError).toBeLessThan(weighed.standardError);
  });
});

describe("the time of day", () => {
  const nulls = Array.from({ length: 40 }, (_, seed) => santaFeDay({ ...paperBook, ticks: 80, alphaK: 0 }, 60, seed));
  const claims = (clock, timeOfDay) =>
    nulls.filter((day) => fit(onClock(day, clock), timeOfDay).test.pValue < 0.05).length;

  test.each(Object.keys(clocks))("on a clock that is %s, at most 4 of 40 days without feedback claim it", (name) => {
    expect(claims(clocks[name], true)).toBeLessThanOrEqual(4);
  });

  test("passes for feedback unless it is allowed for", () => {
    expect(claims(clocks["with a jump"], false)).toBeGreaterThan(30);
  });
});

describe("a simulated LOBSTER day", async () => {
  const messages = await ebb.simulateDay({ model: { ...paperBook, alphaK: 0.2 }, horizon: 200, levels: 1 });
  const answer = await ebb.calibrateSantaFe({ messages, ticks: 240 });

  test("passes, and stands below the crossover that direct simulation puts at 0.365", () => {
    expect(calibrateSantaFe.answer.safeParse(answer).error).toBeUndefined();
    expect([answer.verdict.outcome, answer.position.regime, answer.warnings]).toEqual(["not-rejected", "stable", []]);
    expect(answer.estimates.alphaK.estimate).toBeCloseTo(0.2, 1);
    expect(answer.position.crossover.estimate).toBeCloseTo(0.365, 1);
    expect(answer.position.margin.low).toBeLessThan(1 - 0.2 / 0.365);
    expect(answer.position.margin.high).toBeGreaterThan(1 - 0.2 / 0.365);
    expect(answer.crossover[0].alphaM).toBeGreaterThan(answer.crossover[4].alphaM);
  });

  test("gives a model that has a crisis about half the time at that crossover", async () => {
    const model = { ...answer.model, alphaK: answer.position.crossover.estimate };
    const { crisis } = await ebb.simulate({ model, horizon: answer.options.horizon, replicas: 200, seed: 5 });
    expect(Math.abs(crisis.probability - 0.5)).toBeLessThan(0.2);
  });

  test("keeps its estimates when β is given, or the map is past the work limit", async () => {
    const given = await ebb.calibrateSantaFe({ messages, beta: (0.5 * 200) / DAY, replicas: 100_000 });
    expect([given.map, given.position, codesOf(given)]).toEqual([null, null, ["no-map"]]);
    expect(given.estimates.beta.standardError).toBeNull();
    expect(given.estimates.alphaK.estimate).toBeCloseTo(0.2, 1);
  });

  test("is refused over a few seconds, with the counts that it lacks", async () => {
    await expect(ebb.calibrateSantaFe({ messages, end: "09:31" })).rejects.toThrow("a fit needs 30, 30 and 10");
  });
});

test("events without queues, or without trades, are refused with the reason", async () => {
  const time = Array.from({ length: 400 }, (_, row) => row);
  await expect(ebb.calibrateSantaFe({ data: { time } })).rejects.toThrow("Add those columns");
  const [ones, type] = [time.map(() => 1), time.map((row) => (row % 2 ? "C_b" : "LO_b"))];
  const data = { time, type, bidQueue: ones, askQueue: ones, spread: ones, midChange: ones };
  await expect(ebb.calibrateSantaFe({ data })).rejects.toThrow("marks its executions");
});

test("a stored day too long to hold is fitted on stretches, alike in a request and in a job", async () => {
  const sampled = { calibrations: { events: 3000 } };
  const [whole, request, job] = await Promise.all(
    [{}, sampled, { ...sampled, analyses: { requestWork: 1, sliceWork: 1e5 } }].map(async (limits) => {
      const { ebb } = watchedService(limits);
      const { id: dataset } = await storeBusy(ebb, busyOrders(40_000, 10_000, 100));
      const { options: _, ...answer } = await ebb.calibrateSantaFe({ dataset, replicas: 4, horizon: 100 });
      return answer;
    }),
  );
  expect(codesOf(request)).toContain("sampled-stretches");
  expect(job).toEqual(request);
  for (const name of ["lambda", "nu0"])
    expect(Math.abs(request.model[name] / whole.model[name] - 1)).toBeLessThan(0.15);
});

describe.skipIf(!hasReference)(needsReference("a real day"), () => {
  test("that the book does not describe gets no position, and is pointed to the risk forecast", async () => {
    const [messages, orderbook] = ["message", "orderbook"].map((part) =>
      referenceBlob(`data/lobster/AMZN_2012-06-21_day_${part}_1.csv.gz`),
    );
    const answer = await ebb.calibrateSantaFe({ messages, orderbook, replicas: 4 });
    expect([answer.verdict.outcome, answer.position]).toEqual(["rejected", null]);
    expect(answer.summary).toContain("reflex");
    expect(answer.warnings[0].message).toContain("/v1/risk");
  });
});
