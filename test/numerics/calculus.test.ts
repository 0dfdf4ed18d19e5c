import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { minimize, minimizeOnGrid } from "../../shared/numerics/minimize.ts";
import { gaussLegendre, integrate, integratePanel } from "../../shared/numerics/quadrature.ts";
import { expandRange } from "../../shared/numerics/range.ts";
import { findRoot } from "../../shared/numerics/roots.ts";

const inside = fc.double({ min: -9, max: 9, noNaN: true });

describe("quadrature", () => {
  test.each([1, 2, 5, 16, 40])("%i Gauss–Legendre points integrate degree 2n − 1 exactly", (points) => {
    expect(integratePanel((x) => x ** (2 * points - 1), 0, 1, gaussLegendre(points))).toBeCloseTo(1 / (2 * points), 14);
  });

  test("halving panels resolves an infinite slope and a narrow peak", () => {
    expect(integrate(Math.sqrt, 0, 1)).toBeCloseTo(2 / 3, 12);
    expect(integrate((x) => 1e-4 / (x * x + 1e-8), -1, 1)).toBeCloseTo(2 * Math.atan(1e4), 11);
  });
});

describe("roots", () => {
  test("a smooth root is found to the last digits in a few steps", () => {
    let calls = 0;
    const root = findRoot((x) => ++calls && Math.cos(x) - x, 0, 2);
    expect(root).toBeCloseTo(0.7390851332151607, 15);
    expect(calls).toBeLessThan(12);
  });

  test("a flat root, a jump and an infinite end are all bracketed", async () => {
    const shapes = [(d) => d ** 9, (d) => (d > 0 ? 1 : -1), (d) => (d < -1 ? -Infinity : d)];
    await fc.assert(
      fc.property(inside, fc.constantFrom(...shapes), (at, shape) => {
        expect(findRoot((x) => shape(x - at), -10, 10, 1e-12)).toBeCloseTo(at, 11);
      }),
      { seed: 1 },
    );
  });

  test("ends of one sign are refused", () => {
    expect(() => findRoot((x) => x * x + 1, -1, 1)).toThrow("No sign change");
  });
});

describe("minima", () => {
  test("smooth and sharp minima are found to the tolerance", async () => {
    await fc.assert(
      fc.property(inside, fc.constantFrom(Math.abs, Math.cosh), (at, shape) => {
        expect(minimize((x) => shape(x - at), -10, 10, 1e-6).x).toBeCloseTo(at, 5);
      }),
      { seed: 1 },
    );
  });

  test("a grid finds the deeper of two minima, and one at an end", () => {
    const grid = expandRange({ from: -2, to: 2, count: 9 });
    expect(minimizeOnGrid((x) => Math.min((x + 1.1) ** 2, (x - 1.2) ** 2 - 0.1), grid).x).toBeCloseTo(1.2, 7);
    expect(minimizeOnGrid((x) => x, grid).x).toBe(-2);
  });
});

test("a range holds the values that a caller would type", () => {
  expect(expandRange({ from: -0.3, to: 0.6, count: 10 })).toEqual([-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6]);
  expect(expandRange({ from: 1000, to: 0.001, count: 7, scale: "log" })).toEqual([1000, 100, 10, 1, 0.1, 0.01, 0.001]);
  expect(expandRange({ from: 0, to: 1, count: 4 })[1]).toBe(1 / 3);
});
