/** Data sets, studies and obligations against the real bundle, with two tenants. */
import { expect, test } from "vitest";
import { createClient } from "../../sdk/index.ts";
import { StudyResults } from "../../worker/jobs/kinds/study/results.ts";
import { Dataset } from "../../worker/routes/datasets/schemas.ts";
import { Obligations } from "../../worker/routes/obligations/answer.ts";
import { hours, market, sponsorIn } from "../obligations/books.ts";
import { served } from "../support/served.ts";
import { dateOfDay, plantedDay } from "./planted.ts";

const keys = { ours: "a".repeat(40), theirs: "b".repeat(40) };
const worker = await served({ vars: { EBB_KEYS: `ours:${keys.ours},theirs:${keys.theirs}` } });
const [ebb, stranger] = Object.values(keys).map((apiKey) => createClient({ baseUrl: worker.url, apiKey, retries: 0 }));

const days = [];
for (const day of [0, 1, 2]) {
  const input = { ...plantedDay({ seed: day, episodes: 300 }), collection: "week", asset: "A", date: dateOfDay(day) };
  days.push(await ebb.uploadDataset(input, { partBytes: 100_000, compress: true }));
}

test("a day goes to R2 in parts, and can be inspected", async () => {
  const found = Dataset.parse(await ebb.getDataset({ id: days[0].id }));
  expect(found).toMatchObject({ status: "ready", rows: 2412, date: "2012-01-02", options: { tick: 0.01 } });
  expect(found.parts.length).toBeGreaterThan(1);
  expect((await ebb.listDatasets({ collection: "week" }, { format: "csv" })).trim().split("\n")).toHaveLength(4);
});

test("another tenant can neither see, read, change nor delete it", async () => {
  const { id } = days[0];
  expect((await stranger.listDatasets()).datasets).toEqual([]);
  const calls = [
    () => stranger.getDataset({ id }),
    () => stranger.ted({ dataset: id }),
    () => stranger.obligations({ dataset: id }),
    () => stranger.startStudy({ datasets: [id] }),
    () => stranger.startStudy({ collection: "week" }),
    () => stranger.putDatasetPart({ id, part: "0", quotes: sponsorIn([0, 1]) }),
    () => stranger.completeDataset({ id, parts: 1 }),
    () => stranger.deleteDataset({ id }),
  ];
  for (const call of calls) await expect(call()).rejects.toMatchObject({ status: 404 });
});

test("a study runs in Durable Objects, and its episodes go when it does", async () => {
  const { id } = await ebb.waitForJob(await ebb.startStudy({ collection: "week", quantile: [0.5, 0.95] }));
  const results = StudyResults.parse(await ebb.jobResults({ id }));
  expect(results.rows.map(({ episodes }) => episodes)).toEqual([300, 300, 300, 300, 300, 300]);
  expect(await ebb.jobResults({ id }, { format: "csv", table: "families" })).toMatch(/^asset,quantile,family,days,/);
  const bucket = await worker.miniflare.getR2Bucket("BLOBS");
  const jobBlobs = async () => (await bucket.list()).objects.filter(({ key }) => key.includes(id)).length;
  expect(await jobBlobs()).toBe(6);
  await ebb.deleteJob({ id });
  await expect.poll(jobBlobs).toBe(0);
});

test("obligations are checked on stored days, with a threshold from the days before", async () => {
  const input = { dataset: days[2].id, history: { collection: "week" }, withinMs: 500 };
  const { replenishment, breaches, recommendation } = Obligations.parse(await ebb.obligations(input));
  const { episodes } = await ebb.ted({ dataset: days[2].id });
  expect(replenishment).toMatchObject({ threshold: 1, thresholdFrom: "history", droughts: 300 });
  expect(breaches.length).toBe(episodes.filter(({ durationMs }) => durationMs > 500).length);
  expect(recommendation.episodes).toBe(300);
});

test("a sponsor's stored days are matched by date, and presence is their mean", async () => {
  for (const [day, until] of [
    [0, 100],
    [1, 82],
  ]) {
    const labels = { asset: "B", date: dateOfDay(day) };
    await ebb.createDataset({ ...market(), ...labels, collection: "book" });
    await ebb.createDataset({ quotes: sponsorIn([0, until]), ...labels, collection: "own" });
  }
  const input = { ...hours, collection: "book", sponsorDays: { collection: "own" } };
  const { quoting, days: rows } = await ebb.obligations(input);
  expect(rows.map(({ presenceByClock }) => presenceByClock)).toEqual([1, 0.82]);
  expect(quoting.byClock).toMatchObject({ presence: expect.closeTo(0.91, 12), met: true });
  const lacking = { ...input, sponsorDays: { collection: "own", to: dateOfDay(0) } };
  await expect(ebb.obligations(lacking)).rejects.toThrow("no data set for 2012-01-03");
});

test("deleting a data set empties its folder", async () => {
  const { id } = await ebb.deleteDataset({ id: days[0].id });
  const bucket = await worker.miniflare.getR2Bucket("BLOBS");
  expect((await bucket.list({ prefix: `datasets/${id}` })).objects).toEqual([]);
  expect((await bucket.list({ prefix: `datasets/${days[1].id}` })).objects).not.toEqual([]);
});
