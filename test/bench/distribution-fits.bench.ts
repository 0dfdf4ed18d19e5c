import { mkdirSync, writeFileSync } from "node:fs";
import { randomGamma, randomLcg, randomNormal } from "d3-random";
import { peakMemory } from "../support/memory.ts";
import { hasReference, referenceText } from "../support/reference.ts";
import { startWorker } from "../support/worker.ts";
import { httpCall } from "./http-call.ts";
import { ratios, runPeer, table, timeMs } from "./measure.ts";
import { timeInProbe } from "./probe.ts";

const NAMES = Array.from({ length: 24 }, (_, j) => `x${j + 1}`);
const FAMILIES = { LOGNO: "lognormal", GA: "gamma", WEI3: "weibull", GG: "generalized-gamma" };
const TASKS = ["LOGNO:1", "LOGNO:2", "GA:2", "WEI3:2", "GG:1", "GG:2", "GG:3"];

/** Normal covariates with correlation 0.5^|i − j|; ln μ = 5 + Σ 0.3 (−1)ʲ xⱼ/j, ln σ = 0.1 x₁ and ν = 0.5. */
export function synthetic(count) {
  const source = randomLcg(0.37);
  const normal = randomNormal.source(source)();
  const lines = Array.from({ length: count }, () => {
    const x = [normal()];
    while (x.length < NAMES.length) x.push(0.5 * x.at(-1) + Math.sqrt(0.75) * normal());
    const mu = Math.exp(x.reduce((sum, value, j) => sum + (0.3 * (-1) ** (j + 1) * value) / (j + 1), 5));
    const theta = 4 * Math.exp(-0.2 * x[0]);
    const duration = mu * (randomGamma.source(source)(theta)() / theta) ** 2;
    return [duration.toPrecision(7), ...x.map((value) => value.toFixed(5))].join(",");
  });
  return { csv: `y,${NAMES}\n${lines.join("\n")}\n`, response: "y", terms: NAMES.join(" + ") };
}

const realDay = () => ({
  csv: referenceText("reference/amzn_day_q50.csv.gz"),
  response: "ted_ms",
  terms: "prevTEDavg + spreads + prevexceed + mobuy + mosell + ask + bid + lask + lbid",
});

function specOf(task, { response, terms }) {
  const [family, depth] = task.split(":");
  const [sigma, nu] = [2, 3].map((least) => (depth >= least ? `~ ${terms}` : undefined));
  return { family: FAMILIES[family], formula: `${response} ~ ${terms}`, sigma, nu };
}

function peerTimes(program, script, { csv, response, terms }, ...rest) {
  mkdirSync(".build/bench", { recursive: true });
  writeFileSync(".build/bench/distribution-fits.csv", csv);
  return runPeer(program, `test/bench/${script}`, ".build/bench/distribution-fits.csv", response, terms, ...rest);
}

async function timeFitter(probe, spec) {
  const { fault, ...timed } = await timeInProbe(probe, spec);
  if (fault) throw new Error(`${spec.family} ended with the fault ${fault}`);
  return timed;
}

async function compareFitters(row, probe, name, data, { runs, targetOf }) {
  await probe.fetch("/probe", { method: "PUT", body: data.csv });
  const gamlss = peerTimes("Rscript", "distribution-fits.R", data, String(runs), ...TASKS);
  for (const task of TASKS) {
    const spec = specOf(task, data);
    const { ms, deviance } = await timeFitter(probe, spec);
    const peer = gamlss?.[task] ?? { ms: Number.NaN };
    if (deviance > peer.deviance + 1e-3) throw new Error(`${task}: ${deviance} is above gamlss's ${peer.deviance}`);
    const parameters = ["μ", "σ", "ν"].slice(0, task.at(-1)).join(", ");
    row({
      task: `${name}: ${spec.family} ${parameters}`,
      ebb: ms,
      peer: peer.ms,
      peerName: "gamlss",
      atLeast: targetOf(task),
    });
  }
  const glum = peerTimes("python", "distribution-fits.py", data);
  for (const [what, standardErrors, peer = Number.NaN] of [
    ["coefficients only", undefined, glum?.ms],
    ["with serial errors, beside clustered ones", "serial", glum?.withErrorsMs],
  ]) {
    const { ms } = await timeFitter(probe, { ...specOf("GA:1", data), scoring: true, standardErrors });
    row({ task: `${name}: gamma GLM, ${what}`, ebb: ms, peer, peerName: "glum", atLeast: targetOf("GLM") });
  }
}

const upload = (task, data) => ({ ...specOf(task, data), data: new Blob([data.csv]) });

async function printRatios(worker) {
  const row = ratios();
  const probe = await startWorker({ entry: "test/bench/distribution-fits.probe.ts" });
  try {
    const targetOf = (task) => (task === "GLM" ? 1 : task.startsWith("GG") ? 20 : 5);
    await compareFitters(row, probe, "100,000 × 24", synthetic(100_000), { runs: 1, targetOf });
    if (hasReference) await compareFitters(row, probe, "AMZN's day", realDay(), { runs: 3, targetOf: () => 1 });
  } finally {
    await probe.stop();
  }
  const data = synthetic(30_000);
  const ebb = await timeMs(await httpCall(worker, "fitGamlss", upload("GG:2", data)));
  const peer = peerTimes("Rscript", "distribution-fits.R", data, "1", "GG:2")?.["GG:2"].ms ?? Number.NaN;
  row({
    task: "The whole HTTP call: generalized-gamma μ, σ on 30,000 × 24",
    ebb,
    peer,
    peerName: "gamlss",
    atLeast: 15,
  });
}

async function printMemory(worker) {
  const { family, ...input } = upload("GG:3", synthetic(200_000));
  const call = await httpCall(worker, "compareFamilies", input);
  const { bytes, idleBytes } = await peakMemory(worker, call, { collect: false });
  table("Task", "The isolate at its peak, MB", "Limit, MB")(
    "Four families, every parameter, on 200,000 × 25",
    (bytes + idleBytes) / 1e6,
    128,
  );
}

export default async function () {
  const worker = await startWorker({ inspect: true });
  try {
    await printRatios(worker);
    console.log();
    await printMemory(worker);
  } finally {
    await worker.stop();
  }
}
