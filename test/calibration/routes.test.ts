import { describe, expect, test } from "vitest";
import { LobsterDay } from "../../shared/santa-fe/lobster-day.ts";
import { WORK_PER_SECOND } from "../../shared/work.ts";
import { fluxKind } from "../../worker/jobs/kinds/flux.ts";
import { workerLimits } from "../../worker/limits.ts";
import { calibrateFlux } from "../../worker/routes/calibrations/flux.ts";
import { calibrateHawkes } from "../../worker/routes/calibrations/hawkes.ts";
import { calibrateSpread } from "../../worker/routes/calibrations/spread.ts";
import { databentoDay } from "../market/generate.ts";
import { hasReference, needsReference, referenceBlob } from "../support/reference.ts";
import { served } from "../support/served.ts";
import { book, simulateEvents, simulateSpread } from "./oracles.ts";
import { csvOf } from "./samples.ts";
import { covers, spreadModels } from "./studies.ts";

const { ebb, post } = await served();

const refusal = (call) =>
  call.then(
    () => expect.unreachable(),
    (error) => error.problem,
  );

test("a market's file that is sent as a table of events is pointed to its part", async () => {
  const day = new Blob([databentoDay({ messages: 3000 })]);
  expect((await refusal(ebb.calibrateHawkes({ data: day }))).detail).toContain("as orders");
  expect((await ebb.calibrateHawkes({ orders: day, exponentials: 1 })).verdict).toBeDefined();
});

function expectSound(operation, answer) {
  expect(operation.answer.safeParse(answer).error).toBeUndefined();
  expect(Object.keys(answer)[0]).toBe("verdict");
  return answer;
}

describe("a spread calibration", () => {
  const data = simulateSpread(spreadModels.quadratic, 20_000, 3);

  test("gives a model that simulations and sweeps take as it is", async () => {
    const { model, estimates, risk } = expectSound(
      calibrateSpread,
      await ebb.calibrateSpread({ data, model: "quadratic", barrier: 12, horizon: 50 }),
    );
    expect(covers(estimates.epsilon, spreadModels.quadratic.epsilon)).toBe(true);
    expect(model.jumps.opening).toHaveLength(2);
    expect(risk.escape.meanTime.low).toBeLessThan(risk.escape.meanTime.estimate);
    const simulation = await ebb.simulate({ model, horizon: 50, replicas: 4000, seed: 9 });
    expect(simulation.crisis.probability).toBeCloseTo(risk.crisis.estimate, 1.3);
    expect(
      (await ebb.estimateSweep({ model, horizon: 50, replicas: 10, vary: { alpha: [0.1, 0.2] } })).withinLimits,
    ).toBe(true);
  });

  test("reads a spread in currency once it knows the tick", async () => {
    const inDollars = new Blob([csvOf({ time: data.time, spread: data.spread.map((ticks) => ticks / 100) })]);
    expect(await refusal(ebb.calibrateSpread({ data: inDollars }))).toMatchObject({ status: 422, field: "tick" });
    const quick = { replicas: 10, horizon: 1 };
    const [given, plain] = [
      await ebb.calibrateSpread({ data: inDollars, tick: 0.01, ...quick }),
      await ebb.calibrateSpread({ data, ...quick }),
    ];
    expect(given.estimates).toEqual(plain.estimates);
  });

  test("refuses windows and horizons past its limits", async () => {
    expect(await refusal(ebb.calibrateSpread({ data, stepSeconds: 0.01 }))).toMatchObject({
      code: "too-much-work",
      field: "stepSeconds",
    });
    expect(await refusal(ebb.calibrateSpread({ data, horizon: 1e9, barrier: 1e6 }))).toMatchObject({
      code: "too-much-work",
      field: "horizon",
    });
  });
});

describe("the times 1, 1, 1, 2, 2, 3", () => {
  const time = [1, 1, 1, 2, 2, 3];

  test("have their ties merged and counted, and are too few for a verdict", async () => {
    const spread = expectSound(
      calibrateSpread,
      await ebb.calibrateSpread({ data: { time, spread: [1, 2, 1, 2, 3, 2] } }),
    );
    const hawkes = expectSound(calibrateHawkes, await ebb.calibrateHawkes({ data: { time } }));
    for (const { sample, verdict } of [spread, hawkes])
      expect([sample.mergedTies, verdict.outcome]).toEqual([3, "inconclusive"]);
    expect(spread.model.jumps.opening).toEqual([0, 1]);
    expect(spread.warnings.map(({ code }) => code)).toContain("model-not-supported");
    expect(hawkes.notes.join()).toContain("no spread");
    expect(hawkes.warnings.map(({ code }) => code)).not.toContain("no-spread");
  });

  test.each([
    ["spread", "beta", -1],
    ["hawkes", "decays", [2, -1]],
    ["flux", "betaPrime", -1],
  ])("with a negative decay are refused by %s", async (path, field, value) => {
    const response = await post(`/v1/calibrations/${path}`, { data: { time }, [field]: value });
    expect(await response.json()).toMatchObject({
      status: 400,
      field: expect.stringContaining(field),
      detail: expect.stringContaining("above 0"),
    });
  });
});

test("posted events go through Eq. 1 and the flux regressions", async () => {
  const data = new Blob([csvOf(simulateEvents(book, 8000, 1))]);
  const hawkes = expectSound(
    calibrateHawkes,
    await ebb.calibrateHawkes({ data, decays: book.decays, beta: book.beta }),
  );
  expect(hawkes.verdict.outcome).toBe("not-rejected");
  expect(hawkes.kernels.map(({ norm }) => norm).toReversed()).toEqual(hawkes.kernels.map(({ norm }) => norm));
  const flux = expectSound(
    calibrateFlux,
    await ebb.calibrateFlux({ data, decays: book.decays, beta: [0.1, 0.2], betaPrime: 0.5 }),
  );
  expect(flux.map.map(({ beta }) => beta)).toEqual([0.1, 0.2]);
});

test("a power law goes through both routes, and its options can be sent again", async () => {
  const data = new Blob([csvOf(simulateEvents(book, 1500, 1))]);
  const hawkes = expectSound(calibrateHawkes, await ebb.calibrateHawkes({ data, kernel: "power-law", price: false }));
  const flux = expectSound(calibrateFlux, await ebb.calibrateFlux({ data, kernel: "power-law" }));
  expect(hawkes.powerLaw.exponent.low).toBeGreaterThan(0);
  expect([flux.powerLaw, flux.decays]).toEqual([hawkes.powerLaw, []]);
  expect((await ebb.calibrateHawkes({ data, ...hawkes.options })).kernels).toEqual(hawkes.kernels);
});

test.each([
  ["flux", { kernel: "power-law", exponentials: 2 }, "kernel"],
  ["hawkes", { decays: [2], exponentials: 2 }, "exponentials"],
  ["flux", { decays: 2, exponentials: 2 }, "exponentials"],
  ["hawkes", { price: false, beta: 1 }, "beta"],
])("%s refuses %o, of which it could use only one", async (path, options, field) => {
  const response = await post(`/v1/calibrations/${path}`, { data: { time: [1, 2, 3] }, ...options });
  expect(await response.json()).toMatchObject({ status: 400, field });
});

test("quotes alone are refused by the calibrations that need events", async () => {
  const quotes = { time: [1, 2, 3], bid: [10, 10, 10], ask: [11, 12, 11] };
  expect((await refusal(ebb.calibrateHawkes({ quotes }))).detail).toContain("no events to fit");
  expect((await ebb.calibrateSpread({ quotes })).sample).toMatchObject({ openings: 1, closings: 1 });
});

describe("stored days", async () => {
  const model = { type: "santa-fe", ticks: 200, lambda: 1, nu0: 0.2, mu: 1, alphaK: 0.05, beta: 0.1 };
  const store = async (seed, asset, horizon = 1200) => {
    const pieces = [...new LobsterDay({ model, horizon, seed, levels: 1 }).rows()];
    const [messages, orderbook] = ["messages", "orderbook"].map((name) => new Blob(pieces.map((piece) => piece[name])));
    return (await ebb.createDataset({ messages, orderbook, collection: "days", asset, date: `2024-05-1${seed}` })).id;
  };
  const ids = [await store(1, "A"), await store(2, "A"), await store(3, "B", 7500)];
  const options = { decays: [1], beta: [0.1, 0.5], betaPrime: 0.5 };
  const run = async (selection) =>
    ebb.jobResults({ id: (await ebb.waitForJob(await ebb.startFlux({ ...selection, ...options }))).id });

  test("a flux job on one day equals the direct call, though it stops and saves its fit on the way", async () => {
    const { rows } = await ebb.getDataset({ id: ids[2] });
    const [work, mapWork] = fluxKind.plan({ days: [{ rows }, { rows: 0 }] });
    expect(work - mapWork).toBeGreaterThan(WORK_PER_SECOND * workerLimits.jobs.sliceSeconds);
    const [job, direct] = [await run({ datasets: [ids[2]] }), await ebb.calibrateFlux({ dataset: ids[2], ...options })];
    expect(job.coefficients).toEqual(direct.coefficients);
    expect(job.rows).toEqual(direct.map);
  });

  test("a flux job pools the days of one asset, and no others", async () => {
    const [pooled, single] = [await run({ assets: ["A"] }), await run({ datasets: [ids[0]] })];
    expect(pooled.days.map(({ date }) => date)).toEqual(["2024-05-11", "2024-05-12"]);
    const seconds = ({ curves }) => curves.reduce((sum, row) => sum + row.seconds, 0);
    expect(seconds(pooled) / seconds(single)).toBeCloseTo(2, 0.7);
    expect(await refusal(ebb.startFlux({ collection: "days" }))).toMatchObject({ status: 422, field: "assets" });
  });
});

describe.skipIf(!hasReference)(needsReference("real days"), () => {
  const days = {
    AMZN: () => ({
      messages: referenceBlob("data/lobster/AMZN_2012-06-21_day_message_1.csv.gz"),
      orderbook: referenceBlob("data/lobster/AMZN_2012-06-21_day_orderbook_1.csv.gz"),
    }),
    ESH4: () => ({ orders: referenceBlob("data/mbo/ESH4_2023-12-25_mbo.csv.gz"), start: "23:00" }),
  };

  test("ARL's stub quote after the close is left out of a fit that reaches it", async () => {
    const orders = referenceBlob("data/mbo/ARL_2025-07-17_mbo.csv.gz");
    const codes = async (window) => (await ebb.calibrateSpread({ orders, ...window })).warnings.map(({ code }) => code);
    expect(await codes({ start: "08:00", end: "23:59" })).toContain("stub-quotes");
    expect(await codes({})).not.toContain("stub-quotes");
  });

  test("ARL's 700 events, too few to settle many a weight, give a fit that converges", async () => {
    const { converged } = await ebb.calibrateHawkes({ orders: referenceBlob("data/mbo/ARL_2025-07-17_mbo.csv.gz") });
    expect(converged).toBe(true);
  });

  test("AMZN's β is at the highest peak of its likelihood, and not at the lower one near 0.9", async () => {
    const { price, converged } = await ebb.calibrateHawkes({ ...days.AMZN(), decays: [2800, 95, 0.7] });
    expect(converged).toBe(true);
    expect(price.beta.estimate).toBeGreaterThan(5);
  }, 60_000);

  test("a β that ends at its limit has no interval, and the slower one that is advised shows AMZN's drain", async () => {
    const { price, warnings } = await ebb.calibrateHawkes(days.AMZN());
    expect(price.beta.standardError).toBeNull();
    expect(warnings.map(({ code }) => code)).toContain("beta-at-limit");
    expect((await ebb.calibrateHawkes({ ...days.AMZN(), beta: 0.2 })).price.drain.low).toBeGreaterThan(0);
  });

  test.each(Object.keys(days))(
    "%s goes through all three, and rejects each model",
    async (name) => {
      const files = days[name]();
      const spread = expectSound(calibrateSpread, await ebb.calibrateSpread(files));
      const hawkes = expectSound(calibrateHawkes, await ebb.calibrateHawkes({ ...files, price: false }));
      const flux = expectSound(
        calibrateFlux,
        await ebb.calibrateFlux({ ...files, decays: hawkes.decays.map(({ estimate }) => estimate) }),
      );
      const { summary, threshold } = await ebb.ted({ ...files, covariates: false });
      for (const { verdict, converged, distributions } of [spread, hawkes, flux]) {
        expect([verdict.outcome, converged, distributions.threshold]).toEqual(["rejected", true, threshold]);
        expect(distributions.observed.medianMs / summary.medianMs).toBeCloseTo(1, 2);
      }
      expect(spread.risk.crisis).toBeNull();
    },
    60_000,
  );
});
