import { expect, test } from "vitest";
import { simulateSpread } from "../calibration/oracles.ts";
import { spreadModels } from "../calibration/studies.ts";
import { served } from "../support/served.ts";

const { ebb, fetch } = await served();
const rates = { lambdaPlus: 0.5, lambdaMinus: 1, alpha: 0.3, beta: 2 };
const linear = { type: "linear", ...rates, barrier: 8 };
const quadratic = { ...linear, type: "quadratic", epsilon: 0.2 };

async function calibrated(model) {
  const data = simulateSpread({ ...spreadModels.linear, ...model, jumps: { opening: [1], closing: [1] } }, 20_000, 3);
  return (await ebb.calibrateSpread({ data, model: model.type, barrier: 8, horizon: 20 })).model;
}

test("a calibrated model gives what its flat options give, and the chance that its paths show", async () => {
  const model = await calibrated(linear);
  const { type, barrier, ...flat } = model;
  expect(await ebb.spreadAnalytics({ model })).toEqual(await ebb.spreadAnalytics(flat));
  expect(await ebb.spreadDistribution({ model })).toEqual(await ebb.spreadDistribution(flat));
  const passage = await ebb.firstPassage({ model, horizon: 20 });
  expect(passage).toEqual(await ebb.firstPassage({ ...flat, barrier, horizon: 20 }));
  const { crisis } = await ebb.simulate({ model, horizon: 20, replicas: 20_000 });
  expect(passage.probability).toBeCloseTo(crisis.probability, 1.7);
});

test("a calibrated quadratic model has the escape time of its flat options", async () => {
  const model = await calibrated({ ...quadratic, alpha: 0.1, epsilon: 0.03 });
  const { lambdaPlus, alpha, beta, epsilon } = model;
  const { logMeanTime } = await ebb.escape({ lambdaPlus, alpha, beta, epsilon });
  expect(logMeanTime.exact).toBeGreaterThan(0);
  expect((await ebb.escape({ model })).logMeanTime).toEqual(logMeanTime);
});

test("an option beside the model overrides it, and the echoed options repeat the call", async () => {
  const answer = await ebb.firstPassage({ model: linear, alpha: [0.1, 0.4], barrier: 5, horizon: 20 });
  expect(answer.options).toEqual({ model: "linear", ...rates, alpha: [0.1, 0.4], barrier: 5, horizon: 20 });
  expect(await ebb.firstPassage(answer.options)).toEqual(answer);
});

test("a query takes the model as JSON, and with no epsilon a quadratic model is linear", async () => {
  const query = new URLSearchParams({ model: JSON.stringify({ ...quadratic, epsilon: 0 }) });
  const answer = await (await fetch(`/v1/analytics/spread?${query}`)).json();
  expect(answer).toMatchObject({ alphaC: 0.5, options: { model: "linear", beta: 2 } });
});

test.each([
  quadratic,
  { ...linear, alpha: 0.1, jumps: { opening: [3, 1], closing: [1, 1] } },
  { ...linear, type: "stabilized", alpha: 0.2, jumps: { opening: [3, 1], closing: [2, 1] } },
])("first passage of a $type model with no formula is simulated, and says so", async (model) => {
  const passage = await ebb.firstPassage({ model, horizon: 20 });
  const { crisis } = await ebb.simulate({ model, horizon: 20, replicas: 20_000, seed: 2 });
  expect(passage.method).toBe("simulated");
  expect(passage.warnings.map(({ code }) => code)).toEqual(["not-exact", "simulated"]);
  expect(Math.abs(passage.probability - crisis.probability)).toBeLessThan(
    crisis.probabilityHigh - crisis.probabilityLow,
  );
  expect(await ebb.firstPassage(passage.options)).toEqual(passage);
  expect((await ebb.postFirstPassage({ model, horizon: 20 })).probability).toBe(passage.probability);
});

test("a rare explosion's chance grows with the horizon at the exact rate of escape", async () => {
  const rates = { lambdaPlus: 1, epsilon: 0.05 };
  const { meanTime } = await ebb.escape(rates);
  const passage = await ebb.firstPassage({ ...rates, model: "quadratic", barrier: 1e6, horizon: 300 });
  expect(passage.notes.join()).toContain("by splitting");
  expect(Math.abs(Math.log((passage.probability * meanTime) / 300))).toBeLessThan(0.4);
});

test("the mean spread of rare, long bursts is exact, and is the 2.9 of simulated paths", async () => {
  const answer = await ebb.spreadAnalytics({ lambdaPlus: 0.05, lambdaMinus: 4, alpha: 0.95, beta: 30, time: 3 });
  expect(Math.abs(answer.meanSpread - 2.9)).toBeLessThan(0.1);
  expect(answer.warnings).toEqual([]);
});

test.each([
  ["spreadAnalytics", { model: quadratic }, "model.type", "/v1/analytics/escape"],
  ["escape", { model: linear }, "model.type", "/v1/analytics/first-passage"],
  ["escape", { model: { ...quadratic, jumps: { opening: [3, 1] } } }, "jumps.opening", "/v1/simulations"],
  ["spreadDistribution", { model: { ...linear, jumps: { closing: [3, 1] } } }, "jumps.closing", "/v1/simulations"],
  ["spreadAnalytics", { model: { ...linear, schedule: [{ time: 1, alpha: 0 }] } }, "model.schedule", "/v1/simulations"],
  ["spreadAnalytics", { model: { type: "santa-fe" } }, "model", "price-feedback"],
  ["spreadAnalytics", { model: { ...linear, alpha: -1 } }, "model.alpha", "Too small"],
  ["spreadAnalytics", { model: { type: "linear", alpha: 0 } }, "model", "lambdaPlus"],
  ["spreadAnalytics", { lambdaPlus: 1, alpha: 0 }, "lambdaMinus", "Missing"],
])("%s refuses %j", async (id, input, field, words) => {
  const { problem } = await ebb[id](input).catch((error) => error);
  expect(problem).toMatchObject({ field, detail: expect.stringContaining(words) });
});

test("an answer that is not the exact one says so in its warnings", async () => {
  const { warnings } = await ebb.firstPassage({ model: { ...linear, type: "price-feedback" }, horizon: 5 });
  expect(warnings.map(({ code }) => code)).toContain("not-exact");
  expect((await ebb.firstPassage({ model: linear, horizon: 5 })).warnings).toEqual([]);
});

test("with boundless feedback, the first opening is the crisis", async () => {
  const { probability } = await ebb.firstPassage({
    lambdaPlus: 0.5,
    lambdaMinus: 1,
    alpha: 1e6,
    barrier: 40,
    horizon: 2,
  });
  expect(probability).toBeCloseTo(1 - Math.exp(-1), 2);
});
