import { readFileSync } from "node:fs";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import { replayTape } from "../../shared/market/driver.ts";
import { openTape } from "../../worker/datasets/tapes.ts";
import { plantedDay } from "../studies/planted.ts";
import { hasReference, needsReference, referenceBlob } from "../support/reference.ts";
import { localService, storeInParts } from "./local.ts";

const day = plantedDay({ seed: 1, episodes: 200 });
const [messages, orderbook] = [await day.messages.bytes(), await day.orderbook.bytes()];
const SMALL = { partBytes: 20_000 };
const partOf = ({ url }) => Number(/parts\/(\d+)/.exec(url)?.[1]);
const quotes = (...times) => new Blob([`time,bid,ask\n${times.map((time) => `${time},10,10.01\n`).join("")}`]);

/** Follows which blobs exist. */
function watchBlobs({ blobs }) {
  const keys = new Set();
  const { put, clear } = blobs;
  blobs.put = (key, bytes) => keys.add(key) && put(key, bytes);
  blobs.clear = (prefix) => {
    for (const key of keys) if (key.startsWith(prefix)) keys.delete(key);
    return clear(prefix);
  };
  return keys;
}

describe("uploading in parts", async () => {
  const { episodes } = await localService().ebb.ted(day);

  test.each([
    ["plain files", day, {}],
    ["gzip, sent gzipped", { messages: gzipSync(messages), orderbook: gzipSync(orderbook) }, { compress: true }],
    ["LOBSTER's zip", { messages: zipSync({ "X_message_5.csv": messages, "X_orderbook_5.csv": orderbook }) }, {}],
    ["Zstandard", { messages: zstdCompressSync(messages), orderbook: zstdCompressSync(orderbook) }, {}],
  ])("%s give the episodes of the whole files", async (_, files, options) => {
    const { ebb } = localService();
    const seen = [];
    const stored = await ebb.uploadDataset(files, { ...SMALL, ...options, onProgress: (each) => seen.push(each) });
    expect(stored).toMatchObject({ status: "ready", format: "lobster", rows: 1612, levels: 5, tick: 0.01 });
    expect(stored.parts.length).toBeGreaterThan(5);
    expect(seen.map(({ parts }) => parts)).toEqual(stored.parts.map((_, at) => at + 1));
    expect(seen.findIndex(({ progress }) => progress === 1)).toBe(seen.length - 1);
    expect((await ebb.ted({ dataset: stored.id })).episodes).toEqual(episodes);
  });

  test("an upload that broke off is no day, and the same call resumes it", async () => {
    let [sent, breakAt] = [[], 3];
    const { ebb } = localService({}, (request, send) => {
      if (partOf(request) === breakAt) throw new TypeError("fetch failed");
      if (request.method === "PUT") sent.push(partOf(request));
      return send(request);
    });
    const input = { ...day, collection: "c", asset: "A", date: "2024-05-17" };
    await expect(ebb.uploadDataset(input, SMALL)).rejects.toThrow("could not be reached");
    const [{ id, status }] = (await ebb.listDatasets()).datasets;
    expect(status).toBe("uploading");
    await expect(ebb.ted({ dataset: id })).rejects.toMatchObject({ status: 409 });
    await expect(ebb.obligations({ collection: "c" })).rejects.toMatchObject({ status: 404 });
    await expect(ebb.completeDataset({ id, parts: 7 })).rejects.toThrow("has 3 parts, not 7");

    [sent, breakAt] = [[], -1];
    expect((await ebb.uploadDataset(input, SMALL)).id).toBe(id);
    expect(sent[0]).toBe(3);
    expect((await ebb.ted({ dataset: id })).episodes).toEqual(episodes);
    sent = [];
    expect([(await ebb.uploadDataset(input, SMALL)).id, sent]).toEqual([id, []]);
  });

  test("a file corrected in its middle is never taken for the stored one", async () => {
    const { ebb } = localService();
    const [first, second] = [
      [1, 2, 3, 6],
      [1, 2, 4, 7],
    ].map((times) => ({ quotes: quotes(...Array(99).fill(0), ...times) }));
    const stop = new AbortController();
    const onProgress = ({ parts }) => parts === 3 && stop.abort();
    await expect(ebb.uploadDataset(first, { partBytes: 1, signal: stop.signal, onProgress })).rejects.toThrow(
      "aborted",
    );
    const resumed = await ebb.uploadDataset(second, { partBytes: 1 });
    expect(resumed.last).toBe("00:00:07");
    const other = await ebb.uploadDataset(first, { partBytes: 1 });
    expect([other.last, other.id === resumed.id]).toEqual(["00:00:06", false]);
    expect(other.parts[2].checksum).not.toBe(resumed.parts[2].checksum);
  });

  test("parts are listed from any number on", async () => {
    const { ebb } = localService();
    const { id } = await ebb.createDataset({});
    const put = (k, partsFrom) =>
      ebb.putDatasetPart({ id, part: `${k}`, quotes: quotes(k + 1), checksum: `${k}`, partsFrom });
    const listed = async (k, from) => (await put(k, from)).parts.map(({ checksum }) => Number(checksum));
    for (let k = 0; k < 65; k++) expect(await listed(k, k)).toEqual([k]);
    expect([await listed(65, 63), await listed(66, 200)]).toEqual([[63, 64, 65], []]);
  });

  test("a day in parts ends as one call's does", async () => {
    const { ebb } = localService();
    const levels = Array.from({ length: 12 }, (_, k) => [`${k + 2},ask,11,0,false`, `${k + 2},ask,11,${k + 1},false`]);
    const book = ["time,side,price,size,is_snapshot", "1,bid,10,1,true", "1,ask,11,1,true", "1,ask,12,1,true"];
    for (const rows of [
      [...book, ...levels.flat(), "20,ask,11,0,false"],
      ["time,bid,ask", "1,10.02,10.08", "2,10.02,10.14", "3,10.02,10.08"],
    ]) {
      const file = { quotes: new Blob([rows.join("\n")]) };
      const { id } = await storeInParts(ebb, file, 1);
      const [{ feed, summary }, cut] = [await ebb.ted(file), await ebb.ted({ dataset: id })];
      expect([cut.feed, cut.summary]).toEqual([feed, summary]);
    }
    const late = { quotes: quotes(1, 2), trades: new Blob(["time,price,size\n900,10,1\n"]) };
    await expect(ebb.uploadDataset(late)).rejects.toThrow("No trade lies within");
  });

  test("a first part of heartbeats alone does not end the upload", async () => {
    const { ebb } = localService();
    const rows = [1, 2, 3].map((time) => `{"time":${time},"bid":10,"ask":11}\n`);
    const file = new Blob(['{"type":"heartbeat","sequence":9}\n'.repeat(120), ...rows]);
    expect((await ebb.uploadDataset({ quotes: file }, { partBytes: 100 })).rows).toBe(3);
    expect((await ebb.listDatasets()).storage.count).toBe(1);
  });

  test("a part whose answer was lost is stored once", async () => {
    let lost = false;
    const { ebb, services } = localService({}, async (request, send) => {
      const response = await send(request);
      if (partOf(request) !== 1 || lost) return response;
      lost = true;
      throw new TypeError("fetch failed");
    });
    const keys = watchBlobs(services);
    const { id, parts } = await ebb.uploadDataset(day, { ...SMALL, retries: 1 });
    expect((await ebb.ted({ dataset: id })).episodes).toEqual(episodes);
    // A bundle, its book and its trades for each part, and the manifest.
    expect(keys.size).toBe(3 * parts.length + 1);
    await ebb.deleteDataset({ id });
    expect([keys.size, (await ebb.listDatasets()).storage.bytes]).toEqual([0, 0]);
  });

  test("a fault is placed by its line in the whole file, and leaves nothing stored", async () => {
    const { ebb } = localService();
    const rows = `2,10,11,${"x".repeat(1000)}\n`.repeat(5000);
    const file = new Blob(["Quotes\n\ntime,bid,ask,note\n1,10,11,\n\n", rows, "4,ten,11,\n5,10,11,\n"]);
    await expect(ebb.uploadDataset({ quotes: file }, { partBytes: 2e6 })).rejects.toMatchObject({
      problem: { file: "quotes", line: 5006 },
    });
    const short = { ...day, orderbook: orderbook.subarray(0, orderbook.lastIndexOf(10, -2) + 1) };
    await expect(ebb.uploadDataset(short, SMALL)).rejects.toMatchObject({ status: 422 });
    expect((await ebb.listDatasets()).storage).toMatchObject({ count: 0, bytes: 0 });
  });

  test("parts must come in order and in time, and a finished day cannot change", async () => {
    const { ebb } = localService();
    const { id } = await ebb.createDataset({});
    const put = (part, ...times) => ebb.putDatasetPart({ id, part: String(part), quotes: quotes(...times) });
    await expect(put(1, 1, 2)).rejects.toThrow("part 0 is next");
    await put(0, 1, 2);
    await expect(put(1, 1, 3)).rejects.toThrow("goes back");
    await expect(put("one", 3)).rejects.toMatchObject({ status: 400 });
    await put(1, 3, 4);
    expect((await put(0, 1, 2, 3)).parts).toMatchObject([{ rows: 3 }]);
    await ebb.completeDataset({ id, parts: 1 });
    await expect(put(1, 5)).rejects.toThrow("cannot change");
  });

  test("a part that could not be written is not part of the day", async () => {
    const { ebb, services } = localService();
    const { id } = await ebb.createDataset({});
    const catalogue = services.catalogue("local");
    await catalogue.claim(id, 0, { folder: `datasets/${id}/0-lost/`, bundles: [], bytes: 100 });
    await expect(ebb.completeDataset({ id, parts: 1 })).rejects.toThrow("has 0 parts");
    const { bytes, parts } = await ebb.putDatasetPart({ id, part: "0", quotes: quotes(1, 2) });
    expect(bytes).toBe(parts[0].bytes);
    await expect(catalogue.confirm(id, `datasets/${id}/0-lost/`)).rejects.toThrow("Another call changed");
  });
});

describe("the catalogue", () => {
  test("the cap refuses what would pass it, even at once, and deleting makes room", async () => {
    const { bytes } = await localService().ebb.createDataset(day);
    const { ebb } = localService({ datasets: { storedBytes: 2.5 * bytes } });
    const tries = await Promise.allSettled([1, 2, 3, 4].map(() => ebb.createDataset(day)));
    expect(tries.map(({ reason }) => reason?.code).sort()).toEqual([
      "quota-exceeded",
      "quota-exceeded",
      undefined,
      undefined,
    ]);
    const { datasets, storage } = await ebb.listDatasets();
    expect(storage).toEqual({ count: 2, bytes: 2 * bytes, capBytes: 2.5 * bytes });
    await ebb.deleteDataset({ id: datasets[0].id });
    expect((await ebb.createDataset(day)).status).toBe("ready");
  });

  test("an upload is deleted a week after its last part, and a finished day stays", async ({ onTestFinished }) => {
    vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    const { ebb, services } = localService();
    const blobs = watchBlobs(services);
    const idsAfter = async (days) => {
      await vi.advanceTimersByTimeAsync(days * 86_400_000);
      return (await Array.fromAsync(ebb.allDatasets({ limit: 1 }))).map(({ id }) => id).sort();
    };
    const finished = await ebb.createDataset({ quotes: quotes(1, 2) });
    const [empty, slow] = [await ebb.createDataset({}), await ebb.createDataset({})];
    expect(await idsAfter(6)).toEqual([finished.id, empty.id, slow.id].sort());
    await ebb.putDatasetPart({ id: slow.id, part: "0", quotes: quotes(1, 2) });
    expect(await idsAfter(6)).toEqual([finished.id, slow.id].sort());
    expect(await idsAfter(2)).toEqual([finished.id]);
    expect((await ebb.listDatasets()).storage).toMatchObject({ count: 1, bytes: finished.bytes });
    expect([...blobs].every((key) => key.includes(finished.id))).toBe(true);
  });

  test("a list is filtered and paged", async () => {
    const { ebb } = localService();
    for (const [asset, date] of [
      ["A", "2024-01-02"],
      ["B", "2024-01-02"],
      ["A", "2024-01-03"],
      ["A", "2024-01-04"],
      ["A", "2024-01-05"],
    ]) {
      await ebb.createDataset({ quotes: quotes(1, 2), asset, date, collection: "c" });
    }
    const filter = { collection: "c", assets: ["A"], to: "2024-01-04", limit: 2 };
    const first = await ebb.listDatasets(filter);
    const second = await ebb.listDatasets({ ...filter, cursor: first.nextCursor });
    expect([...first.datasets, ...second.datasets].map(({ date }) => date).sort()).toEqual([
      "2024-01-02",
      "2024-01-03",
      "2024-01-04",
    ]);
    expect([first.datasets.length, second.nextCursor]).toEqual([2, undefined]);
  });

  test("a file that cannot be read leaves nothing, and a stored day takes no files or ways to read them", async () => {
    const { ebb } = localService();
    await expect(ebb.createDataset({ quotes: new Blob(["a,b\n1,2\n"]) })).rejects.toMatchObject({ status: 422 });
    expect((await ebb.listDatasets()).storage.count).toBe(0);
    const { id: dataset } = await ebb.createDataset(day);
    await expect(ebb.ted({ dataset, tick: 0.05 })).rejects.toMatchObject({ problem: { field: "tick" } });
    await expect(ebb.ted({ dataset, ...day })).rejects.toMatchObject({ problem: { file: "messages" } });
  });

  test("a data set of version 1 still opens", async () => {
    const blobs = {
      get: async (key) => new Uint8Array(readFileSync(`test/fixtures/datasets/v1-${key.split("/").at(-1)}.bin`)),
    };
    const spreads = [];
    await replayTape(await openTape(blobs, "manifest"), {
      settled: ({ time, spread }) => spreads.push([time / 1e9, spread]),
    });
    expect(spreads).toEqual([
      [0, 1],
      [10, 5],
      [12, 1],
    ]);
  });
});

describe.skipIf(!hasReference)(needsReference("real files in parts"), () => {
  test.each([
    ["an opening snapshot longer than a part", { orders: "mbo/ESH4_2023-12-25_mbo" }, {}],
    [
      "parts with no row of the chosen day",
      { quotes: "quotes/taq_XXX_2018-01-02_03_quotes" },
      { venue: "N", date: "2018-01-03" },
    ],
    ["ten levels with Windows line ends", { quotes: "mbo/ARL_2025-07-17_mbp10" }, {}],
  ])("%s", async (_, paths, options) => {
    const { ebb } = localService();
    const input = {
      ...options,
      ...Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, referenceBlob(`data/${path}.csv.gz`)])),
    };
    const { id } = await ebb.uploadDataset(input, { partBytes: 400_000 });
    expect((await ebb.ted({ dataset: id })).episodes).toEqual((await ebb.ted(input)).episodes);
  });
});
