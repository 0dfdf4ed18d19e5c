import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { lobsterDay } from "../market/generate.ts";
import { expectSameTable } from "../market/same-table.ts";
import { peakMemory } from "../support/memory.ts";
import { hasReference, referencePath } from "../support/reference.ts";
import { startWorker } from "../support/worker.ts";
import { httpCall } from "./http-call.ts";
import { ratios, runPeer, serverCpuMs, timeMs } from "./measure.ts";

const FOLDER = ".build/bench";
const gzipped = (text) => gzipSync(text, { level: 3 });
const asInput = ([messages, orderbook]) => ({
  messages: new Blob([readFileSync(messages)]),
  orderbook: new Blob([readFileSync(orderbook)]),
});

function generated(messages) {
  return Object.entries(lobsterDay({ messages, seed: 11 })).map(([half, text]) => {
    const path = `${FOLDER}/day-${messages}-${half}.csv.gz`;
    writeFileSync(path, gzipped(text));
    return path;
  });
}

function realDays() {
  const pair = (messages, orderbook) =>
    [messages, orderbook].map((name) => referencePath(`data/lobster/${name}.csv.gz`));
  return [
    ["AMZN's day, 57,515 messages, 1 level", pair("AMZN_2012-06-21_day_message_1", "AMZN_2012-06-21_day_orderbook_1")],
    [
      "AAPL's hour, 91,997 messages, 1 level",
      pair("AAPL_2012-06-21_hour_message_50", "AAPL_2012-06-21_hour_orderbook_1"),
    ],
    [
      "AMZN, 20,000 messages, 10 levels",
      pair("AMZN_2012-06-21_first20k_message_10", "AMZN_2012-06-21_first20k_orderbook_10"),
    ],
  ];
}

/** A sample follows its collection by a moment. At full speed that moment fills with garbage, so the upload is paced. */
async function postSlowly(worker, path, files) {
  const form = new FormData();
  for (const [name, file] of Object.entries(files)) form.append(name, file);
  const encoded = new Response(form);
  const bytes = await encoded.bytes();
  async function* body() {
    for (let at = 0; at < bytes.length; at += 65_536) yield await sleep(50, bytes.subarray(at, at + 65_536));
  }
  const response = await worker.fetch(path, { method: "POST", headers: encoded.headers, body: body(), duplex: "half" });
  if (!response.ok) throw new Error(await response.text());
}

export default async function () {
  mkdirSync(FOLDER, { recursive: true });
  const [usual, tenfold] = [40_000, 400_000].map(generated);
  const worker = await startWorker({ inspect: true, logs: [] });
  const report = ratios();
  const clock = () => serverCpuMs(worker);
  const timeTed = async (files, runs) =>
    timeMs(await httpCall(worker, "ted", asInput(files)), { runs, warmUps: 3, clock });
  try {
    const { bytes } = await peakMemory(worker, () => postSlowly(worker, "/v1/resilience", asInput(tenfold)));
    report({
      task: "/v1/resilience, 400,000 messages, 10 levels: live memory",
      ebb: bytes / 1e6,
      peer: 64,
      peerName: "allowed",
      unit: "MB",
      atMost: 1,
    });

    const days = [...(hasReference ? realDays() : []), ["Generated, 40,000 messages, 10 levels", usual]];
    for (const [name, files] of days) {
      const table = `${FOLDER}/ted.csv`;
      const peer = runPeer("python", "test/bench/ted-timing.py", ...files, table, "3");
      if (!peer) break;
      expectSameTable((await worker.ebb.ted(asInput(files))).episodes, readFileSync(table, "utf8"));
      report({
        task: `Gzipped files to 24 covariates, in CPU time: ${name}`,
        ebb: await timeTed(files, 15),
        peer: peer.cpuMs,
        peerName: "ted.py",
        atLeast: 20,
      });
    }
    const [once, tenTimes] = [await timeTed(usual, 9), await timeTed(tenfold, 3)];
    report({ task: "/v1/ted on 400,000 messages", ebb: tenTimes, peer: once, peerName: "on 40,000", atMost: 11 });

    const bomb = new Blob(Array(10_000).fill(gzipSync(`34200,5,0,1,1,1${" ".repeat(984)}\n`.repeat(1000))));
    const refuse = () => worker.ebb.ted({ messages: bomb, orderbook: bomb }).catch((error) => error.status);
    if ((await refuse()) !== 413) throw new Error("The bomb was not refused as too large.");
    report({
      task: "Refusing a gzip bomb of 10 GB",
      ebb: await timeMs(refuse, { runs: 3, warmUps: 0, clock }),
      peer: tenTimes,
      peerName: "the day of 400,000",
      atMost: 2,
    });
  } finally {
    await worker.stop();
  }
}
