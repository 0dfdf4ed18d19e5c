import { describe, expect, test } from "vitest";
import { fitGlm } from "../../shared/regression/gamlss/glm.ts";
import { fitDistribution } from "../../shared/regression/gamlss/index.ts";
import { fitLaplace } from "../../shared/regression/gamlss/laplace.ts";
import { fitLinear } from "../../shared/regression/linear/index.ts";
import { bestSubsets } from "../../shared/regression/linear/subsets.ts";
import { fitQuantiles } from "../../shared/regression/quantile/index.ts";
import { textColumn } from "../../shared/table/table.ts";
import { dependentCoverage, quantileCoverage, reportCoverage, shapedCoverage, trackedCoverage } from "./coverage.ts";
import { context, simulated, valuesOf, withColumns } from "./support.ts";

const meanOf = (rows, name) => rows.reduce((sum, row) => sum + row[name], 0) / rows.length;

describe("default intervals", () => {
  const size = { count: 1000, days: 100 };

  test.each([
    ["linear", "long memory"],
    ["gamma GLM", "drifting level"],
    ["Weibull", "AR(1) of 0.9"],
    ["median", "long memory"],
  ])("of the %s fit cover under %s, where those for independent rows do not", async (fit, dependence) => {
    expect(meanOf(await dependentCoverage(fit, dependence, size), "covers")).toBeGreaterThan(0.92);
    expect(
      meanOf(await dependentCoverage(fit, dependence, { ...size, days: 30, asIndependent: true }), "covers"),
    ).toBeLessThan(0.8);
  });

  test("cover the report's quantiles, out to the 0.99 that few runs of droughts reach", async () => {
    for (const { covers } of await reportCoverage("AR(1) of 0.9", size)) expect(covers).toBeGreaterThan(0.92);
  });

  test("cover the report's quantiles when a covariate follows the runs of droughts", async () => {
    const { ofLongRun } = await trackedCoverage("AR(1) of 0.9", { ...size, days: 60 });
    expect(meanOf(ofLongRun, "covers")).toBeGreaterThan(0.9);
  });

  test("do not take the shape of a day for a long memory in the report's median", async () => {
    const [median] = await shapedCoverage({ ...size, days: 60 });
    expect(median.covers).toBeGreaterThan(0.92);
    expect(median.width).toBeLessThan(3);
  });

  test("are little wider than they need be for independent rows", async () => {
    expect(meanOf(await dependentCoverage("linear", "independent", { ...size, days: 300 }), "width")).toBeLessThan(
      1.25,
    );
  });

  test("cover every coefficient of a high quantile on 300 rows", async () => {
    for (const { covers } of await quantileCoverage("of varying spread", 0.9, { count: 300, days: 400 }))
      expect(covers).toBeGreaterThan(0.92);
  });
});

describe("the method", () => {
  const table = simulated(600, ({ normal, uniform }) => ({
    y: Math.exp(normal()),
    x: normal(),
    g: Math.floor(8 * uniform()),
  }));
  const times = valuesOf(table, "x").map((_, i) => Math.floor(i / 2));
  const timed = (start) => withColumns(table, { start });
  const fit = (rows, options = {}) => fitLinear(rows, { formula: "log(y) ~ x", ...options }, context);

  test("is serial where start never decreases, unless another is named", async () => {
    const stamps = textColumn(times.map((time) => String(1_700_000_000_000_000_000n + BigInt(time))));
    for (const start of [times, stamps]) expect((await fit(timed(start))).errors).toEqual({ method: "serial", df: 30 });
    expect((await fit(timed(times), { standardErrors: "classical" })).coefficients).toEqual(
      (await fit(table)).coefficients,
    );
    expect(await fit(timed(times.toReversed()))).toMatchObject({
      errors: { method: "classical" },
      notes: [{ code: "unordered-rows" }],
    });
  });

  test("cannot be two at once, or have one cluster", async () => {
    await expect(fit(table, { cluster: "g", standardErrors: "robust" })).rejects.toThrow(/Leave one of them out/);
    await expect(fit(table, { standardErrors: "cluster" })).rejects.toThrow(/Name the column/);
    await expect(fit(table, { cluster: "0 * g" })).rejects.toThrow(/one cluster/);
  });

  test("gives the full subset the errors of the linear fit", async () => {
    const { coefficients } = await bestSubsets(timed(times), { formula: "log(y) ~ x" }, context);
    expect(coefficients[1].standardError).toBeCloseTo((await fit(timed(times))).coefficients[1].standardError, 9);
  });

  test("leaves the intervals of a penalised fit to independent rows much as they were", async () => {
    const spec = { family: "lognormal", formula: "y ~ pb(x, df = 3) + random(g, lambda = 20)" };
    const [serial, plain] = await Promise.all(
      [timed(times), table].map((rows) => fitDistribution(rows, spec, context)),
    );
    const ratio =
      (serial.quantiles[0].high - serial.quantiles[0].low) / (plain.quantiles[0].high - plain.quantiles[0].low);
    expect(Math.abs(Math.log(ratio))).toBeLessThan(0.3);
  });
});

describe("censored exponential durations, whose mean is 100·exp(x/2)", () => {
  const watched = (limitOf, slope = 0.5) =>
    simulated(6000, ({ uniform }) => {
      const x = uniform();
      const [whole, limit] = [-100 * Math.exp(slope * x) * Math.log(uniform()), limitOf(uniform)];
      return { y: Math.min(whole, limit), x, censored: Number(whole > limit) };
    });
  const [capped, random] = [watched(() => 130), watched((uniform) => -250 * Math.log(uniform()))];
  const expectTruth = ({ coefficients }, truth) => {
    for (const [j, value] of truth.entries())
      expect(Math.abs(coefficients[j].estimate - value)).toBeLessThan(Math.min(3 * coefficients[j].standardError, 0.2));
  };
  const lineAt = (level) => [Math.log(-100 * Math.log1p(-level)), 0.5];

  test.each(["gamma", "weibull"])("give the %s GLM that mean", async (family) => {
    for (const table of [capped, random])
      expectTruth(await fitGlm(table, { formula: "y ~ x", family, link: "log" }, context), [Math.log(100), 0.5]);
  });

  test("give the quantiles that they show, and no others", async () => {
    const fit = (table, level) => fitQuantiles(table, { formula: "log(y) ~ x", quantiles: [level] }, context);
    for (const level of [0.25, 0.5, 0.8]) expectTruth(await fit(random, level), lineAt(level));
    for (const level of [0.4, 0.55]) expectTruth(await fit(capped, level), lineAt(level));
    await expect(fit(capped, 0.9)).rejects.toThrow(/beyond the censoring/);
  });

  test("give the asymmetric Laplace model its line, unless the longest are all hidden", async () => {
    const spec = { formula: "y ~ x", quantile: 0.5 };
    expectTruth(
      await fitLaplace(
        watched((uniform) => -600 * Math.log(uniform())),
        spec,
        context,
      ),
      lineAt(0.5),
    );
    await expect(fitLaplace(capped, spec, context)).rejects.toThrow(/scale is unknown/);
  });

  test.each(["y ~ x", "log(y) ~ x"])(
    "are refused by least squares as %s, since they are not normal",
    async (formula) => {
      await expect(fitLinear(capped, { formula }, context)).rejects.toThrow(/do not follow that law/);
    },
  );

  test("are refused where one level is wholly censored", async () => {
    const table = withColumns(random, { g: valuesOf(random, "censored").map((flag, i) => flag * (i % 2)) });
    for (const fit of [fitLinear, fitQuantiles])
      await expect(fit(table, { formula: "log(y) ~ g" }, context)).rejects.toThrow(/level/);
  });
});
