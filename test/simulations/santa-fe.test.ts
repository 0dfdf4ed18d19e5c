import { describe, expect, test } from "vitest";
import { startPath } from "../../shared/crisis/models.ts";
import { openStream } from "../../shared/numerics/random.ts";
import { crisisStatistics } from "../../shared/paths/statistics.ts";
import { DirectBook } from "../../shared/santa-fe/direct.ts";
import { Feedback } from "../../shared/santa-fe/feedback.ts";
import { HiddenQueues } from "../../shared/santa-fe/hidden-queues.ts";
import { NumberRows } from "../../shared/santa-fe/number-rows.ts";
import fromC from "../fixtures/santa-fe.json" with { type: "json" };
import { expectCrisis, expectSameMean, expectWithinError, figure7, run, summary } from "./support.ts";

function directBooks(model, horizon, replicas) {
  return Array.from({ length: replicas }, (_, replica) => {
    const book = new DirectBook(model, openStream(99, replica));
    while (book.step(horizon));
    return book;
  });
}

function directCrisis(model, horizon, replicas) {
  const times = directBooks(model, horizon, replicas).map((book) =>
    book.inCrisis ? Math.max(book.time, 0) : Infinity,
  );
  return crisisStatistics(Float64Array.from(times), horizon);
}

describe("against the C program", () => {
  test.each(fromC)(
    "the best quotes give its statistics at $model.ticks ticks",
    ({ model, horizon, replicas, ...expected }) => {
      expectCrisis(run(model, horizon, replicas / 2).crisis, expected, replicas);
    },
  );

  test("so does the direct simulator", () => {
    const [{ model, horizon, replicas, ...expected }] = fromC;
    expectCrisis(directCrisis(model, horizon, 400), expected, replicas);
  });
});

test.each([
  ["deep queues", { ticks: 8, lambda: 1000, mu: 2500, alphaK: 5, beta: 2, burnIn: 0 }, 1.2, 200],
  ["violent feedback", { ticks: 60, alphaK: 20, beta: 5, burnIn: 1 }, 0.3, 1500],
  ["a short memory", { ticks: 30, alphaK: 0.3, beta: 300, burnIn: 1 }, 3, 800],
  ["a book that can empty in the burn-in", { ticks: 7, lambda: 2, mu: 2, alphaK: 0.3, burnIn: 3 }, 5, 6000],
  [
    "a schedule",
    {
      ticks: 30,
      alphaK: 0,
      burnIn: 1,
      schedule: [
        { time: 1, alphaK: 8 },
        { time: 2, alphaK: 0.1 },
      ],
    },
    4,
    1200,
  ],
])("the best quotes and the direct simulator agree for %s", (_, changes, horizon, replicas) => {
  const model = { ...figure7, ...changes };
  const direct = directCrisis(model, horizon, replicas);
  expect(direct.probability).toBeGreaterThan(0.15);
  expect(direct.probability).toBeLessThan(0.95);
  expectCrisis(run(model, horizon, 3 * replicas).crisis, direct, replicas);
});

test.each([
  [0.5, 3, 0.05],
  [0.5, 3, 40],
  [0.5, 1e5, 0.01],
  [200, 5000, 2],
  [1e-6, 10, 0.3],
])("at β = %d and ν − ν₀ = %d, hidden queues age by m′ = λ − νm over a time %d", (beta, excess, span) => {
  const sides = [0, 1].map(() => new HiddenQueues([0, 1, 0]));
  const feedback = new Feedback({ ...figure7, beta }, sides, { time: 0, trend: 1, alphaK: excess, ceiling: 0 });
  feedback.settle(span);
  const [, survival, fresh] = sides[0].save();

  const hazard = (t) => t - (excess * Math.expm1(-2 * beta * t)) / (2 * beta);
  const steps = 400_000;
  let simpson = 0;
  for (let i = 0; i <= steps; i++) {
    simpson += (i % steps === 0 ? 1 : 2 + 2 * (i % 2)) * Math.exp(hazard((span * i) / steps) - hazard(span));
  }
  expect(fresh / ((figure7.lambda * simpson * span) / (3 * steps))).toBeCloseTo(1, 8);
  expect(survival).toBeCloseTo(Math.exp(-hazard(span)), 9);
  expect(feedback.trend).toBeCloseTo(Math.exp(-beta * span), 9);
});

describe("a snapshot", () => {
  test("shows Poisson(λ/ν₀) queues far from the quotes when there is no feedback", () => {
    const { snapshots } = run({ ...figure7, ticks: 4000, alphaK: 0 }, 5, 1, { snapshots: [5] });
    const far = snapshots.toJSON().filter(({ price }) => Math.abs(price) > 50);
    const { mean, variance, error } = summary(far.map(({ orders }) => orders));
    expectWithinError(mean, 10, error);
    expectWithinError(variance, 10, 10 * Math.sqrt(2.1 / far.length));
  });

  test("holds as many orders, near the quotes and in all, as the direct book under feedback", () => {
    const model = { ...figure7, ticks: 40, alphaK: 0.5, burnIn: 1 };
    const direct = directBooks(model, 2, 1000).filter((book) => !book.inCrisis);
    const revealed = Array.from({ length: 3000 }, (_, replica) => {
      const path = startPath({ model, horizon: 2, seed: 1, replica });
      path.advance(Infinity);
      return path.ending === "crisis"
        ? []
        : [path.depth(2, openStream(2, replica)).filter(({ side }) => side === "ask")];
    }).flat();
    expectSameMean(
      revealed.map((asks) => asks[1]?.orders ?? 0),
      direct.map((book) => (book.volumes[book.ask + 1] ?? 0) / 100),
    );
    expectSameMean(
      revealed.map((asks) => asks.reduce((sum, { orders }) => sum + orders, 0)),
      direct.map((book) => book.volumes.slice(book.ask).reduce((sum, size) => sum + size) / 100),
    );
  });
});

test("with Fig. 5's parameters, a few paths fit the bend before the power law, and say so", () => {
  const figure5 = { ...figure7, ticks: 1000, nu0: 0.5, alphaK: 0.2, beta: 1 };
  const { tailExponent, notes } = run(figure5, 2000, 20, { include: ["spreadDistribution"] });
  expect(tailExponent.low).toBeGreaterThan(0.74);
  expect(notes.map(({ code }) => code)).toContain("tail-not-reached");
});

test("a day's numbers are spelled as JavaScript spells them, at every length", () => {
  const integers = Array.from({ length: 11 }, (_, power) => [10 ** power, 1 - 10 ** power, 10 ** power + 7]).flat();
  const seconds = [34_200, 34_200.000_000_05, 57_599.999_999_999_9];
  const rows = new NumberRows(integers.length + seconds.length);
  for (const value of integers) rows.integer(value);
  for (const value of seconds) rows.seconds(value);
  rows.endRow();
  expect(rows.take().toString()).toBe(`${[...integers, ...seconds.map((value) => value.toFixed(9))]}\n`);
});
