import * as fc from "fast-check";
import { determinant, Matrix, solve } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { InputError } from "../../shared/errors.ts";
import { completed } from "../../shared/memory.ts";
import { normalDensity, normalQuantile } from "../../shared/numerics/normal.ts";
import { originalScale } from "../../shared/regression/design/coding.ts";
import { modelFrame } from "../../shared/regression/design/frame.ts";
import { fitAsymmetricLaplace } from "../../shared/regression/quantile/asymmetric-laplace.ts";
import { fitQuantiles } from "../../shared/regression/quantile/index.ts";
import { Table } from "../../shared/table/table.ts";
import { context, simulated, subsetsOf, valuesOf, withColumns, within } from "./support.ts";

const regress = (table, formula, quantiles, options) =>
  fitQuantiles(table, { formula, quantiles, ...options }, context);
const rho = (r, u) => r * (u - Number(r < 0));
const sum = (values) => values.reduce((a, b) => a + b, 0);
const fitted = (row, beta) => sum(row.map((value, j) => value * beta[j]));

/** Every fit that passes through as many rows as it has coefficients. One of them is the optimum. */
function* vertices(x, y) {
  for (const basis of subsetsOf([...y.keys()], x[0].length)) {
    const square = new Matrix(basis.map((i) => x[i]));
    if (Math.abs(determinant(square)) > 1e-9)
      yield solve(square, Matrix.columnVector(basis.map((i) => y[i]))).to1DArray();
  }
}

describe("quantile regression", () => {
  test("has the least loss of all vertices, with ties, repeated rows and weights", async () => {
    const small = fc.integer({ min: -2, max: 2 });
    const row = fc.record({
      y: fc.oneof(small, fc.integer().map(Math.tan)),
      a: small,
      b: small,
      w: fc.constantFrom(1, 1, 0.1, 7),
    });
    const levels = fc.constantFrom(0.001, 0.25, 0.5, 0.9);
    const property = fc.property(
      fc.array(row, { minLength: 5, maxLength: 12 }),
      levels,
      fc.boolean(),
      async (rows, u, intercept) => {
        const table = Table.of(Object.fromEntries([..."yabw"].map((name) => [name, rows.map((row) => row[name])])));
        const result = await regress(table, `y ~ ${Number(intercept)} + a + b`, [u], { weights: "w" }).catch(
          (error) => error,
        );
        fc.pre(!(result instanceof InputError && /nothing to fit/.test(result.message)));
        if (result instanceof Error) throw result;
        const x = rows.map((row) => result.coefficients.map(({ term }) => row[term] ?? 1));
        const lossOf = (beta) => sum(rows.map(({ y, w }, i) => w * rho(y - fitted(x[i], beta), u)));
        const least = Math.min(...vertices(x, valuesOf(table, "y")).map(lossOf));
        expect(result.rows[0].loss).toBeCloseTo(least, 8);
        expect(lossOf(result.coefficients.map(({ estimate }) => estimate))).toBeCloseTo(least, 8);
      },
    );
    await fc.assert(property, { seed: 6, numRuns: 300 });
  });

  test.each([
    ["a spread that grows", ({ normal }, a) => a * normal()],
    ["a heavy tail", ({ normal }) => Math.exp(4 * normal())],
    ["a rare level far away", ({ normal }, _, b) => normal() + 1000 * b * normal()],
  ])("on many rows with %s meets the conditions for an optimum", async (_, noise) => {
    const table = simulated(20_000, (random) => {
      const [a, b] = [Math.exp(random.normal()), Number(random.uniform() < 0.001)];
      return { y: a + noise(random, a, b), a, b, c: random.normal() };
    });
    const [y, ...columns] = [..."yabc"].map((name) => valuesOf(table, name));
    const x = y.map((_, i) => [1, ...columns.map((column) => column[i])]);
    const { coefficients } = await regress(table, "y ~ .", [0.03, 0.9]);
    for (const u of [0.03, 0.9]) {
      const beta = coefficients.filter(({ quantile }) => quantile === u).map(({ estimate }) => estimate);
      const residuals = y.map((value, i) => value - fitted(x[i], beta));
      const basis = [...y.keys()].sort((i, j) => Math.abs(residuals[i]) - Math.abs(residuals[j])).slice(0, 4);
      // The rows on the fit must balance the rest with multipliers between u − 1 and u.
      const pull = beta.map(
        (_, j) => -sum(x.map((row, i) => (basis.includes(i) ? 0 : row[j] * (u - Number(residuals[i] < 0))))),
      );
      const multipliers = solve(new Matrix(basis.map((i) => x[i])).transpose(), Matrix.columnVector(pull)).to1DArray();
      expect(Math.abs(residuals[basis[3]])).toBeLessThan(1e-10);
      for (const value of multipliers) expect(Math.abs(value - u + 0.5)).toBeLessThan(0.5 + 1e-8);
    }
  });

  test("gives each group's own quantile where most rows tie", async () => {
    const table = simulated(6000, ({ uniform, normal }) => {
      const g = Math.floor(3 * uniform());
      return { y: Math.round(g + normal()), g };
    });
    const { coefficients } = await regress(table, "y ~ 0 + factor(g)", [0.5, 0.9]);
    expect(coefficients.map(({ estimate }) => estimate)).toEqual(
      [0, 1, 2, 1, 2, 3].map((value) => expect.closeTo(value, 12)),
    );
  });

  test("on tied responses and dummies is done within the work that lets a fit in", async () => {
    const table = simulated(20_000, ({ uniform, normal }) => {
      const dummies = Array.from({ length: 10 }, () => Number(uniform() < 0.3));
      return {
        ...Object.fromEntries(dummies.map((x, j) => [`x${j}`, x])),
        y: Math.max(0, dummies[0] / 2 + normal() - 1),
      };
    });
    // Over half of each group's rows are 0, so the median is 0 in all.
    const { coefficients } = await fitQuantiles(table, { formula: "y ~ ." }, within({ quantileWork: 150_000 }));
    for (const { estimate } of coefficients) expect(estimate).toBeCloseTo(0, 12);
  });

  test("finds a plane that holds most of the rows", async () => {
    const table = simulated(20_000, ({ uniform, normal }) => {
      const [a, b] = [normal(), normal()];
      return { y: 1 + 2 * a - b + (uniform() < 0.7 ? 0 : uniform()), a, b };
    });
    const { coefficients, checks } = await regress(table, "y ~ .", [0.5]);
    expect(coefficients.map(({ estimate }) => estimate)).toEqual([1, 2, -1].map((value) => expect.closeTo(value, 11)));
    expect(checks.coverage[0].observed).toBeCloseTo(0.7, 1);
  });

  test.each(["sandwich", "bootstrap"])(
    "has %s errors near the true ones, where one group's spread is ten times the other's",
    async (standardErrors) => {
      const table = simulated(8000, ({ uniform, normal }) => {
        const wide = Number(uniform() < 0.75);
        return { y: (1 + 9 * wide) * normal(), wide };
      });
      const { coefficients } = await regress(table, "y ~ 0 + factor(wide)", [0.75], { standardErrors, resamples: 100 });
      const unit = Math.sqrt(0.75 * 0.25) / normalDensity(normalQuantile(0.75));
      const truths = [unit / Math.sqrt(2000), (10 * unit) / Math.sqrt(6000)];
      for (const [j, truth] of truths.entries())
        expect(Math.abs(Math.log(coefficients[j].standardError / truth))).toBeLessThan(0.3);
    },
  );

  test("has intervals that cover about 95 times in 100", async () => {
    let covered = 0;
    for (let seed = 0; seed < 300; seed++) {
      const table = simulated(
        300,
        ({ uniform, normal }) => {
          const x = 2 * uniform();
          return { y: (1 + x) * normal(), x };
        },
        seed,
      );
      const [, { low, high }] = (await regress(table, "y ~ x", [0.9])).coefficients;
      covered += Number(low < normalQuantile(0.9) && normalQuantile(0.9) < high);
    }
    expect(Math.abs(covered / 300 - 0.95)).toBeLessThan(0.035);
  });

  test("has intervals that cover the best line where the true quantile is bent", async () => {
    const draw = ({ normal }) => {
      const log = normal();
      return { y: log + normal(), x: Math.exp(log) };
    };
    const [, { estimate: truth }] = (await regress(simulated(100_000, draw, 1000), "y ~ x", [0.5])).coefficients;
    let covered = 0;
    for (let seed = 0; seed < 200; seed++) {
      const [, { low, high }] = (await regress(simulated(1000, draw, seed), "y ~ x", [0.5])).coefficients;
      covered += Number(low < truth && truth < high);
    }
    expect(Math.abs(covered / 200 - 0.95)).toBeLessThan(0.04);
  });

  test("does not depend on a covariate's units or origin", async () => {
    const table = simulated(400, ({ normal }) => ({ y: normal(), x: Math.round(1024 * normal()) / 1024 }));
    const [first, ...others] = await Promise.all(
      [(x) => x, (x) => 1000 * x, (x) => x + 1.7e9].map((change) =>
        regress(withColumns(table, { x: valuesOf(table, "x").map(change) }), "y ~ x", [0.9]),
      ),
    );
    for (const { rows, coefficients } of others) {
      expect(rows[0].loss).toBeCloseTo(first.rows[0].loss, 9);
      expect(coefficients[1].pValue).toBeCloseTo(first.coefficients[1].pValue, 6);
    }
  });

  test("counts crossings, notes a response with no spread, and refuses too much work", async () => {
    const table = simulated(30, ({ normal }) => ({ y: normal(), a: normal(), b: normal() }));
    const { rows, coefficients, notes } = await regress(table, "y ~ .", [0.9, 0.8]);
    const rise = [0, 1, 2].map((j) => coefficients[3 + j].estimate - coefficients[j].estimate);
    const crossings = table.toJSON().filter(({ a, b }) => fitted([1, a, b], rise) < -1e-9).length;
    expect(rows).toMatchObject([
      { quantile: 0.8, crossings: 0 },
      { quantile: 0.9, crossings },
    ]);
    expect(notes.map(({ message }) => message).join()).toMatch(/too narrow.*cross/);
    expect(
      (await regress(Table.of({ x: [1, 2, 3, 4], y: [0, 0, 0, 0] }), "y ~ x", [0.5])).notes
        .map(({ message }) => message)
        .join(),
    ).toMatch(/no spread/);
    await expect(regress(table, "I(1e200*y) ~ a", [0.5])).rejects.toThrow(/too large/);
    await expect(fitQuantiles(table, { formula: "y ~ ." }, within({ quantileWork: 1e4 / 60 }))).rejects.toThrow(
      /more work/,
    );
  });
});

describe("the asymmetric Laplace model", () => {
  const u = 0.8;
  const drawn = (rowCount, seed) =>
    simulated(
      rowCount,
      ({ uniform, normal }) => {
        const [x, g] = [normal(), Number(uniform() < 0.5)];
        const error = Math.log(uniform()) / (1 - u) - Math.log(uniform()) / u;
        return { y: Math.exp(2 + 0.5 * x + Math.exp(-1 + 0.8 * g) * error), x, g };
      },
      seed,
    );
  const laplace = async (table, sigma, formula = "y ~ x") => {
    const frame = await modelFrame(table, { formula, others: { sigma }, positive: true }, context);
    const result = completed(fitAsymmetricLaplace(frame, u, context.limits.tables));
    const original = (design, k) => [
      ...originalScale(design.coding, result.coefficients[k], result.coefficients[k].length === 1 ? [0] : [0, 0, 0, 0])
        .estimates,
    ];
    return { ...result, estimates: [frame.designs.mu, frame.designs.sigma].flatMap(original) };
  };

  test("with one scale is the quantile regression, and σ its mean loss", async () => {
    const table = drawn(500, 1);
    const { rows, coefficients } = await regress(table, "log(y) ~ x", [u]);
    const expected = [...coefficients.map(({ estimate }) => estimate), Math.log(rows[0].loss / 500)];
    expect((await laplace(table, "~ 1")).estimates).toEqual(expected.map((value) => expect.closeTo(value, 8)));
  });

  test("with a scale for each group reaches the best of all vertices", async () => {
    for (let seed = 0; seed < 25; seed++) {
      const table = drawn(40, seed);
      const [logs, x, g] = [
        valuesOf(table, "y").map(Math.log),
        valuesOf(table, "x").map((value) => [1, value]),
        valuesOf(table, "g"),
      ];
      const devianceOf = (beta) =>
        sum(
          [0, 1].map((group) => {
            const losses = logs.flatMap((value, i) => (g[i] === group ? [rho(value - fitted(x[i], beta), u)] : []));
            return 2 * losses.length * (Math.log(sum(losses) / losses.length / (u * (1 - u))) + 1);
          }),
        ) +
        2 * sum(logs);
      expect((await laplace(table, "~ g")).deviance, `seed ${seed}`).toBeCloseTo(
        Math.min(...vertices(x, logs).map(devianceOf)),
        6,
      );
    }
  });

  test("recovers its parameters, with the errors of its own information", async () => {
    const { estimates, covariance } = await laplace(drawn(20_000, 1), "~ g");
    expect(estimates).toEqual([2, 0.5, -1, 0.8].map((value) => expect.closeTo(value, 1)));
    // On standardised columns the information is n u (1 − u) E[1/σ²] for μ, and n for ln σ.
    const ofMu = (20_000 * u * (1 - u) * (Math.exp(2) + Math.exp(0.4))) / 2;
    for (const [j, information] of [ofMu, ofMu, 20_000, 20_000].entries()) {
      expect(Math.abs(Math.log(covariance[5 * j] * information))).toBeLessThan(0.3);
    }
  });

  test("runs away when a group's only row is fitted exactly", async () => {
    const table = drawn(50, 1);
    const lone = withColumns(table, { g: valuesOf(table, "g").map((_, i) => Number(i === 0)) });
    expect(await laplace(lone, "~ g", "y ~ g")).toMatchObject({ status: "runaway", covariance: undefined });
  });
});
