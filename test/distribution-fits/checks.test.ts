import { expect, test } from "vitest";
import { checkFit } from "../../shared/regression/checks.ts";
import { FamilyDistribution } from "../../shared/regression/families/distribution.ts";
import { fitDistribution } from "../../shared/regression/gamlss/index.ts";
import { mixQuantiles } from "../../shared/ted/mix.ts";
import { context, simulate, tableOf } from "./support.ts";

test("durations on a coarse clock pass the checks of their own law, and fail those of another", () => {
  const { y } = simulate(1, 4000, ({ normal }) => ({ y: Math.round(4 * Math.exp(0.4 * normal())) }));
  const lognormal = new FamilyDistribution({ family: "lognormal" });
  const checkAt = (median) =>
    checkFit(lognormal, [Math.log(median), Math.log(0.4)], { response: Float64Array.from(y) });
  const { coverage, warnings } = checkAt(4);
  for (const { quantile, observed } of coverage) expect(Math.abs(observed - quantile)).toBeLessThan(0.02);
  expect(warnings).toEqual([]);
  expect(checkAt(4.6).warnings).toMatchObject([{ code: "poor-coverage" }]);
});

test("a fit that misses the mean gives no quantile past the longest drought, but keeps its interval", async () => {
  const durationMs = Array.from({ length: 40 }, (_, k) => (k % 2 === 0 ? 1e-3 : 100) * (1 + k / 4));
  const day = tableOf({ durationMs, censored: durationMs.map(() => 0) });
  const { model, checks } = await fitDistribution(day, { formula: "durationMs ~ 1", family: "lognormal" }, context);
  expect(checks.warnings[0].code).toBe("mean-mismatch");
  const [{ estimate, high }] = mixQuantiles(model, day, day, { quantiles: [0.99] }, true).quantiles;
  expect(estimate).toBe(1075);
  expect(high).toBeGreaterThan(1075);
});
