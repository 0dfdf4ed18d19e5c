import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { exampleOf, sampleDay } from "../support/examples.ts";
import { peakMemory } from "../support/memory.ts";
import { startWorker } from "../support/worker.ts";
import { table } from "./measure.ts";
import { timeOperations } from "./operations.ts";

async function footprint() {
  const check = ["node_modules/wrangler/bin/wrangler.js", "check", "startup", "--outfile", ".build/startup.cpuprofile"];
  const report = execFileSync(process.execPath, check, { encoding: "utf8" });
  const worker = await startWorker({ inspect: true });
  await worker.ebb.resilience(sampleDay, { format: "svg" });
  const { idleBytes } = await peakMemory(worker, async () => {});
  await worker.stop();

  const row = table("Footprint", "Ebb", "Limit");
  row("Bundle", /Bundle: ([^/]+) \//.exec(report)[1], "64 MiB");
  row("Start-up", /Active: ([\d.]+ ms)/.exec(report)[1], "1,000 ms");
  row(
    "Idle isolate, charts loaded",
    `${(idleBytes / 1e6).toFixed(1)} MB`,
    "28 MB, beside the 100 that work may reserve",
  );
  row("Client, gzipped", `${gzipSync(readFileSync(".build/public/ebb.js")).length} B`, "10,000 B");
}

const sweepOf = (replicas) => ({ ...exampleOf("startSweep"), replicas });
const finished = async (ebb, starting) => ({ id: (await ebb.waitForJob(await starting)).id });

async function manageJob(ebb, replicas) {
  const { id } = await ebb.startSweep(sweepOf(replicas));
  for (const method of [ebb.getJob, () => ebb.listJobs(), ebb.cancelJob, ebb.deleteJob]) await method({ id });
}

async function fluxOfStoredDay(ebb) {
  const { id } = await ebb.createDataset(sampleDay);
  await Promise.all([ebb.getDataset({ id }), ebb.listDatasets(), ebb.estimateStudy({ datasets: [id] })]);
  await finished(ebb, ebb.startFlux({ datasets: [id] }));
}

export default async function () {
  await footprint();
  console.log();
  const model = {
    version: 1,
    type: "distribution",
    family: "gamma",
    response: "y",
    predictors: [{ coefficients: [1] }, { coefficients: [0] }],
    covariance: [[0.01], [0, 0.01]],
  };
  const chart = (id, size, input) => ({ id: `${id} as SVG`, size, run: (ebb) => ebb[id](input, { format: "svg" }) });
  await timeOperations([
    { id: "health", size: "", input: {} },
    { id: "limits", size: "", input: {} },
    { id: "createToken", size: "", input: { scopes: ["compute"] } },
    ...[100, 1000, 10_000].flatMap((replicas) => [
      {
        id: "startSweep, getJob, listJobs, cancelJob, deleteJob",
        size: `${replicas} replicas`,
        run: (ebb) => manageJob(ebb, replicas),
      },
      {
        id: "a sweep and its jobScaling",
        size: `${replicas} replicas`,
        run: async (ebb) => ebb.jobScaling(await finished(ebb, ebb.startSweep(sweepOf(replicas)))),
      },
    ]),
    {
      id: "createDataset, getDataset, listDatasets, estimateStudy, startFlux",
      size: "the sample day",
      run: fluxOfStoredDay,
    },
    chart("escape", "one curve", { lambdaPlus: 1, epsilon: 0.2 }),
    chart("ted", "the sample day", sampleDay),
    chart("predict", "14,400 dots and bars", { model, data: { x: Array(2400).fill(1) } }),
  ]);
}
