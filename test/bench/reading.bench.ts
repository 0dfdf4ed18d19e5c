import { mkdtempSync, openAsBlob, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { createClient as createRemoteClient } from "../../sdk/index.ts";
import { createClient } from "../../sdk/local.ts";
import { hasReference, referencePath } from "../support/reference.ts";
import { startWorker } from "../support/worker.ts";
import { httpCall } from "./http-call.ts";
import { cpuMs, median, ratios, runPeer, serverCpuMs, table, timeMs } from "./measure.ts";

/** The peers give the threshold, and the droughts' count and median, so Ebb is not asked to list them all. */
const ASKED = { covariates: false, sampleSize: 100 };

/** The median CPU time of the calls after the first few, whose answers must be the peers'. */
async function timeLocal(call, { threshold, episodes }, runs) {
  const times = [];
  for (let run = 0; run < 2 * runs; run++) {
    let answer = {};
    times.push(await cpuMs(async () => (answer = await call())));
    if (answer.threshold !== threshold || Math.abs(answer.summary.droughts - episodes) > 1)
      throw new Error(
        `Ebb found ${answer.summary.droughts} droughts over ${answer.threshold}, and the peers ${episodes}.`,
      );
  }
  return median(times.slice(runs));
}

async function compare(stem, size, runs, report) {
  const ebb = createClient({ threads: 0 });
  const peersOn = (kind) => runPeer("python", "test/bench/droughts.py", `${stem}.${kind}`, "0.01");
  const beside = (task, ms, peers, name, atLeast) =>
    report({ task: `${size} quotes, ${task}`, ebb: ms, peer: peers[name].cpuMs, peerName: name, atLeast });
  for (const [kind, targets] of Object.entries({
    csv: { polars: 1, duckdb: 2 },
    "csv.gz": { duckdb: 1 },
    parquet: { duckdb: 1 },
  })) {
    const [peers, quotes] = [peersOn(kind), readFileSync(`${stem}.${kind}`)];
    const ms = await timeLocal(() => ebb.ted({ quotes, ...ASKED }), peers.duckdb, runs);
    for (const [name, atLeast] of Object.entries(targets)) beside(kind, ms, peers, name, atLeast);
    if (kind !== "parquet") continue;
    const { id: dataset } = await ebb.createDataset({ quotes });
    beside("stored", await timeLocal(() => ebb.ted({ dataset, ...ASKED }), peers.duckdb, runs), peers, "polars", 2);
  }
}

/** The transport's time is that of the same body, refused for an option and so received but not read. */
async function timeCall(worker, input, runs) {
  const clock = () => serverCpuMs(worker);
  const [call, refused] = await Promise.all(
    [input, { ...input, unknown: 1 }].map((each) => httpCall(worker, "ted", each)),
  );
  const warmUps = Math.ceil(runs / 2);
  return [
    await timeMs(call, { runs, warmUps, clock }),
    await timeMs(() => refused().catch(() => {}), { runs, warmUps, clock }),
  ];
}

/** A day past the limits of one request is stored in parts and then analysed. Each part is first sent to be refused. */
async function timeParts(worker, path) {
  let transport = 0;
  const ebb = createRemoteClient({
    baseUrl: worker.url,
    async fetch(request) {
      if (request.method === "PUT") {
        const { headers } = request;
        const body = await request.clone().arrayBuffer();
        const refuse = async () =>
          (
            await fetch(`${request.url}${request.url.includes("?") ? "&" : "?"}unknown=1`, {
              method: "PUT",
              headers,
              body,
            })
          ).text();
        transport += await timeMs(refuse, { runs: 1, warmUps: 0, clock: () => serverCpuMs(worker) });
      }
      return fetch(request);
    },
  });
  const start = serverCpuMs(worker);
  const { id: dataset } = await ebb.uploadDataset({ quotes: await openAsBlob(path) });
  await ebb.ted({ dataset, ...ASKED });
  return { dataset, times: [serverCpuMs(worker) - start - transport, transport] };
}

async function overHttp(million, tenMillion) {
  const worker = await startWorker({ logs: [] });
  const row = table("By HTTP", "The server's CPU, ms", "Of which transport", "Its share");
  const report = (task, [ms, transport]) => row(task, ms, transport, transport / ms);
  try {
    for (const kind of ["csv", "csv.gz", "parquet"]) {
      report(
        `A million quotes, ${kind}`,
        await timeCall(worker, { quotes: readFileSync(`${million}.${kind}`), ...ASKED }, 5),
      );
    }
    const { id } = await worker.ebb.createDataset({ quotes: readFileSync(`${million}.parquet`) });
    report("A million quotes, stored", await timeCall(worker, { dataset: id, ...ASKED }, 5));
    // The client unpacks gzip in order to cut it, so that reaches a local server as CSV does.
    for (const kind of ["csv", "parquet"]) {
      const { dataset, times } = await timeParts(worker, `${tenMillion}.${kind}`);
      report(`Ten million quotes, ${kind} in parts`, times);
      if (kind === "parquet") report("Ten million quotes, stored", await timeCall(worker, { dataset, ...ASKED }, 1));
    }
  } finally {
    await worker.stop();
  }
}

export default async function () {
  if (!hasReference) return console.log("Skipped: the quotes are tiled from the reference data.");
  const folder = mkdtempSync(`${tmpdir()}/ebb-bench-`);
  const sample = referencePath("data/quotes/tardis_BTCUSDT_2020-02-22_quotes.csv.gz");
  try {
    const report = ratios();
    for (const [size, rows, runs] of [
      ["A million", 1e6, 11],
      ["Ten million", 1e7, 3],
    ]) {
      if (!runPeer("python", "test/bench/quote-files.py", sample, String(rows), `${folder}/${rows}`)) return;
      await compare(`${folder}/${rows}`, size, runs, report);
    }
    console.log();
    await overHttp(`${folder}/${1e6}`, `${folder}/${1e7}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
