import { mkdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { peakMemory } from "../support/memory.ts";
import { hasReference, referenceText } from "../support/reference.ts";
import { startWorker } from "../support/worker.ts";
import { synthetic } from "./distribution-fits.bench.ts";
import { httpCall } from "./http-call.ts";
import { ratios, runPeer, table } from "./measure.ts";
import { timeInProbe } from "./probe.ts";

const OPERATIONS = ["fitLinear", "fitSubsets", "fitQuantile"];

function realDay() {
  const csv = referenceText("reference/amzn_day_q50.csv.gz");
  const candidates = csv.slice(0, csv.indexOf("\n")).trim().split(",").slice(4).join(" + ");
  const terms = "prevTEDavg + spreads + prevexceed + mobuy + mosell + ask + bid + lask + lbid";
  return { csv, response: "ted_ms", terms, candidates };
}

function agree(what, ours, theirs) {
  if (Math.abs(ours / theirs - 1) > 1e-8) throw new Error(`${what}: ${ours} against R's ${theirs}`);
}

async function compare(row, probe, name, { csv, response, terms, candidates = terms }, atLeast) {
  mkdirSync(".build/bench", { recursive: true });
  writeFileSync(".build/bench/linear-fits.csv", csv);
  const r = runPeer(
    "Rscript",
    "test/bench/linear-fits.R",
    ".build/bench/linear-fits.csv",
    `log(${response})`,
    terms,
    candidates,
  );
  await probe.fetch("/probe", { method: "PUT", body: csv });
  for (const [task, right, peer, peerName] of [
    ["linear", terms, r?.lm, "lm and summary"],
    ["subsets", candidates, r?.leaps, "leaps"],
    ["quantile", terms, r?.rq, `rq.fit, ${r?.method}`],
    ["quantile with errors", terms, r?.summary, "rq and summary"],
  ]) {
    const { ms, rss = [], loss } = await timeInProbe(probe, { task, formula: `log(${response}) ~ ${right}` });
    for (const [k, value] of rss.entries()) agree(`The best subset of ${k + 1}`, value, r?.rss[k]);
    agree("The check loss", loss, r?.loss);
    row({ task: `${name}: ${task}`, ebb: ms, peer: peer ?? Number.NaN, peerName, atLeast });
  }
}

async function printRatios() {
  const row = ratios();
  const probe = await startWorker({ entry: "test/bench/linear-fits.probe.ts" });
  try {
    await compare(row, probe, "100,000 × 24", synthetic(100_000), 2);
    if (hasReference) await compare(row, probe, "AMZN's day", realDay(), 1);
  } finally {
    await probe.stop();
  }
}

/** Garbage counts too, so the figures are upper bounds. */
async function printMemory() {
  const { csv } = synthetic(200_000);
  const row = table("200,000 × 25 as CSV", "The isolate at its peak, MB", "Limit, MB");
  const worker = await startWorker({ inspect: true });
  try {
    for (const [id, content] of [...OPERATIONS.map((id) => [id, csv]), ["fitLinear", gzipSync(csv, { level: 1 })]]) {
      const call = await httpCall(worker, id, { formula: "log(y) ~ .", data: new Blob([content]) });
      const { bytes, idleBytes } = await peakMemory(worker, call, { collect: false });
      row(content === csv ? id : `${id}, gzip`, (bytes + idleBytes) / 1e6, 128);
    }
  } finally {
    await worker.stop();
  }
}

export default async function () {
  await printRatios();
  console.log();
  await printMemory();
}
