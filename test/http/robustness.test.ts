import { once } from "node:events";
import { connect } from "node:net";
import { expect, test } from "vitest";
import { exampleOf, sampleDay } from "../support/examples.ts";
import { fuzzOperations } from "../support/fuzz.ts";
import { served } from "../support/served.ts";

const worker = await served();
const { ebb, url, fetch } = worker;

test("requests generated from the OpenAPI document get no 500, and no answer outside its schema", async () => {
  const statuses = new Set();
  // Large values are left to the benchmark's longer run, since some are valid and take seconds.
  const skip = (_, input) =>
    /\d{4}|\de\+/.test(JSON.stringify({ ...input, data: undefined }).replace(/\.\d+|"[^"]*"/g, ""));
  const faults = await fuzzOperations(worker, {
    seed: 1,
    count: 6,
    skip,
    onAnswer: ({ status }) => statuses.add(status),
  });
  expect(faults).toEqual([]);
  expect([...statuses]).toEqual(expect.arrayContaining([200, 400, 422]));
});

const form = new FormData();
for (const [name, file] of Object.entries(sampleDay)) form.append(name, file);
const encoded = new Response(form);
const [type, upload] = [encoded.headers.get("Content-Type"), await encoded.bytes()];

test.each([0.01, 0.4, 0.9, 0.99999])(
  "an upload cut at %d of its length is refused, and stores nothing",
  async (share) => {
    const init = {
      method: "POST",
      body: upload.subarray(0, Math.floor(share * upload.length)),
      headers: { "Content-Type": type },
    };
    for (const path of ["/v1/ted", "/v1/datasets?collection=cut"]) {
      expect(await (await fetch(path, init)).json()).toMatchObject({
        status: 400,
        detail: expect.stringContaining("cut short"),
      });
    }
    expect((await ebb.listDatasets({ collection: "cut", status: "ready" })).datasets).toEqual([]);
  },
);

test("connections that drop while sending or receiving leave no memory claimed", async () => {
  const { hostname, port } = new URL(url);
  // Each of these has claimed 30 MB or so when it drops, and the isolate has 100.
  const table = Buffer.from(`{"formula": "y ~ 1", "data": {"y": [${"1,".repeat(2_000_000)}`);
  const drops = [
    ["/v1/fits/linear", "application/json", table, table.length + 9],
    ["/v1/ted", type, upload, upload.length],
  ];
  for (const [path, contentType, body, length] of [...drops, ...drops, ...drops, ...drops]) {
    const socket = connect(port, hostname);
    socket.write(
      `POST ${path} HTTP/1.1\r\nHost: ${hostname}\r\nContent-Type: ${contentType}\r\nContent-Length: ${length}\r\n\r\n`,
    );
    await new Promise((resolve) => socket.write(body, resolve));
    await (length === body.length ? once(socket, "data") : ebb.health().then(() => ebb.health()));
    socket.destroy();
  }
  // This needs 72 MB to be read at all, and so to be found at fault.
  await expect(ebb.fitLinear({ formula: "y ~ 1", unknown: Array(4_500_000).fill(1) })).rejects.toMatchObject({
    problem: { field: "unknown" },
  });
});

test("under a mixed load with jobs running, each call gives what it gives alone", async () => {
  const calls = [
    () => ebb.resilience({ ...sampleDay, end: "11:00" }),
    () => ebb.simulate({ ...exampleOf("simulate"), replicas: 20 }),
    () => ebb.firstPassage(exampleOf("firstPassage")),
    () => ebb.fitGamlss(exampleOf("fitGamlss")),
    async () =>
      (await ebb.jobResults({ id: (await ebb.waitForJob(await ebb.startSweep(exampleOf("startSweep")))).id })).rows,
  ];
  const alone = [];
  for (const call of calls) alone.push(await call());
  expect(await Promise.all([...calls, ...calls, ...calls].map((call) => call()))).toEqual([
    ...alone,
    ...alone,
    ...alone,
  ]);
});

test("a refused upload is not read for ever", async () => {
  const [piece, offered] = [new Uint8Array(1_000_000).fill(120), 600];
  let sent = 0;
  const body = new ReadableStream({
    pull: (controller) => (++sent > offered ? controller.close() : controller.enqueue(piece)),
  });
  // Past the limit the server may close the connection before its answer is read.
  await fetch("/v1/fits/linear?formula=y~1", {
    method: "POST",
    body,
    duplex: "half",
    headers: { "Content-Type": "text/csv" },
  }).catch(() => {});
  expect(sent).toBeLessThan(offered / 2);
});
