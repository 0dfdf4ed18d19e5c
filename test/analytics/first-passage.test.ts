import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dynamicsOf } from "../../shared/crisis/models.ts";
import { integrate } from "../../shared/numerics/quadrature.ts";
import { runReplicas } from "../../shared/paths/replicas.ts";
import { crisisStatistics } from "../../shared/paths/statistics.ts";
import { branchingPassage } from "../../shared/spread/passage/branching.ts";
import { firstPassage } from "../../shared/spread/passage/first-passage.ts";
import { scalingFunction, scalingPoint } from "../../shared/spread/passage/scaling-function.ts";
import { MULTIPLY_ADD, WorkMeter } from "../../shared/work.ts";
import { alphas, ample, expectAllNear, expectNear, linear, magnitudes, reference, stepThrough } from "./support.ts";

const { relative, absolute, exactRelative } = reference.tolerance.firstPassage;
const none = { probability: null, meanTime: null, susceptibility: null };
const solve = (input, budget = ample()) =>
  firstPassage({ ...linear(input), barrier: input.barrier }, input.horizon, budget);

test.each(reference.firstPassage)("first passage matches the reference at $input", ({ input, output, extra }) => {
  const answer = solve(input, extra.exact ? ample() : new WorkMeter(0));
  expectAllNear(answer.approximations.free, output, relative, absolute);
  expectAllNear(answer.approximations.reflected, extra.reflected ?? none, relative, absolute);
  expect(answer.method).toBe(extra.exact ? "exact" : "reflected");
  const unknown = extra.reflected?.probability < 0.01 && { probability: null, susceptibility: null };
  expectAllNear(answer, extra.exact ?? { ...extra.reflected, ...unknown }, exactRelative);
});

describe("the exact solution", () => {
  test.each([
    { alpha: 0.1, barrier: 40, horizon: 1, lambdaPlus: 0.2 },
    { alpha: 0.3, barrier: 30, horizon: 5 },
    { alpha: 0.9, beta: 0.2, barrier: 25, horizon: 3, cap: 70 },
    { alpha: 0.6, barrier: 1, horizon: 2 },
    { alpha: 0.4, barrier: 5, horizon: 100, lambdaPlus: 2, beta: 0.3 },
    { alpha: 0.5, barrier: 8, horizon: 20, type: "stabilized" },
    { alpha: 1.3, barrier: 12, horizon: 6, type: "stabilized" },
    { alpha: 1.05, beta: 14, lambdaPlus: 0.1, lambdaMinus: 0.5, barrier: 16, horizon: 1.5, type: "stabilized" },
    { alpha: 0.8, beta: 0.3, barrier: 44, horizon: 2, cap: 90, type: "stabilized" },
  ])("matches stepping through time, however rare the crisis, at %o", (input) => {
    expectAllNear(solve(input), stepThrough(linear(input), input, input.cap ?? 36).passage, 1e-6);
  });

  test("without feedback or closings, τ is a sum of a million exponential waits", () => {
    const answer = solve({ alpha: 0, lambdaPlus: 2, lambdaMinus: 1e-9, barrier: 1e6, horizon: 5e5 });
    // P[Gamma(n) ≤ n] = 1/2 + 1/(3√(2πn)), and the 5e-4 closings by then take away a part of the density.
    expectNear(answer.probability, 0.5 + (1 / 3 - 5e-4) / Math.sqrt(2e6 * Math.PI), 1e-7);
  });

  test("without feedback, a mean time of 1e18 has the birth-and-death chain's value", () => {
    const mean = 2 * (2 ** 60 - 61);
    const { probability, meanTime } = solve({ alpha: 0, barrier: 59, horizon: 1e15 });
    expectNear(probability, -Math.expm1(-1e15 / mean), 1e-8);
    expectNear(meanTime, mean * probability, 1e-8);
  });

  test("a crisis of the stabilized model near α = 1, where K runs far, is as likely as among plain paths", () => {
    const input = { type: "stabilized", alpha: 0.95, beta: 1, barrier: 30, horizon: 200 };
    const { crisisTimes } = runReplicas(
      { dynamics: dynamicsOf(linear(input)), horizon: 200, replicas: 3000, seed: 7 },
      1e9,
    );
    const { method, probability } = solve(input);
    expect(method).toBe("exact");
    expectNear(probability, crisisStatistics(crisisTimes, 200).probability, 0, 0.025);
  });

  test("a sure crisis has the chance 1, though its many modes are noisy", () => {
    const rates = { type: "stabilized", lambdaPlus: 1.01, lambdaMinus: 3.79, alpha: 1.0106, beta: 0.328, barrier: 36 };
    const { meanTime } = solve({ ...rates, horizon: 1e6 });
    expectAllNear(solve({ ...rates, horizon: 2130 }), { probability: 1, meanTime }, 1e-6);
  });

  test("a chance far below the least double is 0, at little cost", () => {
    const answer = solve({ alpha: 0.2, barrier: 2000, horizon: 10 }, new WorkMeter(1e6 * MULTIPLY_ADD));
    expect(answer).toMatchObject({ method: "exact", probability: 0, meanTime: 10 });
  });

  test("a horizon far beyond τ leaves its mean and variance whole", () => {
    const at = (horizon) => solve({ alpha: 0.4, lambdaPlus: 1, barrier: 20, horizon });
    const { probability, meanTime, susceptibility } = at(600);
    expectAllNear(at(1e15), { probability, meanTime, susceptibility }, 1e-7);
  });
});

describe("past the work limit", () => {
  test("a chain with few phases stands in first, and is about as close as it says", () => {
    const { input, extra } = reference.firstPassage.find(({ input, extra }) => input.alpha === 1.2 && extra.exact);
    const { method, probability, notes } = solve(input, new WorkMeter(1.2e7 * MULTIPLY_ADD));
    expect(method).toBe("truncated");
    expectNear(probability, extra.exact.probability, 3 * Number(/errs by about (\S+)\.$/.exec(notes[0].message)[1]));
  });

  test("the reflected motion stands in, and says where it is poor", () => {
    const { method, notes } = solve({ alpha: 0.3, barrier: 60, horizon: 500 }, new WorkMeter(0));
    expect(method).toBe("reflected");
    expect(notes.at(-1).message).toMatch(/^Here .* a crisis is rare/);
  });

  test.each([0, 4e6])("a rare chance is bounded or unknown, and never Brownian motion's, with %d of work", (work) => {
    const input = { alpha: 0.3, barrier: 30, horizon: 1 };
    const exact = solve(input);
    expect(exact.probability / exact.approximations.reflected.probability).toBeGreaterThan(1e6);
    const { probability, probabilityLow, probabilityHigh, notes } = solve(input, new WorkMeter(work * MULTIPLY_ADD));
    if (work === 0) expect([probability, notes[1].code]).toEqual([Number.NaN, "rare-unknown"]);
    else expect(probabilityLow <= exact.probability && exact.probability <= probabilityHigh).toBe(true);
  });

  test.each([
    { alpha: 0.5, beta: 0.3, barrier: 60, horizon: 3 },
    { alpha: 0.3, barrier: 50, horizon: 3000, type: "stabilized" },
  ])("a chance that no paths can reach is bounded, at %o", (input) => {
    const { probability } = solve(input);
    const answer = solve(input, new WorkMeter(5e5 * MULTIPLY_ADD));
    expect(answer).toMatchObject({ method: "bounded", probability: 0, probabilityLow: 0 });
    expect(answer.probabilityHigh).toBeGreaterThan(probability);
    expect(answer.probabilityHigh).toBeLessThan(Math.sqrt(probability));
  });

  test("above α = 1 the branching approximation is within 3% of the simulated 18.36", () => {
    const answer = solve({ alpha: 1.5, barrier: 10_000, horizon: 1000 }, new WorkMeter(0));
    expect(answer.method).toBe("branching");
    expectNear(answer.meanTime, 18.36, 0.03);
  });

  test("a model with no approximation is refused, with the way forward", () => {
    const crossing = { barrier: 50, horizon: 10 };
    const pointsToSimulation = expect.objectContaining({ remedy: "simulation" });
    expect(() => solve({ ...crossing, type: "stabilized", alpha: 0.5 }, new WorkMeter(0))).toThrow(pointsToSimulation);
    expect(() => solve({ ...crossing, type: "price-feedback", alpha: 0.8 }, new WorkMeter(0))).toThrow(
      pointsToSimulation,
    );
  });

  test.each([
    { type: "stabilized", alpha: 0.95, barrier: 20, horizon: 30 },
    { alpha: 0.9, beta: 0.3, barrier: 12, horizon: 20 },
  ])("simulated paths stand in where no formula holds, at %o", (input) => {
    const { method, probability, notes } = solve(input, new WorkMeter(4e6 * MULTIPLY_ADD));
    expect(method).toBe("simulated");
    expectNear(
      probability,
      stepThrough(linear(input), input, 50).passage.probability,
      0,
      Number(/about (\S+) wide/.exec(notes[1].message)[1]),
    );
  });
});

describe("with price feedback", () => {
  const feedback = (input, work = 2e8) =>
    solve({ type: "price-feedback", ...input }, new WorkMeter(work * MULTIPLY_ADD));

  test.each([0.6, 0.8, 2.5])("the answer at α = %d is that of other paths, and not Brownian motion's", (alpha) => {
    const crossing = { barrier: 100, horizon: 300 };
    const model = linear({ type: "price-feedback", alpha, barrier: 100 });
    const other = crisisStatistics(
      runReplicas({ dynamics: dynamicsOf(model), horizon: 300, replicas: 3000, seed: 7 }, 1e9).crisisTimes,
      300,
    );
    const answer = feedback({ alpha, ...crossing });
    expect(answer.method).toBe("simulated");
    expectNear(answer.probability, other.probability, 0, 0.035);
    expectNear(answer.meanTime, other.meanTime, 0.05);
  });

  test("a crisis too rare for the paths to show is bounded by them", () => {
    const { method, probabilityLow, probabilityHigh } = feedback({ alpha: 0.05, barrier: 40, horizon: 50 }, 2e7);
    expect([method, probabilityLow]).toEqual(["simulated", 0]);
    expect(probabilityHigh).toBeLessThan(0.01);
  });

  test("a rare crisis that no path can check is refused, not given as impossible", () => {
    expect(() => feedback({ alpha: 0.3, barrier: 4000, horizon: 1e9 })).toThrow("too long to simulate");
  });

  test("α = 0 is the linear model, exactly", () => {
    const input = { alpha: 0, barrier: 8, horizon: 50 };
    expect(feedback(input)).toMatchObject({ method: "exact", probability: solve(input).probability });
  });
});

describe("the scaling function", () => {
  test.each([
    [2, 1],
    [4, 3],
    [1, -2],
  ])("𝒢(%d, %d) is section 4.3's integral with (x − uyΛ)²", (x, y) => {
    const [diffusion, slope] = [5, 2];
    const density = (u) =>
      (x / Math.sqrt(2 * Math.PI * diffusion * u ** 3)) * Math.exp(-((x - u * y * slope) ** 2) / (2 * diffusion * u));
    const moment = (power) => integrate((u) => (1 - u) ** power * density(u), 0, 1);
    expectNear(scalingFunction(linear(), x, y), moment(2) - moment(1) ** 2, 1e-10);
  });

  test("χ/T² tends to it", () => {
    const input = { alpha: 0.500001, barrier: 3e6, horizon: 1e12 };
    const { free } = solve(input, new WorkMeter(0)).approximations;
    expectNear(free.susceptibility / 1e24, scalingPoint(linear(input), input).value, 1e-4);
  });
});

describe("over wide ranges", () => {
  const inputs = (orders, barriers) => {
    const rate = magnitudes(-orders, orders);
    const barrier = magnitudes(0, barriers).map(Math.round);
    return fc.record({
      lambdaPlus: rate,
      lambdaMinus: rate,
      beta: rate,
      alpha: alphas,
      barrier,
      horizon: magnitudes(-orders, 15),
    });
  };

  function expectSound({ probability, meanTime, susceptibility }, horizon) {
    expect(probability >= 0 && probability <= 1 && meanTime > 0 && meanTime <= horizon).toBe(true);
    expect(susceptibility >= 0 && susceptibility <= horizon ** 2 / 4).toBe(true);
  }

  function expectRiskier(riskier, safer, { sooner }) {
    if (riskier.method !== safer.method) return;
    expect(riskier.probability).toBeGreaterThanOrEqual(safer.probability * (1 - 1e-7) - 1e-300);
    expect((riskier.meanTime / safer.meanTime - 1) * (sooner ? 1 : -1)).toBeLessThan(1e-7);
  }

  test("each approximation is sound, and moves the right way with the horizon and the barrier", async () => {
    const check = (input) => {
      const at = (changes) => {
        const { method, approximations } = solve({ ...input, ...changes }, new WorkMeter(0));
        const formula =
          method === "reflected"
            ? approximations.reflected
            : branchingPassage(linear({ ...input, ...changes }), { ...input, ...changes });
        return { method, approximations, ...formula };
      };
      const answer = at({});
      expectSound(answer, input.horizon);
      expectRiskier(at({ horizon: 1.1 * input.horizon }), answer, { sooner: false });
      expectRiskier(answer, at({ barrier: Math.ceil(1.1 * input.barrier) }), { sooner: true });
      if (answer.method !== "reflected") return;
      expectSound(answer.approximations.free, input.horizon);
      expectRiskier(answer.approximations.reflected, answer.approximations.free, { sooner: true });
    };
    await fc.assert(fc.property(inputs(9, 9), check), { seed: 1, numRuns: 400 });
  });

  test("the exact answer is sound, and moves the right way with each parameter but β", async () => {
    const riskier = { horizon: 1.1, lambdaPlus: 1.1, lambdaMinus: 0.9, alpha: 1.1, barrier: 0.5 };
    let solved = 0;
    const check = (input, name) => {
      const answer = solve(input, new WorkMeter(3e7 * MULTIPLY_ADD));
      if (answer.method !== "exact") return;
      solved++;
      expectSound(answer, input.horizon);
      const value = input[name] * riskier[name];
      const changed = solve(
        { ...input, [name]: name === "barrier" ? Math.ceil(value) : value },
        new WorkMeter(3e7 * MULTIPLY_ADD),
      );
      expectRiskier(changed, answer, { sooner: name !== "horizon" });
    };
    await fc.assert(fc.property(inputs(2, 3), fc.constantFrom(...Object.keys(riskier)), check), {
      seed: 1,
      numRuns: 100,
    });
    expect(solved).toBeGreaterThan(50);
  });
});
