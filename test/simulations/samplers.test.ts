import { expect, test } from "vitest";
import { decay, shortDecay } from "../../shared/numerics/decay.ts";
import { openStream, resumeStream } from "../../shared/numerics/random.ts";
import { binomial, discrete, exponential, poisson } from "../../shared/numerics/samplers.ts";
import { lnGamma } from "../../shared/numerics/special.ts";
import { chiSquaredSurvival } from "../../shared/numerics/test-distributions.ts";
import { expectWithinError, summary } from "./support.ts";

/** Pearson's test of whole-number draws, with the rare values pooled. */
function expectLaw(draw, probabilityOf, count = 100_000) {
  const seen = new Map();
  for (let i = 0; i < count; i++) {
    const value = draw(i);
    seen.set(value, (seen.get(value) ?? 0) + 1);
  }
  const cells = [...seen].map(([value, n]) => [n, count * probabilityOf(value)]).filter(([, mean]) => mean > 10);
  const rest = cells.reduce(([n, mean], cell) => [n - cell[0], mean - cell[1]], [count, count]);
  const pearson = [...cells, rest].reduce((sum, [n, mean]) => sum + (n - mean) ** 2 / Math.max(mean, 1), 0);
  expect(chiSquaredSurvival(pearson, cells.length)).toBeGreaterThan(0.001);
}

test("the generator is xoshiro128++", () => {
  const random = resumeStream([1, 2, 3, 4]);
  const word = () => (Math.floor(random() * 2 ** 32) + 2 ** 31) % 2 ** 32;
  expect([word(), word(), word(), word()]).toEqual([641, 1573767, 3222811527, 3517856514]);
});

test("a stream resumes from JSON", () => {
  const random = openStream(7, 3);
  random();
  const resumed = resumeStream(JSON.parse(JSON.stringify(random.state())));
  expect([resumed(), resumed()]).toEqual([random(), random()]);
});

test.each([
  ["seeds", (i) => openStream(i)],
  ["replicas", (i) => openStream(1, i)],
])("the first draws of neighbouring %s are independent and uniform", (_, streamOf) => {
  const digit = (i) => Math.floor(10 * streamOf(i)());
  expectLaw(
    (i) => 10 * digit(2 * i) + digit(2 * i + 1),
    () => 0.01,
    20_000,
  );
});

test("the ziggurat is exponential, in its tail too", () => {
  const random = openStream(1);
  expectLaw(
    () => Math.floor(16 * exponential(random)),
    (k) => Math.exp(-k / 16) * -Math.expm1(-1 / 16),
    4e6,
  );
});

test.each([0.01, 0.7, 5, 47, 49, 1000])("Poisson draws of mean %d have the Poisson law", (mean) => {
  const random = openStream(2);
  expectLaw(
    () => poisson(random, mean),
    (k) => Math.exp(k * Math.log(mean) - mean - lnGamma(k + 1)),
  );
});

test.each([
  [3, 0.9],
  [24, 0.3],
  [25, 0.5],
  [500, 0.95],
  [49, 0.01],
  [1000, 0.6],
])("draws of %d trials at %d are binomial", (n, p) => {
  const random = openStream(3);
  const choose = (k) => lnGamma(n + 1) - lnGamma(k + 1) - lnGamma(n - k + 1);
  expectLaw(
    () => binomial(random, n, p),
    (k) => Math.exp(choose(k) + k * Math.log(p) + (n - k) * Math.log1p(-p)),
  );
});

test("a queue of a thousand million orders has the right mean and variance", () => {
  const random = openStream(4);
  const { mean, variance, error } = summary(Array.from({ length: 5000 }, () => poisson(random, 1e9)));
  expectWithinError(mean, 1e9, error);
  expectWithinError(variance, 1e9, 1e9 * Math.sqrt(2 / 5000));
});

test("a discrete law follows its weights and never draws one of zero", () => {
  const weights = [0, 3, 0, 1, 4, 0];
  const [pick, random] = [discrete(weights), openStream(5)];
  expectLaw(
    () => pick(random),
    (index) => weights[index] / 8,
  );
  expect(new Set(Array.from({ length: 1000 }, () => pick(random)))).toEqual(new Set([1, 3, 4]));
});

test("the quick exponentials agree with Math.exp", () => {
  const worst = (f, most) =>
    Math.max(
      ...Array.from({ length: 10_007 }, (_, i) => (most * i) / 10_006).map((x) => Math.abs(f(x) * Math.exp(x) - 1)),
    );
  expect(worst(decay, 20)).toBeLessThan(1e-15);
  expect(worst(shortDecay, 0.5)).toBeLessThan(2e-11);
});
