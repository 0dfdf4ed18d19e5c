import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { workerLimits } from "../../worker/limits.ts";
import { startWorker } from "../support/worker.ts";
import { compileC, median, ratios, timeMs } from "./measure.ts";

const model = { type: "santa-fe", ticks: 240, lambda: 10, nu0: 1, mu: 20, alphaK: 0.4, beta: 0.5, burnIn: 10 };
const figure7 = {
  alphaK: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1],
  ticks: [60, 120, 180, 240],
  horizon: [25, 50, 100, 200],
};

async function sweep(ebb, request) {
  const job = await ebb.waitForJob(await ebb.startSweep(request));
  await ebb.jobResults({ id: job.id });
  return job;
}

const once = (work) => timeMs(work, { runs: 1, warmUps: 0 });

/** From the first call to the results in hand, in turns, so that a change in the machine's pace touches both. */
async function besideDirect(ebb, request) {
  const pairs = [];
  for (let run = 0; run < 3; run++) {
    pairs.push({ ebb: await once(() => sweep(ebb, request)), peer: await once(() => ebb.simulate(request)) });
  }
  return { ebb: median(pairs.map(({ ebb }) => ebb)), peer: median(pairs.map(({ peer }) => peer)) };
}

/** The program's own CPU time for one path of every cell. */
function cellByCellMs(replicas) {
  const program = compileC("test/bench/santa-fe-direct.c");
  const { beta, lambda, nu0, mu, burnIn } = model;
  let total = 0;
  for (const alpha of figure7.alphaK) {
    for (const ticks of figure7.ticks) {
      for (const horizon of figure7.horizon) {
        const values = [ticks, horizon, alpha, beta, lambda, nu0, mu, replicas, burnIn, 1].map(String);
        total += JSON.parse(execFileSync(program, values)).msPerReplica;
      }
    }
  }
  return total;
}

/** The 95th percentile of an analytics call during a sweep on all its shards, and how long a slice takes alone. */
async function waitDuringSweep(ebb) {
  const request = { model, horizon: 200, replicas: 2000 };
  const start = performance.now();
  const { coreSeconds } = await sweep(ebb, request);
  const slice = ((performance.now() - start) * workerLimits.jobs.sliceSeconds) / coreSeconds.spent;

  const { id } = await ebb.startSweep({ ...request, replicas: 200_000 });
  const waits = [];
  for (let call = 0; call < 120; call++) {
    await sleep(call % 37);
    waits.push(await once(() => ebb.spreadAnalytics({ lambdaPlus: 0.5, lambdaMinus: 1, alpha: call / 200 })));
  }
  await ebb.deleteJob({ id });
  return { ebb: waits.sort((a, b) => a - b)[Math.floor(0.95 * waits.length)], peer: slice };
}

export default async function bench() {
  const { ebb, stop } = await startWorker();
  try {
    await sweep(ebb, { model, horizon: 200, replicas: 300 });
    const row = ratios();
    const direct = await besideDirect(ebb, { model, horizon: 200, replicas: 5000 });
    row({ task: "A sweep of 5,000 paths", ...direct, peerName: "POST /v1/simulations", atMost: 1.15 });
    row({
      task: "Fig. 7's grid of 8 × 4 × 4 cells, for each replica (Ebb runs 1,000 and C 20)",
      ebb: (await once(() => sweep(ebb, { model, vary: figure7, replicas: 1000 }))) / 1000,
      peer: cellByCellMs(20),
      peerName: "santa-fe-direct.c, cell by cell",
      atLeast: 50,
    });
    const task = "95th percentile of analytics calls during a sweep";
    row({ task, ...(await waitDuringSweep(ebb)), peerName: "one slice", atMost: 1 });
  } finally {
    await stop();
  }
}
