import * as fc from "fast-check";
import { EigenvalueDecomposition, Matrix, solve } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { DailyShape } from "../../shared/calibration/daily-shape.ts";
import { backgroundOf } from "../../shared/calibration/hawkes/background.ts";
import { calibrateHawkes } from "../../shared/calibration/hawkes/calibrate.ts";
import { decayRatesOf } from "../../shared/calibration/hawkes/exponentials.ts";
import { spectralRadius } from "../../shared/calibration/hawkes/kernels.ts";
import { ParameterLayout } from "../../shared/calibration/hawkes/layout.ts";
import { hawkesLikelihood } from "../../shared/calibration/hawkes/likelihood.ts";
import { fitBinnedKernels } from "../../shared/calibration/hawkes/nonparametric.ts";
import { Optimiser } from "../../shared/calibration/hawkes/optimiser.ts";
import { HawkesProcess } from "../../shared/calibration/hawkes/process.ts";
import { withSecants } from "../../shared/calibration/hawkes/secant.ts";
import { kolmogorovSurvival } from "../../shared/calibration/rescaling.ts";
import { completed } from "../../shared/memory.ts";
import { maximise } from "../../shared/numerics/newton.ts";
import { WorkMeter } from "../../shared/work.ts";
import {
  book,
  drive,
  emptyMemory,
  forget,
  parametersOf,
  remember,
  simulateEvents,
  simulateSpread,
  TYPES,
  weightOf,
  withoutPrice,
} from "./oracles.ts";
import { sampleOf } from "./samples.ts";
import { background, binnedTrial, covers, hawkesTrial, isCovered, limits, mean, replicate } from "./studies.ts";

const calibrate = (data, options = {}, fitWork = 1.6e8) =>
  completed(
    calibrateHawkes(
      sampleOf(data),
      { ...background, price: true, significance: 0.01, seed: 1, ...options },
      { ...limits, fitWork },
    ),
  );

describe("the likelihood of Eq. 1", () => {
  const inhibited = { ...book, zumbach: [0.2, -4, 0.1], leverage: [-0.6, 0.2, -0.3] };
  const data = simulateEvents(inhibited, 200, 2);
  const { events } = sampleOf(data);
  const [layout, x] = [new ParameterLayout(6, 2, true), parametersOf(inhibited)];

  test("equals the equation integrated directly, where its positive part bites", () => {
    const memory = emptyMemory(inhibited);
    let [expected, clipped] = [0, 0];
    data.time.forEach((time, row) => {
      const type = TYPES.indexOf(data.type[row]);
      const step = (time - data.time[row - 1]) / 600;
      for (let k = 0; row > 0 && k < 600; k++) {
        forget(inhibited, memory, step / 2);
        for (let i = 0; i < 6; i++) {
          const rate = weightOf(i, data.bidQueue[row - 1], data.askQueue[row - 1]) * drive(inhibited, i, memory);
          expected -= step * Math.max(rate, 0);
          clipped -= step * Math.min(rate, 0);
        }
        forget(inhibited, memory, step / 2);
      }
      if (row > 0) expected += Math.log(drive(inhibited, type, memory));
      remember(inhibited, memory, type, data.midChange[row]);
    });
    expect(clipped).toBeGreaterThan(0.5);
    expect(
      hawkesLikelihood(events, { layout, parameters: x, background: backgroundOf(events, {}) }, 0).value,
    ).toBeCloseTo(expected, 2);
  });

  test("has the gradient that differences give, and in the weights the Hessian too", () => {
    const layout = new ParameterLayout(6, 2, true, true);
    const x = Float64Array.from(
      { length: layout.parameters },
      (_, j) => parametersOf(inhibited)[j] ?? 0.05 * Math.sin(j),
    );
    const background = { ...backgroundOf(events, { mechanics: true }), shape: new DailyShape([0, 20], [1.4, 0.8]) };
    const at = (parameters) => hawkesLikelihood(events, { layout, parameters, background }, 2);
    const { gradient, hessian } = at(x);
    for (let j = 0; j < x.length; j++) {
      const [down, up] = [-1e-5, 1e-5].map((step) => at(x.with(j, x[j] + step)));
      expect(gradient[j]).toBeCloseTo((up.value - down.value) / 2e-5, 1.5);
      const curvature = (up.gradient[j] - down.gradient[j]) / 2e-5;
      if (j < layout.firstDecay) expect(hessian[j * (x.length + 1)] / curvature).toBeCloseTo(1, 1.5);
    }
  });

  test("gives up a trial that falls far behind its rival, and leaves any other as it is", () => {
    const at = (parameters, rival) =>
      hawkesLikelihood(events, { layout, parameters, background: backgroundOf(events, {}) }, 2, rival);
    const best = at(x);
    const rival = { progress: best.progress, lost: 20, givenUp: 40 };
    const [near, far] = [1.01, 5].map((factor) =>
      x.map((entry, j) => (j < layout.firstDecay ? factor * entry : entry)),
    );
    expect(at(near, rival)).toEqual(at(near));
    const givenUp = at(far, rival);
    expect(givenUp.hasLost).toBe(true);
    expect(givenUp.rows).toBeLessThan(best.rows / 2);
    expect(givenUp.value).toBeLessThan(best.value - 40);
    expect(at(far, { ...rival, givenUp: Infinity }).value).toBeCloseTo(at(far).value, 6);
  });

  test("a rough pass has the same value and gradient, and nearly the same curvature", () => {
    const silenced = {
      ...inhibited,
      kernels: book.kernels.with(
        0,
        book.kernels[0].map((row) => row.with(1, -0.5)),
      ),
    };
    const { events } = sampleOf(simulateEvents(silenced, 20_000, 2));
    const model = { layout, parameters: parametersOf(silenced), background: backgroundOf(events, {}) };
    const [rough, whole] = [1, 2].map((order) => hawkesLikelihood(events, model, order));
    expect([rough.isRough, whole.isRough]).toEqual([true, false]);
    expect(rough).toMatchObject({ value: whole.value, gradient: whole.gradient });
    for (let at = 0; at < x.length ** 2; at += x.length + 1)
      expect(rough.hessian[at] / whole.hessian[at]).toBeCloseTo(1, 0.7);
  });

  test("the positive part of any sum of exponentials is integrated as a fine grid does it", async () => {
    const rates = [40, 5, 0.7];
    const coefficients = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 4, maxLength: 4 });
    const property = fc.property(coefficients, (c) => {
      const parameters = Float64Array.of(c[0], ...rates.map((rate, k) => c[k + 1] / rate), ...rates.map(Math.log));
      const layout = new ParameterLayout(1, 3, false);
      const process = new HawkesProcess({ layout, parameters, background: backgroundOf(events, {}) });
      process.queues.see(1, 1, 1, 0, 1);
      process.lookAhead(0);
      process.advance(1, 0);
      process.lookAhead(2);
      let expected = 0;
      for (let s = 1e-4; s < 2; s += 2e-4)
        expected +=
          2e-4 * Math.max(0, c[0] + c[1] * Math.exp(-40 * s) + c[2] * Math.exp(-5 * s) + c[3] * Math.exp(-0.7 * s));
      expect(process.integrate()).toBeCloseTo(expected, 4);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("on a simulated book", () => {
  test("the weights and decays of Eq. 1 come back within their standard errors", () => {
    const trials = replicate(2, (seed) => hawkesTrial(book, 30_000, seed));
    const errors = trials.flatMap(({ weightErrors }) => weightErrors);
    expect(mean(errors.map(isCovered))).toBeGreaterThan(0.9);
    expect(Math.sqrt(mean(errors.map((error) => error ** 2)))).toBeCloseTo(1, 0.5);
    for (const { fit, decayErrors, pValues, outcome } of trials) {
      expect(fit).toMatchObject({ converged: true, isBetaFitted: true });
      expect(Math.max(...decayErrors.map(Math.abs))).toBeLessThan(3);
      expect(pValues[0]).toBeLessThan(1e-3);
      expect(outcome).toBe("not-rejected");
    }
  });

  test("with no price feedback the tests of the price terms seldom find any", () => {
    const trials = replicate(14, (seed) => hawkesTrial(withoutPrice(book), 4000, seed, { decays: book.decays }));
    const pValues = trials.flatMap((trial) => trial.pValues);
    expect(mean(pValues.map((p) => p < 0.05))).toBeLessThan(0.13);
    expect(mean(pValues)).toBeCloseTo(0.5, 0.6);
  });

  test("the non-parametric norms come back within their standard errors", () => {
    const errors = replicate(4, (seed) => binnedTrial(withoutPrice(book), 15_000, seed)).flat();
    expect(Math.sqrt(mean(errors.map((error) => error ** 2)))).toBeCloseTo(1, 0.4);
  });

  test("the fitted model's spread and TEDs are like the observed ones, and a wrong decay is rejected", () => {
    const data = simulateEvents(book, 20_000, 1);
    const { distributions, verdict } = calibrate(data, { decays: book.decays, beta: book.beta });
    expect(verdict.outcome).toBe("not-rejected");
    expect(distributions.model.meanSpread / distributions.observed.meanSpread).toBeCloseTo(1, 1.3);
    expect(distributions.model.medianMs / distributions.observed.medianMs).toBeCloseTo(1, 0.4);
    expect(calibrate(data, { decays: [0.05], price: false }).verdict.outcome).toBe("rejected");
  });

  test("two decays that start as near as they may be move together to the peak", () => {
    const { events } = sampleOf(simulateEvents(withoutPrice(book), 8000, 1));
    const optimiser = new Optimiser(events, new WorkMeter(Infinity));
    const start = completed(optimiser.firstFit(backgroundOf(events, {}), false, [90, 30], false));
    const fit = completed(optimiser.optimise(events, start, () => true));
    const ratios = decayRatesOf(fit).map((decay, k) => decay / book.decays[k]);
    expect(Math.max(...ratios.map((ratio) => Math.abs(Math.log(ratio))))).toBeLessThan(Math.log(2));
  });

  test("a fit that runs out of work says so", () => {
    const answer = calibrate(simulateEvents(book, 2000, 1), {}, 80_000);
    expect(answer.converged).toBe(false);
    expect(answer.verdict.outcome).not.toBe("not-rejected");
    expect(answer.notes).toContainEqual(
      expect.objectContaining({
        code: "not-converged",
        severity: "warning",
        message: expect.stringContaining("did not converge"),
      }),
    );
  });

  test("bare times give a one-dimensional fit", () => {
    const { time } = simulateSpread({ lambdaPlus: 0.5, lambdaMinus: 0, alpha: 0.6, beta: 7 }, 10_000, 1);
    const { spectralRadius, decays, types, verdict } = calibrate({ time });
    expect([covers(spectralRadius, 0.6), covers(decays[0], 7), verdict.outcome]).toEqual([true, true, "not-rejected"]);
    expect(types[0].baseline).toBeCloseTo(0.5, 1.5);
  });

  test("a time scale that only inhibits is found, such as the silence that a latency leaves after each event", () => {
    const { time } = simulateSpread({ lambdaPlus: 0.5, lambdaMinus: 0, alpha: 0.6, beta: 7 }, 10_000, 1);
    const latency = 0.002;
    const { decays } = calibrate({ time: time.map((t, row) => t + row * latency) });
    expect(decays[0].estimate * latency).toBeGreaterThan(0.3);
    expect(decays.at(-1).estimate / 7).toBeCloseTo(1, 0.4);
  });
});

test("the binned kernels solve the least-squares problem that a clock grid poses", () => {
  const simulated = simulateEvents(book, 300, 2);
  // On whole hundredths a grid of midpoints is exact, and the lags stay clear of the edges.
  const ticks = simulated.time.map((time, row) => Math.round(50 * time) * 2 + 2 * row);
  const data = { ...simulated, time: ticks.map((tick) => tick / 100) };
  const edges = [0, 11, 61];
  const shape = new DailyShape([0, (ticks[150] - ticks[0]) / 100], [1.5, 0.5]);
  const countsAt = (now, isAsk) => {
    const z = [now > ticks[150] ? 0.5 : 1.5, ...new Array(12).fill(0)];
    ticks.forEach((tick, row) => {
      const [bin, type] = [edges.findLastIndex((edge) => now - tick > edge), TYPES.indexOf(data.type[row])];
      if (bin === 0 || bin === 1) z[1 + 6 * bin + (isAsk ? 5 - type : type)]++;
    });
    return z;
  };
  const [gram, b] = [Matrix.zeros(13, 13), Matrix.zeros(13, 1)];
  for (const isAsk of [false, true]) {
    for (let row = 1; row < ticks.length; row++) {
      const queue = (isAsk ? data.askQueue : data.bidQueue)[row - 1];
      for (let now = ticks[row - 1] + 0.5; now < ticks[row]; now++) {
        const z = Matrix.columnVector(countsAt(now, isAsk));
        gram.add(z.mmul(z.transpose()).mul(queue / 100));
      }
      if (data.type[row] === (isAsk ? "C_a" : "C_b")) b.add(Matrix.columnVector(countsAt(ticks[row], isAsk)));
    }
  }
  const { events } = sampleOf(data);
  const layout = new ParameterLayout(6, 1, false);
  const { systems } = fitBinnedKernels(
    events,
    { layout, parameters: new Float64Array(layout.parameters), background: { ...backgroundOf(events, {}), shape } },
    edges.map((edge) => edge / 100),
  );
  expect([...systems[0].heights]).toEqual(
    solve(gram, b)
      .to1DArray()
      .map((height) => expect.closeTo(height, 7)),
  );
});

test("secant updates learn a curvature that the Hessian lacks, where Newton's steps alone zigzag", () => {
  const objective = ([a, b]) => ({
    value: -(a * a + 1.9 * b * b) / 2,
    gradient: Float64Array.of(-a, -1.9 * b),
    hessian: Float64Array.of(-1, 0, 0, -1),
  });
  const [plain, corrected] = [objective, withSecants(objective, 2, [0, 1])].map((each) =>
    maximise(each, Float64Array.of(1, 3)),
  );
  expect(plain.iterations).toBeGreaterThan(50);
  expect(corrected).toMatchObject({ status: "converged", iterations: 2 });
});

test("the spectral radius is the largest modulus of an eigenvalue", async () => {
  const entries = fc.array(fc.integer({ min: -99, max: 99 }), { minLength: 36, maxLength: 36 });
  const property = fc.property(entries, (matrix) => {
    const { realEigenvalues, imaginaryEigenvalues } = new EigenvalueDecomposition(Matrix.from1DArray(6, 6, matrix));
    const expected = Math.max(...realEigenvalues.map((real, k) => Math.hypot(real, imaginaryEigenvalues[k])));
    expect(spectralRadius(Float64Array.from(matrix))).toBeCloseTo(expected, 5);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("Kolmogorov's tail has its tabulated critical values", () => {
  expect(kolmogorovSurvival(0.13403, 100)).toBeCloseTo(0.05, 3);
  expect(kolmogorovSurvival(1.6276e-3, 1e6)).toBeCloseTo(0.01, 4);
});
