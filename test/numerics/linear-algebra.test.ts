import * as fc from "fast-check";
import { CholeskyDecomposition, inverse, Matrix } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { cholesky, independentColumns, invertCholesky, solveCholesky } from "../../shared/numerics/cholesky.ts";
import { sandwich } from "../../shared/numerics/dense.ts";
import { TallMatrix } from "../../shared/numerics/tall-matrix.ts";

const wave = (length, phase) => Float64Array.from({ length }, (_, i) => Math.sin((i + 1) ** 2 * (phase + 0.37)));
const waves = (rows, columns, phase = 0) => Array.from({ length: columns }, (_, j) => wave(rows, phase + j));
const asMatrix = (columns) => new Matrix(columns.map((column) => [...column])).transpose();

function expectClose(actual, expected) {
  const wanted = expected.to1DArray();
  expect(actual.length).toBe(wanted.length);
  expect(Math.max(...wanted.map((value, i) => Math.abs(actual[i] - value)))).toBeLessThan(1e-10);
}

describe("a tall matrix", () => {
  test("gives the products of ml-matrix at any shape, whatever an earlier pass left behind", async () => {
    const widths = fc.integer({ min: 1, max: 11 });
    const property = fc.property(fc.integer({ min: 1, max: 1100 }), widths, widths, (rows, p, q) => {
      new TallMatrix(512, Array(40).fill(new Float64Array(512).fill(Number.NaN))).gram(wave(512, 0).fill(Number.NaN));
      const [x, z, w, beta] = [waves(rows, p), waves(rows, q, 20), wave(rows, 50), wave(p, 60)];
      const [tall, plain] = [new TallMatrix(rows, x), asMatrix(x)];
      const weighted = plain.transpose().mulRowVector([...w]);
      expectClose(tall.times(beta), plain.mmul(asMatrix([beta])));
      expectClose(tall.transposeTimes(w), plain.transpose().mmul(asMatrix([w])));
      expectClose(tall.gram(), plain.transpose().mmul(plain));
      expectClose(tall.gram(w), weighted.mmul(plain));
      expectClose(tall.cross(new TallMatrix(rows, z), w), weighted.mmul(asMatrix(z)));
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test("centres and scales stored and computed columns alike", () => {
    const count = (first, into) => into.set(into.map((_, i) => first + i));
    const scaling = { centre: 300, scale: 0.5 };
    const matrix = new TallMatrix(601, [count, new Float64Array(601).fill(302)], [scaling, scaling]);
    expect([...matrix.gram()]).toEqual([(300 * 301 * 601) / 12, 0, 0, 601]);
  });

  test("may be wider than the workspace first was", () => {
    const x = waves(20, 150);
    expectClose(new TallMatrix(20, x).gram(), asMatrix(x).transpose().mmul(asMatrix(x)));
  });
});

describe("a Cholesky factor", () => {
  const x = asMatrix(waves(30, 6));
  const a = x.transpose().mmul(x);
  const factor = cholesky(a.to1DArray(), 6);

  test("gives the solution and inverse of ml-matrix", () => {
    expectClose(solveCholesky(factor, wave(6, 9)), inverse(a).mmul(asMatrix([wave(6, 9)])));
    expectClose(invertCholesky(factor), inverse(a));
    expectClose(sandwich(invertCholesky(factor), a.to1DArray()), inverse(a));
  });

  test("is that of ml-matrix at any size and with any zeros, whatever an earlier matrix left behind", async () => {
    const openingZeros = fc.array(fc.nat(40), { minLength: 1, maxLength: 40, size: "max" });
    const property = fc.property(openingZeros, (zeros) => {
      const n = zeros.length;
      cholesky(new Float64Array(45 * 45).fill(Number.NaN), 45);
      const lower = Matrix.zeros(n, n);
      for (let i = 0; i < n; i++) for (let j = zeros[i]; j < i; j++) lower.set(i, j, Math.sin(i * n + j));
      const whole = Matrix.eye(n, n, n).add(lower).add(lower.transpose());
      const found = cholesky(Matrix.eye(n, n, n).add(lower).to1DArray(), n);
      expectClose(found, new CholeskyDecomposition(whole).lowerTriangularMatrix);
      expectClose(invertCholesky(found), inverse(whole));
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("does not exist for an indefinite matrix or one that holds NaN", () => {
    expect(cholesky([1, 2, 2, 1], 2)).toBeNull();
    expect(cholesky([1, 0, Number.NaN, 1], 2)).toBeNull();
  });

  test("finds the columns that those before them do not span", () => {
    const [u, v, w] = waves(30, 3);
    const columns = [u, v, u.map((value, i) => value - 2 * v[i]), new Float64Array(30), w];
    expect(independentColumns(new TallMatrix(30, columns).gram(), 5)).toEqual([0, 1, 4]);
  });
});
