import { describe, expect, test } from "vitest";
import { dynamicsOf } from "../../shared/crisis/models.ts";
import { Splitting } from "../../shared/paths/splitting.ts";
import { pack, unpack } from "../../worker/jobs/pack.ts";
import { simulateSpread } from "../calibration/oracles.ts";
import { leaping } from "../calibration/studies.ts";
import { refusal, runSweep, serviceWith } from "../jobs/support.ts";
import { served } from "../support/served.ts";
import { expectWithinError, figure7, linear } from "./support.ts";

const { ebb, fetch } = await served();
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const errorOf = (crisis, name) => (crisis[`${name}High`] - crisis[`${name}Low`]) / 4;

const data = simulateSpread(leaping, 4000, 3);
const { model: empirical } = await ebb.calibrateSpread({ data, model: "empirical" });

/** Each with a small chance that plain paths can see too. */
const visible = [
  [{ ...linear, alpha: 0.2, barrier: 20, jumps: { opening: [3, 1], closing: [1, 1] } }, 20],
  [
    {
      ...linear,
      alpha: 0.1,
      barrier: 70,
      schedule: [
        { time: 10, alpha: 1.2 },
        { time: 14, alpha: 0.1 },
      ],
    },
    20,
  ],
  [{ ...linear, type: "stabilized", barrier: 8 }, 20],
  [{ ...linear, type: "quadratic", epsilon: 0.07 }, 20],
  [{ ...linear, type: "price-feedback", barrier: 25 }, 20],
  [{ ...figure7, ticks: 20, alphaK: 0.2, burnIn: 1 }, 3],
  [{ ...empirical, barrier: 17 }, 3],
];

test.each([
  [{ barrier: 52 }, 200, 1e-4],
  [{ barrier: 98 }, 200, 1e-9],
  [{ alpha: 0.5, barrier: 150 }, 100, 1e-7],
])("splitting finds the linear model's exact answers at %j", async (rates, horizon, about) => {
  const model = { ...linear, ...rates };
  const exact = await ebb.firstPassage({ model, horizon });
  const answer = await ebb.simulate({ model, horizon, rare: true });
  const { crisis, work } = answer;
  expect(exact.method).toBe("exact");
  expect(Math.log10(exact.probability / about)).toBeCloseTo(0, 0);
  for (const name of ["probability", "meanTime", "susceptibility"]) {
    expectWithinError(crisis[name], exact[name], errorOf(crisis, name), name);
  }
  expect(crisis.probabilityHigh / crisis.probabilityLow).toBeLessThan(2.5);
  expect(Math.abs(Math.log(work.done / work.estimated))).toBeLessThan(0.7);
  expect(codesOf(answer)).toEqual([]);
});

describe.each(visible)("with model %#", (model, horizon) => {
  test("splitting agrees with plain paths", async () => {
    const { crisis: plain } = await ebb.simulate({ model, horizon, replicas: 20_000, seed: 2 });
    const { crisis } = await ebb.simulate({ model, horizon, rare: true });
    expect(plain.crises).toBeGreaterThan(20);
    expect(plain.probability).toBeLessThan(0.05);
    const error = Math.hypot(errorOf(crisis, "probability"), errorOf(plain, "probability"));
    expectWithinError(crisis.probability, plain.probability, error);
    expect(error).toBeLessThan(0.3 * plain.probability);
  });

  test("a population that is stored and resumed at any point ends the same", () => {
    const experiment = { dynamics: dynamicsOf(model), horizon, replicas: 20, seed: 4 };
    const importances = experiment.dynamics.importances(horizon);
    const whole = new Splitting(experiment, importances, 0);
    const work = whole.advance(Infinity);
    let sliced = new Splitting(experiment, importances, 0);
    for (sliced.advance(work / 97); !sliced.result; sliced.advance(work / 97)) {
      sliced = new Splitting(experiment, importances, 0, unpack(pack(sliced.save())));
    }
    expect(sliced.result).toEqual(whole.result);
    expect(whole.result.weight).toBeLessThan(1);
  });
});

test("first passage simulates the empirical model, which a GET sends to the POST", async () => {
  const [model, horizon] = visible.at(-1);
  const { rows } = await ebb.postFirstPassage({ model, horizon, barrier: [3, 4] });
  const { crisis } = await ebb.simulate({ model: { ...model, barrier: 4 }, horizon, replicas: 5000, seed: 2 });
  expect(rows.map(({ method }) => method)).toEqual(["simulated", "simulated"]);
  expectWithinError(rows[1].probability, crisis.probability, 1.2 * errorOf(crisis, "probability"));
  expect((await refusal(ebb.firstPassage({ model: { type: "empirical" }, horizon }))).detail).toContain("by POST");
});

test("where crises are common, nothing is split and the answer is that of plain paths", async () => {
  const request = { model: { ...linear, alpha: 0.7, barrier: 10 }, horizon: 50, replicas: 300 };
  expect((await ebb.simulate({ ...request, rare: true })).crisis).toMatchObject((await ebb.simulate(request)).crisis);
});

test("a plain run that sees no crisis points to rare, which bounds a chance that is out of its reach", async () => {
  const request = { model: { ...linear, barrier: 400 }, horizon: 50, replicas: 100 };
  expect((await ebb.simulate(request)).notes.join()).toContain("rare: true");
  expect((await runSweep(ebb, request)).notes.join()).toContain("rare: true");
  const answer = await ebb.simulate({ ...request, rare: true });
  expect(answer.crisis).toMatchObject({ probability: 0, probabilityLow: 0 });
  expect(answer.crisis.probabilityHigh).toBeGreaterThan(0);
  expect(answer.crisis.probabilityHigh).toBeLessThan(1e-11);
  expect(codesOf(answer)).toEqual(["crisis-not-reached"]);
});

describe("a sweep with rare", () => {
  const vary = { alpha: [0.1, 0.3], barrier: [15, 40], horizon: [10, 30] };
  const request = { model: linear, vary, replicas: 100, seed: 3, rare: true };

  test.each([
    ["in workerd", ebb, request],
    [
      "in short slices, with two populations",
      serviceWith({ sliceSeconds: 0.02 }).ebb,
      { ...request, vary: { ...vary, alpha: [0.3], horizon: [10] }, replicas: 1001 },
    ],
  ])("has the cells of direct simulations, %s", async (_, client, request) => {
    const { rows, id } = await runSweep(client, request);
    expect(rows).toHaveLength(Object.values(request.vary).reduce((cells, { length }) => cells * length, 1));
    for (const { alpha, barrier, horizon, ...cell } of rows) {
      const { vary, ...rest } = request;
      const direct = await client.simulate({ ...rest, model: { ...linear, alpha, barrier }, horizon });
      expect(direct.crisis).toMatchObject(cell);
    }
    expect((await client.jobResults({ id, cursor: 1, limit: 1 })).rows).toEqual([rows[1]]);
  });

  test("is priced, is drawn on log scales, and gives no exponents", async () => {
    const { id, coreSeconds } = await ebb.waitForJob(await ebb.startSweep(request));
    expect(Math.abs(Math.log(coreSeconds.spent / coreSeconds.estimated))).toBeLessThan(0.7);
    for (const chart of ["map", "crossover"]) {
      expect(await (await fetch(`/v1/jobs/${id}/results?format=svg&chart=${chart}`)).text()).toMatch(/>1e-\d+</);
    }
    expect((await refusal(ebb.jobScaling({ id }))).detail).toContain("without rare");
  });
});

test("what splitting cannot take is refused, with the way to mend it", async () => {
  const request = { model: figure7, horizon: 200, rare: true };
  expect((await refusal(ebb.simulate({ ...request, replicas: 1e5 }))).sweep).toMatchObject({ rare: true });
  expect((await refusal(ebb.simulate({ ...request, maxWork: 1e5 }))).detail).toContain("work ran out");
  expect((await refusal(ebb.startSweep({ ...request, intervalWidth: 0.1 }))).field).toBe("intervalWidth");
  for (const call of [ebb.simulate, ebb.startSweep]) {
    const problem = await refusal(call({ ...request, model: { ...figure7, ticks: 1e5 } }));
    expect(problem.detail).toContain("Lower replicas or ticks");
  }
});
