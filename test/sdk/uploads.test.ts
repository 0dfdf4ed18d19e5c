/** `uploadDataset` and the transport, against the real bundle. */
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { createClient } from "../../sdk/index.ts";
import { served } from "../support/served.ts";

const { ebb, url } = await served();
const SMALL = { partBytes: 20_000 };

const lines = (count, line) => Buffer.from(Array.from({ length: count }, (_, row) => `${line(row)}\n`).join(""));
const quotes = Buffer.concat([
  Buffer.from("time,bid,ask\n"),
  lines(10_000, (row) => `${row + 1},10,${11 + (row % 7)}`),
]);
const messages = lines(2000, (row) => `${34_200 + row},1,${row + 1},5,1000000,1`);
const orderbook = lines(2000, (row) => `1000100,5,1000000,${5 * row + 5}`);
const stored = async (collection) => (await ebb.listDatasets({ collection })).datasets;

test.each([0, 6])("a zip at level %i is sent in parts, be it one table or LOBSTER's two", async (level) => {
  const one = await ebb.uploadDataset(
    { quotes: zipSync({ "day/q.csv": quotes, "README.txt": quotes }, { level }) },
    SMALL,
  );
  const zip = zipSync({ "A_2024-05-17_message_1.csv": messages, "A_2024-05-17_orderbook_1.csv": orderbook }, { level });
  const two = await ebb.uploadDataset({ messages: zip, collection: "zips" }, SMALL);
  expect([one, two]).toMatchObject([{ rows: 10_000 }, { rows: 2000, asset: "A", date: "2024-05-17" }]);
  expect(Math.min(one.parts.length, two.parts.length)).toBeGreaterThan(2);
});

test("a zip's members are chosen as one call chooses them", async () => {
  const outcome = (store) =>
    store.then(
      ({ rows, format }) => ({ rows, format }),
      ({ message }) => message,
    );
  for (const [part, members, isCut] of [
    ["messages", { "b.csv": orderbook, "a.csv": messages }, true],
    ["messages", { "messages/book.csv": orderbook, "messages/events.csv": messages }, true],
    ["quotes", { "__MACOSX/q.csv": messages, "q.csv": quotes }, true],
    ["quotes", { "message.csv": quotes, "orderbook.csv": quotes }, false],
  ]) {
    const input = { [part]: zipSync(members) };
    const cut = ebb.uploadDataset(input, SMALL);
    expect(await outcome(cut)).toEqual(await outcome(ebb.createDataset(input)));
    if (isCut) expect((await cut).parts.length).toBeGreaterThan(1);
  }
});

const quoteRows = String(quotes).split("\n").slice(1, -1);
const asJson = (row) =>
  JSON.stringify(Object.fromEntries(row.split(",").map((cell, j) => [["time", "bid", "ask"][j], +cell])));
test.each(
  Object.entries({
    "forty lines of titles": `${"Exported 2024-05-17, by desk 7\n".repeat(40)}\n${quotes}`,
    "spaces between cells": String(quotes).replaceAll(",", "  "),
    "a name that is a number": `time,bid,ask,2024\n${quoteRows.join(",x\n")},x\n`,
    "a trailer": `time|bid|ask|a|b\n${quoteRows.join(",,\n").replaceAll(",", "|")}||\nEND|20240517|10000||\n`,
    "JSON Lines": quoteRows.map(asJson).join("\n"),
  }),
)("what one call reads goes in parts: %s", async (_, text) => {
  const [whole, cut] = [
    await ebb.createDataset({ quotes: new Blob([text]) }),
    await ebb.uploadDataset({ quotes: new Blob([text]) }, { partBytes: 50_000 }),
  ];
  expect(cut).toMatchObject({ rows: 10_000, first: whole.first, last: whole.last, tick: whole.tick });
  expect(cut.parts.length).toBeGreaterThan(1);
});

test("a JSON document, and a gzip in a zip, go whole", async () => {
  for (const file of [
    Buffer.from(`[\n${quoteRows.map(asJson).join(",\n")}]`),
    zipSync({ "q.csv.gz": gzipSync(quotes) }),
  ])
    expect(await ebb.uploadDataset({ quotes: file }, SMALL)).toMatchObject({ rows: 10_000, parts: { length: 1 } });
});

test("a bad row in a later part is named by its line in the file, titles and all", async () => {
  const text = `Quotes\n\n${String(quotes).replace("\n9000,10,", "\n9000,ten,")}`;
  await expect(ebb.uploadDataset({ quotes: new Blob([text]) }, SMALL)).rejects.toMatchObject({
    problem: { line: 9003 },
  });
});

test("a failure that cannot be resumed leaves nothing behind", async () => {
  const collection = "failures";
  const changed = Buffer.from(zipSync({ "q.csv": quotes }, { level: 0 }));
  changed.write("9999,10,19", changed.indexOf("9999,10,"));
  for (const file of [changed, changed.subarray(0, -30), gzipSync(quotes, { level: 0 }).subarray(0, -1)])
    await expect(ebb.uploadDataset({ quotes: file, collection }, SMALL)).rejects.toThrow("damaged or cut short");
  const refusing = (request) => (request.url.includes("/parts/2") ? new Response("", { status: 413 }) : fetch(request));
  const limited = createClient({ baseUrl: url, fetch: refusing });
  await expect(limited.uploadDataset({ quotes, collection }, SMALL)).rejects.toMatchObject({ code: "too-large" });
  expect(await stored(collection)).toEqual([]);
});

test.each([0, 40])("equal uploads that start %i ms apart all give the one day", async (apart) => {
  const collection = `twins-${apart}`;
  const upload = async (turn) => {
    await new Promise((resolve) => setTimeout(resolve, turn * apart));
    return createClient({ baseUrl: url }).uploadDataset({ quotes, collection }, SMALL);
  };
  const days = await Promise.all([0, 1, 2].map(upload));
  const [{ id }, ...others] = await stored(collection);
  expect(others).toEqual([]);
  expect(days).toMatchObject(Array(3).fill({ id, status: "ready", rows: 10_000 }));
});

test("nameless LOBSTER files join a collection only with their asset and date", async () => {
  const day = { messages: new Blob([messages]), orderbook: new Blob([orderbook]), collection: "nameless" };
  await expect(ebb.uploadDataset(day)).rejects.toThrow("Give asset and date");
  await expect(ebb.uploadDataset({ ...day, asset: "A" })).rejects.toMatchObject({ problem: { field: "date" } });
  expect(await stored("nameless")).toEqual([]);
  const labels = { asset: "A", date: "2024-05-17" };
  expect(await ebb.uploadDataset({ ...day, ...labels })).toMatchObject(labels);
  const named = new File([day.messages], "A_2024-05-17_message_1.csv");
  expect(await ebb.uploadDataset({ ...day, messages: named })).toMatchObject(labels);
  const plain = new File([day.messages], "messages");
  expect(await ebb.uploadDataset({ ...day, messages: plain })).toMatchObject({ status: "ready" });
});

test.each([502, 520, 522, 524])(
  "a DELETE whose answer was lost as a %i succeeds, and a later one is a 404",
  async (status) => {
    let calls = 0;
    const losing = async (request) => {
      const response = await fetch(request);
      return calls++ === 0 ? new Response("<h1>Error</h1>", { status }) : response;
    };
    const client = createClient({ baseUrl: url, fetch: losing });
    const { id } = await ebb.createDataset({});
    expect(await client.deleteDataset({ id })).toEqual({ id, deleted: true });
    await expect(client.deleteDataset({ id })).rejects.toMatchObject({ status: 404 });
  },
);

test("timeoutMs outlasts Node's own timeouts for headers and for a body", async () => {
  const key = Symbol.for("undici.globalDispatcher.1");
  const usual = globalThis[key];
  const server = createServer((_, response) => {
    setTimeout(() => response.write('{"status":'), 1600);
    setTimeout(() => response.end('"ok"}'), 3200);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    globalThis[key] = usual;
    server.close();
  });
  // In place of the usual 300 s.
  globalThis[key] = {
    dispatch: ({ headersTimeout = 50, bodyTimeout = 50, ...request }, handler) =>
      usual.dispatch({ ...request, headersTimeout, bodyTimeout }, handler),
  };
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  const outcomes = await Promise.all([
    fetch(baseUrl).catch(({ cause }) => cause.code),
    ...[600_000, 2 ** 40].map((timeoutMs) => createClient({ baseUrl, timeoutMs, retries: 0 }).health()),
  ]);
  expect(outcomes).toEqual(["UND_ERR_HEADERS_TIMEOUT", { status: "ok" }, { status: "ok" }]);
});

test("a day that is stored without its asset and date says so", async () => {
  const { warnings } = await ebb.uploadDataset({ messages, orderbook });
  expect(warnings).toMatchObject([{ code: "unlabelled-day" }]);
});
