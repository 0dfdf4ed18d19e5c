/** A user's calls at a scale of 0.1, 1 or 10 times the usual size. */
import { gzipSync } from "node:zlib";
import { databentoDay, lobsterDay, quotesDay } from "../market/generate.ts";
import { knownTable } from "../scaling/tables.ts";
import { synthetic } from "./distribution-fits.bench.ts";

function remembered(make) {
  const made = {};
  return (scale) => (made[scale] ??= make(scale));
}

const gzipped = (text) => new Blob([gzipSync(text, { level: 3 })]);
const ofScale = (scale) => ({ messages: 40_000 * scale, seed: 23 });
const day = remembered((scale) => {
  const { messages, orderbook } = lobsterDay(ofScale(scale));
  return { messages: gzipped(messages), orderbook: gzipped(orderbook) };
});
const quotes = remembered((scale) => new Blob([quotesDay(ofScale(scale))]));
const rows = remembered((scale) => new Blob([synthetic(3000 * scale).csv]));

const formula = "y ~ x1 + x2 + x3 + x4 + x5 + x6 + x7 + x8 + x9";
const rates = { lambdaPlus: 0.5, lambdaMinus: 1 };
const book = { type: "santa-fe", ticks: 400, lambda: 6, nu0: 0.7, mu: 11, alphaK: 0.25, beta: 0.8 };
const gamma = {
  ...{ version: 1, type: "distribution", family: "gamma", response: "y" },
  ...{ predictors: [{ coefficients: [1] }, { coefficients: [0] }], covariance: [[0.01], [0, 0.01]] },
};
const grid = (scale) => ({
  model: { type: "linear", ...rates },
  vary: { alpha: `0.2:0.9:${80 * scale}`, barrier: [10, 14, 20, 28], horizon: [100, 200, 400, 800] },
  replicas: 200,
});

const onDay = (id, options) => [id, "40,000 messages at ten levels", (scale) => ({ ...day(scale), ...options })];
const onRows = (id, options) => [id, "3,000 rows of CSV", (scale) => ({ data: rows(scale), ...options })];

/** Each is an operation, its usual input in words, and its input at a scale. Days beside a job are stored first. */
export const workloads = [
  onDay("previewFeed"),
  onDay("ted"),
  ["ted", "40,000 Databento events", (scale) => ({ orders: gzipped(databentoDay(ofScale(scale))) })],
  ["ted", "40,000 quotes", (scale) => ({ quotes: quotes(scale) })],
  onDay("resilience"),
  onDay("risk"),
  onDay("obligations", { threshold: 2, withinMs: 2000 }),
  onDay("startStudy"),
  onDay("calibrateSpread"),
  onDay("calibrateSantaFe"),
  onDay("calibrateHawkes"),
  onDay("calibrateFlux"),
  onDay("startFlux"),
  ...["fitLinear", "fitSubsets", "fitQuantile"].map((id) => onRows(id, { formula: "log(y) ~ ." })),
  ...["fitGlm", "fitGamlss", "fitHazard", "compareFamilies"].map((id) => onRows(id, { formula })),
  onRows("predict", { model: gamma }),
  ["simulate", "200 Santa Fe paths", (scale) => ({ model: book, horizon: 300, replicas: 200 * scale })],
  ["simulateDay", "40,000 messages", (scale) => ({ model: { ...book, alphaK: 0.05 }, horizon: 270 * scale })],
  ["estimateSweep", "1,280 cells", grid],
  ["startSweep", "1,280 cells", grid],
  ["spreadAnalytics", "100 values", (scale) => ({ ...rates, alpha: `0:0.99:${100 * scale}` })],
  ["spreadDistribution", "20 values", (scale) => ({ ...rates, alpha: `0:0.45:${20 * scale}` })],
  ["firstPassage", "N = 200", (scale) => ({ ...rates, alpha: 0.7, barrier: 200 * scale, horizon: 300 * scale })],
  ["scalingFunction", "100 values", (scale) => ({ ...rates, x: 3, y: `-2:6:${100 * scale}` })],
  ["escape", "5,000 cells", (scale) => ({ lambdaPlus: 1, epsilon: 4e-4 / scale })],
  [
    "scaling",
    "2,000 rows",
    (scale) => {
      const exponents = { gamma: 2, zeta: 3, eta: 3, alphaStar: 0.063 };
      const cells = knownTable(exponents, { noise: 0.03, count: Math.max(100 * scale, 20) });
      return { data: Object.fromEntries(Object.entries(cells).map(([name, column]) => [name, [...column]])) };
    },
  ],
];
