import { expect, test } from "vitest";
import { createClient } from "../../sdk/local.ts";
import { openStream } from "../../shared/numerics/random.ts";
import { BatchedTally, resampleSusceptibility } from "../../shared/paths/bootstrap.ts";
import { linear, refusal, runSweep } from "./support.ts";

const ebb = createClient({ threads: 0 });
const vary = { alpha: "0.3:0.85:23", barrier: [20, 30, 45], horizon: [100, 200, 400] };
const request = { model: linear, vary, replicas: 600 };
const { id, rows } = await runSweep(ebb, request);
const scaling = await ebb.jobScaling({ id, resamples: 100 });

test("a sweep of the linear model has γ = ζ = η = 2 and α_c = 1 − λ⁺/λ⁻ inside its intervals", () => {
  for (const [name, truth] of Object.entries({ gamma: 2, zeta: 2, eta: 2, alphaStar: 0.5 })) {
    expect(scaling[name].low, name).toBeLessThan(truth);
    expect(scaling[name].high, name).toBeGreaterThan(truth);
  }
  expect([scaling.gamma.settled, scaling.zeta.settled, scaling.peaks.length]).toEqual([true, false, 9]);
});

test("too few replicas to show the corrections to scaling do not settle what those bias", async () => {
  const small = { alpha: "0.2:0.8:41", barrier: [10, 20, 40, 80], horizon: [100, 200, 400, 800] };
  const sweep = await runSweep(ebb, { model: { ...linear, beta: 1 }, vary: small, replicas: 300, seed: 1 });
  const { zeta, alphaStar, warnings } = await ebb.jobScaling({ id: sweep.id });
  expect(alphaStar.low).toBeGreaterThan(0.5);
  expect([zeta.settled, alphaStar.settled]).toEqual([false, false]);
  expect(warnings.at(-1).message).toContain("together with eta");
});

test("the peaks are those that posting the sweep's rows gives", async () => {
  const posted = await ebb.scaling({ data: rows, resamples: 20 });
  expect(posted.peaks.map(({ alphaM }) => alphaM)).toEqual(
    scaling.peaks.map(({ alphaM }) => expect.closeTo(alphaM, 2)),
  );
});

test("another rate that varies must be held at one of its values", async () => {
  const wider = await runSweep(ebb, { ...request, vary: { ...vary, beta: [2, 1] } });
  expect(await refusal(ebb.jobScaling({ id: wider.id }))).toMatchObject({ status: 422, field: "at.beta" });
  expect((await refusal(ebb.jobScaling({ id: wider.id, at: { beta: 3 } }))).detail).toContain("one of 2, 1");
  expect((await refusal(ebb.jobScaling({ id, at: { beta: 1 } }))).field).toBe("at.beta");
  expect(await ebb.jobScaling({ id: wider.id, at: { beta: 1 }, resamples: 100 })).toEqual(scaling);
});

test.each([
  [{ alpha: [0.4, 0.6] }, "varies alpha, horizon and barrier"],
  [{ ...vary, alpha: "0:0.1:6" }, "both sides of each peak"],
])("a grid of %j is refused with what it lacks", async (grid, words) => {
  const job = await runSweep(ebb, { model: linear, horizon: 50, vary: grid, replicas: 50 });
  expect((await refusal(ebb.jobScaling({ id: job.id }))).detail).toContain(words);
});

test.each([2000, 130])(
  "in %i batches the bootstrap has χ's own error, and keeps the noise that cells share",
  (count) => {
    const [replicas, random] = [2000, openStream(1)];
    const cells = [new BatchedTally(1, count), new BatchedTally(2, count)];
    for (let replica = 0; replica < replicas; replica++) {
      const time = random();
      for (const cell of cells) cell.add(time);
    }
    const drawn = Array.from({ length: 500 }, () => resampleSusceptibility(cells, count, random));
    const mean = drawn.reduce((sum, [chi]) => sum + chi, 0) / drawn.length;
    const error = Math.sqrt(drawn.reduce((sum, [chi]) => sum + (chi - mean) ** 2, 0) / drawn.length);
    // A uniform time has variance 1/12 and fourth moment 1/80.
    const exact = Math.sqrt((1 / 80 - 1 / 144) / replicas);
    expect(Math.abs(mean - 1 / 12)).toBeLessThan(3 * exact);
    expect(Math.abs(error / exact - 1)).toBeLessThan(0.2);
    for (const [short, long] of drawn) expect(long).toBeCloseTo(short, 10);
  },
);
