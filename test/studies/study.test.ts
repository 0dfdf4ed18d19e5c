import { describe, expect, test } from "vitest";
import { Table } from "../../shared/table/table.ts";
import { EvenSample } from "../../shared/ted/study/sample.ts";
import { localService } from "../datasets/local.ts";
import { databentoDay, quotesDay } from "../market/generate.ts";
import { hasReference, needsReference, referenceBlob } from "../support/reference.ts";
import { dateOfDay, effects, plantedDay } from "./planted.ts";
import { study } from "./run.ts";

const rowsOf = async (ebb, input) => (await Array.fromAsync(ebb.jobResultPages(input))).flatMap(({ rows }) => rows);
const NINE = "prevTEDavg + spreads + prevexceed + mobuy + mosell + ask + bid + lask + lbid";

describe("a study of planted days", async () => {
  const { ebb } = localService();
  const [INTERCEPTS, DAYS] = [{ A: 1, B: 3 }, 10];
  for (const [asset, intercept] of Object.entries(INTERCEPTS)) {
    for (let day = 0; day < DAYS; day++) {
      const files = plantedDay({ seed: 100 * intercept + day, episodes: 400, intercept });
      await ebb.createDataset({ ...files, collection: "planted", asset, date: dateOfDay(day) });
    }
  }
  const results = await study(ebb, { collection: "planted" });
  const { id } = results;

  test("it recovers the effects, and finds the other covariates significant about 5% of the time", () => {
    for (const [term, effect] of Object.entries(effects)) {
      const { mean, days } = results.coefficients.find((row) => row.model === "lognormal" && row.term === term);
      expect([days, Math.abs(mean - effect) < 0.08]).toEqual([20, true]);
    }
    const byTerm = Object.groupBy(results.significance, ({ term }) => term);
    expect(byTerm.spreads).toMatchObject([{ asset: null, quantile: 0.5, significant: 1, positive: 1 }]);
    expect(byTerm.mobuy).toMatchObject([{ significant: 1, positive: 0, significantPositive: 0 }]);
    const others = results.significance.filter(({ term }) => !(term in effects));
    expect(others.reduce((sum, { significant }) => sum + significant, 0) / others.length).toBeCloseTo(0.05, 1);
  });

  test("the best subset of two is the two strong effects", () => {
    const chosen = results.inclusion.filter(({ size, included }) => size === 2 && included > 0.9);
    expect(chosen.map(({ term }) => term)).toEqual(["spreads", "mobuy"]);
    for (const [size, rows] of Map.groupBy(results.inclusion, (row) => row.size)) {
      expect(rows.reduce((sum, { included }) => sum + included, 0)).toBeCloseTo(size, 9);
    }
  });

  test("the generalized gamma has the lowest deviance, and the planted lognormal mostly the lowest AIC", () => {
    const of = (family) => results.families.find((row) => row.asset === null && row.family === family);
    expect(of("generalized-gamma")).toMatchObject({ days: 20, converged: 1, lowestDeviance: 1 });
    expect(of("lognormal").lowestAic).toBeGreaterThan(0.6);
  });

  test("the summaries are those of the daily rows", async () => {
    const daily = (await rowsOf(ebb, { id, view: "coefficients", limit: 700 })).filter(
      (row) => row.model === "log-linear" && row.term === "askVolume",
    );
    const share = (holds) => daily.filter(holds).length / 20;
    expect(results.significance.find(({ term }) => term === "askVolume")).toMatchObject({
      significant: share(({ pValue }) => pValue < 0.05),
      positive: share(({ estimate }) => estimate > 0),
    });
    const r2 = results.rows
      .filter(({ asset }) => asset === "B")
      .map(({ adjustedR2 }) => adjustedR2)
      .sort((a, b) => a - b);
    const spread = results.adjustedR2.find(({ asset, model }) => asset === "B" && model === "log-linear");
    expect(spread).toMatchObject({ days: 10, min: r2[0], max: r2[9], median: expect.closeTo((r2[4] + r2[5]) / 2, 12) });

    const subsets = (await rowsOf(ebb, { id, view: "subsets" })).filter(
      ({ asset, size }) => asset === "A" && size === 4,
    );
    const byAsset = await rowsOf(ebb, { id, view: "inclusion-by-asset", limit: 300 });
    const holding = (field) => subsets.filter((row) => row[field].split(" + ").includes("prevTEDavg")).length / 10;
    expect(byAsset.find(({ asset, size, term }) => asset === "A" && size === 4 && term === "prevTEDavg")).toMatchObject(
      {
        included: holding("terms"),
        significant: holding("significantTerms"),
      },
    );
  });

  test("each asset has its own level", async () => {
    const rows = await rowsOf(ebb, { id, view: "coefficients-by-asset" });
    const [a, b] = rows.filter(
      ({ model, parameter, term }) => model === "lognormal" && parameter === "mu" && term === "(Intercept)",
    );
    expect([a.asset, b.asset, Math.abs(b.mean - a.mean - 2) < 0.8]).toEqual(["A", "B", true]);
  });

  test("a day's episodes and fits are those of the single calls", async () => {
    const { dataset, adjustedR2, bestSubsetAdjustedR2, medianMs } = results.rows[13];
    const { episodes: data, summary, covariates } = await ebb.ted({ dataset });
    expect(await rowsOf(ebb, { id, dataset, view: "episodes", limit: 150 })).toMatchObject(data);
    expect(medianMs).toBe(summary.medianMs);
    const formula = `log(durationMs) ~ ${covariates.join(" + ")}`;
    expect(adjustedR2).toBeCloseTo((await ebb.fitLinear({ data, formula })).adjustedR2, 10);
    const subsets = await ebb.fitSubsets({ data, formula });
    expect(bestSubsetAdjustedR2).toBeCloseTo(Math.max(...subsets.rows.map((row) => row.adjustedR2)), 10);
    const { deviance } = await ebb.fitGamlss({ data, family: "weibull", formula: `durationMs ~ ${NINE}` });
    expect(
      (await rowsOf(ebb, { id, dataset, view: "fits" })).find(({ model }) => model === "weibull").deviance,
    ).toBeCloseTo(deviance, 5);
  });

  test("a slip in the options is refused before the job starts", async () => {
    const collection = "planted";
    await expect(ebb.startStudy({})).rejects.toMatchObject({ problem: { field: "datasets" } });
    await expect(ebb.startStudy({ collection, formula: "durationMs ~ spredz" })).rejects.toThrow("spredz");
    await expect(ebb.startStudy({ collection, sigma: "~ (" })).rejects.toMatchObject({ problem: { field: "sigma" } });
    await expect(ebb.startStudy({ collection, lags: 0, covariates: ["lask"] })).rejects.toThrow("lask");
    const [{ dataset }] = results.rows;
    await expect(ebb.startStudy({ datasets: [dataset, dataset] })).rejects.toThrow("named twice");
    expect((await ebb.estimateStudy({ collection, assets: ["B"], from: dateOfDay(7) })).tasks).toBe(3);
  });
});

test("a day cut into parts and slices gives the results of one piece", async () => {
  const files = plantedDay({ seed: 5, episodes: 5000, churn: 2 });
  const options = { threshold: [1, 3], sigma: "~ spreads", families: ["lognormal"], fittedEpisodes: 1000 };
  const run = async (sliceSeconds, partBytes) => {
    const { ebb } = localService({ jobs: { sliceSeconds } });
    const day = await ebb.uploadDataset(files, { partBytes });
    const { id, rows, coefficients, notes } = await study(ebb, { datasets: [day.id], ...options });
    const csv = await ebb.jobResults({ id, view: "episodes" }, { format: "csv" });
    return { rows: rows.map(({ dataset, ...row }) => row), coefficients, notes, csv: csv.replaceAll(day.id, "") };
  };
  const whole = await run(100, 1e9);
  expect(await run(1e-6, 300_000)).toEqual(whole);
  expect(whole.rows).toMatchObject([{ threshold: 1, episodes: 5000 }, { threshold: 3 }]);
  expect(whole.csv.trim().split("\n")).toHaveLength(1 + 5000 + whole.rows[1].episodes);
  expect(whole.rows.every(({ sampled }) => sampled > 850 && sampled <= 1000)).toBe(true);
  expect(whole.notes.join()).toMatch("even sample");
});

test("indact counts the index's days of the same date, in whatever slices", async () => {
  const { ebb } = localService({ jobs: { sliceSeconds: 1e-6 } });
  const [first, second] = [1, 2].map((seed) => ({ seed, messages: 5000, seconds: 600, resting: 20 }));
  const [quotes, ...index] = [quotesDay(first), databentoDay(first), databentoDay(second)].map(
    (text) => new Blob([text]),
  );
  const { id: dataset } = await ebb.createDataset({ quotes });
  for (const [asset, orders] of index.entries())
    await ebb.createDataset({ orders, collection: "index", asset: `A${asset}` });
  const options = { datasets: [dataset], index: { collection: "index" }, quantile: [0.5, 0.9], families: [] };
  const { id, significance } = await study(ebb, options);
  const { episodes } = await ebb.ted({ quotes, index, quantile: [0.5, 0.9] });
  expect(Math.max(...episodes.map(({ indact }) => indact))).toBeGreaterThan(20);
  expect(await rowsOf(ebb, { id, view: "episodes" })).toMatchObject(episodes.map(({ threshold, ...row }) => row));
  expect(significance.map(({ term }) => term)).toContain("indact");

  await expect(ebb.startStudy({ ...options, index: [dataset] })).rejects.toThrow("no messages");
  const other = await ebb.createDataset({ ...plantedDay({ seed: 1, episodes: 5 }), date: "2024-05-16" });
  await expect(ebb.startStudy({ ...options, datasets: [dataset, other.id] })).rejects.toThrow(
    "no data set for 2024-05-16",
  );
});

test("a day with more episodes than are fitted needs no more than 32 MB reserved", async () => {
  const { ebb } = localService({ requests: { memoryBytes: 32e6 } });
  const files = plantedDay({ seed: 1, episodes: 45_000, churn: 0, levels: 2, intercept: -1 });
  const { id } = await ebb.uploadDataset(files, { partBytes: 2e6 });
  const { rows, failures } = await study(ebb, { datasets: [id] });
  expect(failures).toEqual([]);
  expect(rows).toMatchObject([{ episodes: 45_000, bestFamily: "generalized-gamma" }]);
});

test("a bad day is reported, and the rest go on", async () => {
  const { ebb } = localService();
  const store = (asset, files) => ebb.createDataset({ ...files, collection: "mixed", asset, date: "2024-05-17" });
  await store("good", plantedDay({ seed: 1, episodes: 200 }));
  await store("quiet", plantedDay({ seed: 1, episodes: 3 }));
  await store("crossed", { quotes: new Blob(["time,bid,ask\n1,11,10\n2,12,10\n"]) });
  await ebb.createDataset({ collection: "mixed" });
  const { status, rows, failures, significance, notes } = await study(ebb, { collection: "mixed" });
  expect(status).toBe("succeeded");
  expect(rows).toMatchObject([{ asset: "good" }, { asset: "quiet", episodes: 3, adjustedR2: null, bestFamily: null }]);
  expect(failures).toMatchObject([
    { asset: "crossed", stage: "episodes", detail: expect.stringContaining("crossed") },
    { asset: "quiet", stage: "log-linear" },
    { asset: "quiet", stage: "families" },
  ]);
  expect(significance[0].days).toBe(1);
  expect(notes[0]).toMatch("not finished: 1");
});

test.skipIf(!hasReference)(needsReference("AMZN's best subsets are those that R's leaps finds"), async () => {
  const { ebb } = localService();
  const [messages, orderbook] = ["message", "orderbook"].map((name) =>
    referenceBlob(`data/lobster/AMZN_2012-06-21_day_${name}_1.csv.gz`),
  );
  const { id } = await ebb.uploadDataset({ messages, orderbook });
  expect((await study(ebb, { datasets: [id], quantile: [0.5, 0.95] })).rows).toMatchObject([
    { threshold: 12, episodes: 2655, bestSubsetSize: 13, bestSubsetAdjustedR2: expect.closeTo(0.1548, 4) },
    { threshold: 21, episodes: 550, bestSubsetSize: 5, bestSubsetAdjustedR2: expect.closeTo(0.124, 4) },
  ]);
});

test("an even sample keeps its order, covers the day and follows no rhythm", () => {
  const sample = new EvenSample(["row"], 1000);
  for (let first = 0; first < 20_000; first += 500)
    sample.add(Table.of({ row: Array.from({ length: 500 }, (_, at) => first + at) }));
  const rows = [...sample.table.columns.get("row").values];
  expect(rows).toEqual(rows.toSorted((a, b) => a - b));
  expect(rows.length).toBeGreaterThan(880);
  for (const part of [(row) => row % 2 === 0, (row) => row % 20 < 10, (row) => row < 10_000]) {
    expect(Math.abs(rows.filter(part).length / rows.length - 0.5)).toBeLessThan(0.02);
  }
});
