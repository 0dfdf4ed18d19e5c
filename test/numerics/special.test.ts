import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { gammaLogTail, gammaLogTailInverse } from "../../shared/numerics/incomplete-gamma.ts";
import { normalLogSurvival, normalQuantile } from "../../shared/numerics/normal.ts";
import { exponentials } from "../../shared/numerics/simd/exp.ts";
import { chiSquaredSurvival, criticalValue, fSurvival, twoSidedP } from "../../shared/numerics/test-distributions.ts";

describe("the incomplete gamma function", () => {
  // From SciPy: the shape, x, and the logs of the two tails.
  it.each([
    [0.001, 1e-30, -0.06850115919153799, -2.7149596815597445],
    [0.25, 2, -0.017437159319538112, -4.057857667575518],
    [5, 60, -5.060046065842555e-21, -46.73291136569557],
    [50, 20, -18.200828516730244, -1.2458926157331854e-8],
    [999, 1050, -0.056663484132966846, -2.8988232589142577],
    [1001, 950, -2.9643562301542654, -0.05297225358484916],
    [1e4, 9999.666668642047, -Math.LN2, -Math.LN2],
    [1e5, 101000, -0.0008087484618170911, -7.120426961055112],
  ])("has eleven digits in both tails at shape %s and x = %s", (a, x, lower, upper) => {
    expect(gammaLogTail(a, Math.log(x / a), "lower") / lower).toBeCloseTo(1, 11);
    expect(gammaLogTail(a, Math.log(x / a), "upper") / upper).toBeCloseTo(1, 11);
  });

  it("is undone by its inverse for shapes from 1e-4 to 1e20", async () => {
    const power = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((k) => 10 ** (k / 100));
    const holds = (a, minusLogP, tail) =>
      Math.abs(gammaLogTail(a, gammaLogTailInverse(a, -minusLogP, tail), tail) / minusLogP + 1) < 1e-8;
    await fc.assert(fc.property(power(-4, 20), power(-10, 3), fc.constantFrom("lower", "upper"), holds), {
      seed: 1,
      numRuns: 3000,
    });
  });
});

it("the normal, t, χ² and F tails agree with SciPy", () => {
  expect(normalLogSurvival(40)).toBeCloseTo(-804.6084420137539, 10);
  expect(normalQuantile(1e-20)).toBeCloseTo(-9.262340089798409, 12);
  expect(twoSidedP(-8, 3)).toBeCloseTo(0.004076577587785466, 14);
  expect(criticalValue(0.95, 7)).toBeCloseTo(2.364624251592784, 12);
  expect(chiSquaredSurvival(30, 4)).toBeCloseTo(4.894437128029217e-6, 17);
  expect(fSurvival(3, 4, 20)).toBeCloseTo(0.04320099833421409, 13);
});

it("the SIMD exponential is within two roundings of Math.exp, and keeps NaN", () => {
  const values = Float64Array.from({ length: 511 }, (_, i) => (i === 7 ? Number.NaN : (i - 255) * 2.7731));
  const found = new Float64Array(values.length);
  exponentials(values, found);
  expect(found[7]).toBeNaN();
  expect(Math.max(...values.map((x, i) => (i === 7 ? 0 : Math.abs(found[i] / Math.exp(x) - 1))))).toBeLessThan(5e-16);
});
