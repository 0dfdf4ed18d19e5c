import * as fc from "fast-check";
import { expect, test } from "vitest";
import { LimitError } from "../../shared/errors.ts";
import { closedForms } from "../../shared/spread/closed-forms.ts";
import { spreadDistribution } from "../../shared/spread/distribution.ts";
import { simulatedLaw } from "../../shared/spread/simulation/stand-ins.ts";
import { MULTIPLY_ADD, WorkMeter } from "../../shared/work.ts";
import { alphas, ample, expectAllNear, expectNear, linear, magnitudes, reference } from "./support.ts";

const { relative, stationaryAbsolute } = reference.tolerance.regimes;

test.each(reference.regimes)("the stationary law matches the reference at $input", ({ input, extra }) => {
  const solve = () => spreadDistribution(linear(input), {}, ample());
  if (!extra.stationary) return expect(solve).toThrow("no stationary law");
  const law = solve();
  expect(law.method).toBe("exact");
  expectNear(law.mean, extra.stationary.mean, 0, stationaryAbsolute);
  expectAllNear(law.probability, extra.stationary.pmf, 0, stationaryAbsolute);
  expectNear(law.tailRatio, extra.tailRatio, relative);
});

test("the law is not geometric, but its ratio tends to the tail ratio", () => {
  const { probability, tailRatio } = spreadDistribution(linear({ alpha: 0.3 }), { maxSpread: 81 }, ample());
  const ratios = [2, 5, 10, 80].map((n) => probability[n] / probability[n - 1]);
  expectAllNear(ratios, [0.701, 0.796, 0.814, tailRatio], 0, 5e-4);
});

test("the stabilized law has the closed-form mean and variance, and is Poisson without feedback", () => {
  const model = linear({ type: "stabilized", lambdaPlus: 1, lambdaMinus: 0.5, alpha: 0.7 });
  const { mean, probability } = spreadDistribution(model, { maxSpread: 200 }, ample());
  const variance = probability.reduce((sum, chance, i) => sum + chance * (i + 1 - mean) ** 2, 0);
  expectAllNear(closedForms(model), { stationaryMean: mean, stationaryVariance: variance }, 1e-7);
  const poisson = spreadDistribution({ ...model, alpha: 0 }, {}, ample());
  expectAllNear(
    poisson.probability,
    [1, 2, 2, 4 / 3].map((weight) => weight * Math.exp(-2)),
    1e-12,
  );
  expect(poisson.tailRatio).toBe(0);
});

test("the stabilized tail ratio is the limit of the law's own ratios", () => {
  const model = linear({ type: "stabilized", alpha: 0.5 });
  const { probability, tailRatio } = spreadDistribution(model, { maxSpread: 30 }, ample());
  // P[S = n] ~ n^p·r^n, so the ratio nears r as 1/n.
  const [near, far] = [10, 20].map((n) => probability[n] / probability[n - 1]);
  expectNear(tailRatio, 2 * far - near, 0.01);
});

test("a small budget gives a law that is named as truncated and is as close as it says", () => {
  const model = linear({ alpha: 0.45 });
  const { method, mean, notes } = spreadDistribution(model, { maxSpread: 5 }, new WorkMeter(2.6e6 * MULTIPLY_ADD));
  const stated = Number(/errs by about (\S+)\.$/.exec(notes[0].message)[1]);
  expect(method).toBe("truncated");
  expectNear(mean, spreadDistribution(model, {}, ample()).mean, 3 * stated);
});

test("over wide ranges an exact law is a law, and agrees with the closed forms", async () => {
  const rate = magnitudes(-6, 6);
  const type = fc.constantFrom("linear", "stabilized");
  const models = fc.record({ type, lambdaPlus: rate, lambdaMinus: rate, beta: rate, alpha: alphas });
  let solved = 0;
  const check = (model) => {
    const { method, mean, tailRatio, probability, survival } = spreadDistribution(
      model,
      {},
      new WorkMeter(2e7 * MULTIPLY_ADD),
    );
    expect([tailRatio, ...probability, ...survival].every((chance) => chance >= 0 && chance <= 1)).toBe(true);
    if (method !== "exact") return;
    const { probabilityOpen, stationaryMean } = closedForms(model);
    if (model.type === "linear") expectNear(probability[0], 1 - probabilityOpen, 0, 1e-7);
    else expectNear(mean, stationaryMean, 1e-7);
    solved++;
  };
  await fc.assert(
    fc.property(models, (model) => {
      fc.pre(closedForms(model).regime === "stable");
      try {
        check(model);
      } catch (error) {
        if (!(error instanceof LimitError)) throw error;
      }
    }),
    { seed: 1, numRuns: 150 },
  );
  expect(solved).toBeGreaterThan(30);
});

test("with price feedback the law is simulated, and P[S ≥ 2] is appendix D's", () => {
  const law = spreadDistribution(linear({ type: "price-feedback", alpha: 0.3 }), {}, new WorkMeter(2e8 * MULTIPLY_ADD));
  expect(law).toMatchObject({ method: "simulated", tailRatio: 1 });
  expectNear(law.survival[1], 5 / 7, 0, 0.005);
  expectNear(
    law.probability.reduce((sum, chance) => sum + chance),
    1,
    1e-9,
  );
  expectNear(
    law.survival.reduce((sum, chance) => sum + chance),
    law.mean,
    1e-9,
  );
});

test("a tail exponent below 1 leaves the spread no mean", () => {
  const model = linear({ type: "price-feedback", lambdaPlus: 0.1, alpha: 0.7 });
  expect(spreadDistribution(model, {}, new WorkMeter(5e7 * MULTIPLY_ADD)).mean).toBe(Infinity);
});

test("past the work limit, the law is simulated", () => {
  const model = linear({ type: "stabilized", lambdaPlus: 2, alpha: 0.98, beta: 30 });
  expect(spreadDistribution(model, {}, new WorkMeter(5e7 * MULTIPLY_ADD)).method).toBe("simulated");
});

test("a simulated law has the closed form's mean and variance", () => {
  const model = linear({ type: "stabilized", lambdaPlus: 300, alpha: 0.1 });
  const { survival } = simulatedLaw(model, 1000, new WorkMeter(2e8 * MULTIPLY_ADD));
  const probability = survival.slice(0, -1).map((chance, row) => chance - survival[row + 1]);
  const { stationaryMean, stationaryVariance } = closedForms(model);
  const moment = (f) => probability.reduce((sum, chance, row) => sum + chance * f(row + 1), 0);
  expectNear(
    moment((spread) => spread),
    stationaryMean,
    0.005,
  );
  expectNear(
    moment((spread) => (spread - stationaryMean) ** 2),
    stationaryVariance,
    0.1,
  );
});
