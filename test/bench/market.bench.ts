import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { createClient } from "../../sdk/local.ts";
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

/** In this process, since in workerd the work goes on between a collection and its sample, and its garbage counts. */
async function mostAliveMb(run) {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const aliveMb = () => {
    // The second collection waits for the first one's sweep of array buffers.
    collect();
    collect();
    const { heapUsed, external } = process.memoryUsage();
    return (heapUsed + external) / 1e6;
  };
  const ebb = createClient({ threads: 0 });
  await ebb.health();
  const idle = aliveMb();
  let peak = idle;
  const ended = run(ebb).then(() => true);
  while (!(await Promise.race([ended, sleep(200)]))) peak = Math.max(peak, aliveMb());
  return peak - idle;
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
    const input = { messages: readFileSync(tenfold[0]), orderbook: readFileSync(tenfold[1]) };
    const run = (ebb) => ebb.resilience(input);
    const { bytes } = await peakMemory(worker, () => run(worker.ebb), { collect: false });
    for (const [kind, mb] of Object.entries({
      "alive, in Node": await mostAliveMb(run),
      "with garbage": bytes / 1e6,
    })) {
      const task = `/v1/resilience, 400,000 messages, 10 levels: memory ${kind}`;
      report({ task, ebb: mb, peer: 64, peerName: "allowed", unit: "MB", atMost: 1 });
    }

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
