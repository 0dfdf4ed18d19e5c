import { describe, expect, test } from "vitest";
import { fitEmpirical } from "../../shared/calibration/empirical/model.ts";
import { startPath } from "../../shared/crisis/models.ts";
import { completed } from "../../shared/memory.ts";
import { openStream } from "../../shared/numerics/random.ts";
import { quietMemory } from "../../shared/spread/empirical/memory.ts";
import { EmpiricalRates } from "../../shared/spread/empirical/rates.ts";
import { calibrateSpread } from "../../worker/routes/calibrations/spread.ts";
import { realDays } from "../support/real-days.ts";
import { hasReference, needsReference } from "../support/reference.ts";
import { served } from "../support/served.ts";
import { dailyShapes, simulateDay } from "./daily-markets.ts";
import { seriesOf, simulateSpread } from "./oracles.ts";
import { covers, feedbackIn, leaping, mean, replicate } from "./studies.ts";

const { ebb } = await served();
const usualDay = dailyShapes["Busy open and close"];

const refusal = (call) =>
  call.then(
    () => expect.unreachable(),
    (error) => error.problem,
  );

describe("the time of day", () => {
  test("does not pass for feedback, whatever its shape", () => {
    const fits = Object.values(dailyShapes).flatMap((shape) =>
      replicate(4, (seed) => feedbackIn(simulateDay(shape, seed))),
    );
    for (const name of ["alpha", "epsilon", "ratio"])
      expect(mean(fits.map((fit) => fit[name].pValue < 0.05))).toBeLessThan(0.1);
  });

  test("does once it is switched off", async () => {
    const { tests } = await ebb.calibrateSpread({ data: simulateDay(usualDay, 1), timeOfDay: false });
    expect(tests.alpha.low).toBeGreaterThan(0.5);
  });

  test("does not take the swings of feedback with a memory of 50 s for its own", () => {
    const fits = replicate(12, (seed) => feedbackIn(simulateDay(usualDay, seed, { alpha: 0.5, beta: 0.02 })));
    for (const name of ["alpha", "ratio"])
      expect(Math.abs(mean(fits.map((fit) => fit[name].estimate)) - 0.5)).toBeLessThan(0.08);
  });

  test("leaves intervals that cover feedback with a memory of 20 s", () => {
    const fits = replicate(16, (seed) => feedbackIn(simulateDay(usualDay, seed, { alpha: 0.5, beta: 0.05 })));
    for (const name of ["alpha", "ratio"]) expect(mean(fits.map((fit) => covers(fit[name], 0.5)))).toBeGreaterThan(0.8);
  });
});

describe("the empirical model of a known market", async () => {
  const truth = { type: "stabilized", lambdaPlus: 0.5, lambdaMinus: 0.5, alpha: 0.4, beta: 2 };
  const data = simulateSpread(truth, 6000, 1);
  const options = { model: "empirical", barrier: 9, horizon: 60, replicas: 400 } as const;
  const answer = await ebb.calibrateSpread({ data, ...options });
  const { model, risk } = answer;

  test("passes on held-out changes, and has the true margin and chance of a crisis", () => {
    expect(calibrateSpread.answer.safeParse(answer).error).toBeUndefined();
    expect(Math.max(answer.heldOut.openingKs, answer.heldOut.closingKs)).toBeLessThan(0.05);
    expect(covers(risk.margin, 0.6)).toBe(true);
    const crises = replicate(2000, (seed) => Math.max(...simulateSpread(truth, 60, seed).spread) > 9);
    expect(covers(risk.crisis, mean(crises))).toBe(true);
    expect(answer.warnings).toEqual([]);
  });

  test("gives the same risk in half ticks", async () => {
    const halves = { ...data, spread: data.spread.map((spread) => 2 * spread) };
    const finer = await ebb.calibrateSpread({ ...options, data: halves, barrier: 19 });
    expect(finer.risk).toEqual({ ...risk, crisis: { ...risk.crisis, spread: 20 } });
  });

  test("has more crises with more feedback, in a sweep as in a simulation", async () => {
    const run = { model, horizon: 60, replicas: 200, seed: 2 };
    const { id } = await ebb.waitForJob(await ebb.startSweep({ ...run, vary: { alpha: [0, 1, 2] } }));
    const [none, fitted, doubled] = (await ebb.jobResults({ id })).rows;
    expect(none.probabilityHigh).toBeLessThan(fitted.probabilityLow);
    expect(fitted.probabilityHigh).toBeLessThan(doubled.probabilityLow);
    expect((await ebb.simulate(run)).crisis.probability).toBe(fitted.probability);
  });

  test("has paths that stop and resume from JSON", () => {
    const request = { model: { ...model, schedule: [{ time: 20, alpha: 3 }] }, horizon: 500, seed: 1, replica: 0 };
    const whole = startPath(request);
    whole.advance(Infinity);
    let path = startPath(request);
    for (path.advance(200); !path.ending; path.advance(200))
      path = startPath(request, JSON.parse(JSON.stringify(path.save())));
    expect(whole.ending).toBe("crisis");
    expect(path.crisisTimes).toEqual(whole.crisisTimes);
  });

  test("is refused if it has lost a part, or is given a β", async () => {
    const fitted = { ...model.fitted, covariates: model.fitted.covariates.slice(1) };
    expect((await refusal(ebb.simulate({ model: { ...model, fitted }, horizon: 1 }))).field).toContain("covariates");
    expect(await refusal(ebb.calibrateSpread({ data, model: "empirical", beta: 1 }))).toMatchObject({ field: "beta" });
  });
});

test("the rest of a jump has the law of the whole jumps that got as far", () => {
  const data = simulateSpread({ ...leaping, closing: leaping.opening }, 3000, 1);
  const { fitted } = completed(fitEmpirical(seriesOf(data), 0.4));
  const rates = new EmpiricalRates(fitted, { ...quietMemory(fitted.day.levels[9]), jump: -4 });
  rates.refresh();
  const random = openStream(1);
  const draws = (count, passed) => replicate(count, () => rates.drawJump(random, "opening", 1, passed));
  const whole = draws(100_000, 0);
  for (const passed of [1, 3, 4, 5]) {
    const [kept, rest] = [whole.filter((ticks) => ticks > passed), draws(10_000, passed)];
    for (let ticks = 1; ticks <= 12; ticks++) {
      const share = (jumps) => mean(jumps.map((jump) => jump <= ticks));
      expect(Math.abs(share(rest) - share(kept)), `${ticks} ticks, past ${passed}`).toBeLessThan(0.025);
    }
  }
});

test("an empirical model that fails on the later changes gives no regime, margin or chance", async () => {
  const data = simulateSpread({ type: "stabilized", lambdaPlus: 1, lambdaMinus: 1, alpha: 0, beta: 1 }, 1000, 1);
  // In the last tenth, the changes come like clockwork.
  const time = data.time.map((t, row) => (t < 900 ? t : 900 + (row - data.time.findIndex((u) => u >= 900)) / 2));
  const { verdict, risk } = await ebb.calibrateSpread({ data: { ...data, time }, model: "empirical" });
  expect(verdict.outcome).toBe("rejected");
  expect(risk).toMatchObject({ supported: false, regime: null, margin: null, crisis: null });
});

test("a chance of a crisis that the day itself belies gives way to the day's own", async () => {
  const { time, spread } = simulateSpread(
    { type: "stabilized", lambdaPlus: 1, lambdaMinus: 1, alpha: 0, beta: 1 },
    2000,
    1,
  );
  // A hard ceiling, which no smooth hazard has.
  const data = { time, spread: spread.map((ticks) => Math.min(ticks, 5)) };
  const { risk, warnings } = await ebb.calibrateSpread({ data, model: "empirical", horizon: 40, barrier: 5 });
  expect(risk.crisis).toMatchObject({ method: "sample", estimate: 0, low: 0, observed: 0 });
  expect(warnings.map(({ code }) => code)).toContain("crises-differ");
});

test("a change of the spread counts across a brief lock or crossing, and not across a long one", async () => {
  const sampleWith = async (seconds) => {
    const time = [0, 1, 1 + seconds, 3, 3 + seconds, 5, 6, 7];
    const quotes = { time, bid: [10, 12, 10, 13, 10, 10, 10, 10], ask: [11, 11, 13, 13, 12, 13, 11, 11] };
    return (await ebb.calibrateSpread({ quotes })).sample;
  };
  expect(await sampleWith(0.125)).toMatchObject({ seconds: 7, openings: 2, closings: 2 });
  expect(await sampleWith(0.5)).toMatchObject({ seconds: 6, openings: 1, closings: 1 });
});

describe.skipIf(!hasReference)(needsReference("real days"), () => {
  test("Bitstamp, whose book crosses at each trade, is simulated with its own mean spread", async () => {
    const { observed, model } = (await ebb.calibrateSpread({ ...realDays().Bitstamp, model: "empirical" }))
      .distributions;
    expect(Math.abs(Math.log(model.meanSpread / observed.meanSpread))).toBeLessThan(0.3);
  });

  test.each(["AMZN", "AAPL", "TAQ"])("the empirical model resembles %s", async (name) => {
    const { heldOut, tedDistribution, risk } = await ebb.calibrateSpread({
      ...realDays()[name],
      model: "empirical",
      replicas: 10,
    });
    expect(Math.max(heldOut.openingKs, heldOut.closingKs)).toBeLessThanOrEqual(0.05);
    for (const { modelMs, observedMs } of tedDistribution.filter(({ probability }) => [0.5, 0.9].includes(probability)))
      expect(Math.abs(Math.log2(modelMs / observedMs))).toBeLessThan(1);
    expect(risk.margin.low).toBeGreaterThan(0);
  });
});
