/** Vendors' layouts against the real bundle, in one call and stored in parts. */
import { readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { storeInParts } from "../datasets/local.ts";
import { hasReference, needsReference, referenceBlob } from "../support/reference.ts";
import { startWorker } from "../support/worker.ts";
import { corners, durations, fixture, lines } from "./support.ts";

const { ebb, stop } = await startWorker();
afterAll(stop);

const STANDARD = [500, 250, 1000, 750];
const sample = (name) => new Blob([readFileSync(`test/fixtures/layouts/${name}`)]);

/** The answer of one call, which a day stored in parts must repeat. */
async function bothWays(files, options = {}, partBytes = 0) {
  const direct = await ebb.ted({ ...files, ...options });
  const { id } = await (partBytes ? ebb.uploadDataset(files, { partBytes }) : storeInParts(ebb, files, 4));
  expect((await ebb.ted({ dataset: id, ...options })).episodes).toEqual(direct.episodes);
  return direct;
}

test.each([
  "level-updates.csv",
  "bloomberg-long.csv",
  "refinitiv-trade-rows.csv",
  "taq-nbbo.psv",
  "histdata.csv",
  "gbk-header.csv",
])("%s gives the droughts of the same quotes in a plain table", async (name) => {
  const answer = await bothWays({ quotes: sample(name) });
  expect([answer.feed.tick, answer.threshold, durations(answer)]).toEqual([0.01, 1, STANDARD]);
  expect((await ebb.resilience({ quotes: sample(name) })).summary.longestMs).toBe(1000);
});

test.each([
  ["quotes", "wrds-nbbom.csv", []],
  ["quotes", "tbbo-mixed.csv", [1000, 1000]],
  ["quotes", "bbo-sampled.csv", [1000, 1000, 1000, 1000]],
  ["orders", "bitstamp-live.csv", [300]],
])("%s from %s have the droughts %j", async (part, name, expected) => {
  expect(durations(await bothWays({ [part]: sample(name) }, { threshold: 1 }))).toEqual(expected);
});

test("a venue's own quote is read from beside the national best if it is asked for", async () => {
  expect(durations(await ebb.ted({ quotes: sample("wrds-nbbom.csv"), venue: "N", threshold: 1 }))).toEqual([2000]);
});

test("Databento's daily snapshot keeps the orders' ages", async () => {
  const { episodes } = await bothWays({ orders: sample("mbo-midnight-snapshot.csv") }, { threshold: 1 });
  expect(episodes.map(({ askAge }) => askAge)).toEqual([3_609_000]);
});

test("an order whose deletion was lost is evicted in a stored day too", async () => {
  const answer = await bothWays({ orders: new Blob([fixture("orders-lost-delete.csv")]) }, { threshold: 1 });
  expect(durations(answer)).toEqual(Array(5).fill(500));
});

test.each([true, false])("LOBSTER's files are read as pandas saves them, with index=%s", async (hasIndex) => {
  const saved = (file) => {
    const rows = String(file).trim().split("\n");
    const all = [[...rows[0].split(",").keys()].join(), ...rows];
    return new Blob([lines(...all.map((row, k) => (hasIndex ? `${k ? k - 1 : ""},${row}` : row)))]);
  };
  const { episodes } = await bothWays({ messages: saved(corners.messages), orderbook: saved(corners.orderbook) });
  const plain = await ebb.ted({ messages: new Blob([corners.messages]), orderbook: new Blob([corners.orderbook]) });
  expect(episodes).toEqual(plain.episodes);
});

describe("a file with no header", async () => {
  const quotes = (await sample("histdata.csv").text())
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  const laidOut = (cells) =>
    new Blob([
      lines(
        ...quotes.map(([time, bid, ask]) =>
          cells(`10:00:${time.slice(-5) / 1000 < 10 ? 0 : ""}${time.slice(-5) / 1000}`, bid, ask).join(),
        ),
      ),
    ]);

  test.each([
    ["a symbol first", (time, bid, ask) => ["EUR/USD", time, bid, ask]],
    ["a date, and the ask first", (time, bid, ask) => ["2025.03.18", time, ask, bid]],
    ["sizes", (time, bid, ask) => [time, bid, 300, ask, 200]],
    ["counts since 1970", (time, bid, ask) => [Date.parse(`2025-03-18T${time}Z`), bid, ask]],
  ])("needs no option with %s", async (_, cells) => {
    expect(durations(await bothWays({ quotes: laidOut(cells) }))).toEqual(STANDARD);
  });

  test("is asked about where three columns are prices, and then read by position", async () => {
    const quotes = laidOut((time, bid, ask) => [time, (Number(bid) + Number(ask)) / 2, bid, ask]);
    await expect(ebb.ted({ quotes })).rejects.toMatchObject({ problem: { field: "columns.bid" } });
    expect(durations(await ebb.ted({ quotes, columns: { bid: 3, ask: 4 } }))).toEqual(STANDARD);
    await expect(ebb.ted({ quotes, columns: { bid: 3, ask: 5 } })).rejects.toMatchObject({
      problem: { field: "columns.ask" },
    });
  });
});

test("a file of trades goes with a stored day", async () => {
  const rows = [2, 6, 10].map(
    (second) => `${1_742_292_000_000 + 1000 * second},50.11,5,${second < 10 ? "buy" : "sell"}`,
  );
  const files = { quotes: sample("level-updates.csv"), trades: new Blob([lines("time,price,size,side", ...rows)]) };
  const { episodes } = await bothWays(files, {}, 30);
  expect(episodes.map(({ mobuy, mosell }) => mobuy - mosell)).toEqual([1, 1, -1, 0]);
});

test.skipIf(!hasReference)(needsReference("LEAN's zip needs no option"), async () => {
  const { feed, threshold } = await bothWays(
    { quotes: referenceBlob("data/formats/lean-fxcm-eurusd-quote.zip") },
    { covariates: false },
    500_000,
  );
  expect({ ...feed, threshold }).toMatchObject({ rows: 51_053, tick: 0.00001, date: "2014-05-01", threshold: 2 });
});
