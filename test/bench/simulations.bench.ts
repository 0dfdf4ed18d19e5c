import { execFileSync } from "node:child_process";
import { startWorker } from "../support/worker.ts";
import { compileC, median, ratios, timeMs } from "./measure.ts";
import { httpCall, timeOperations } from "./operations.ts";

const figure7 = { type: "santa-fe", ticks: 240, lambda: 10, nu0: 1, mu: 20, alphaK: 0.4, beta: 0.5, burnIn: 10 };
const figure5 = { ...figure7, ticks: 1000, nu0: 0.5, alphaK: 0.2, beta: 1, burnIn: 20 };
const linear = { type: "linear", lambdaPlus: 0.5, lambdaMinus: 1, alpha: 0.7, beta: 1, barrier: 1e9 };
const ROUNDS = 5;

const msPerPath = (program, ...args) => JSON.parse(execFileSync(program, args.map(String))).msPerReplica;

/** Rounds alternate between the two, each with a new seed, since paths differ in length. */
async function sideBySide(worker, request, runC) {
  const [ebb, peer] = [[], []];
  for (let seed = 1; seed <= ROUNDS; seed++) {
    const call = await httpCall(worker, "simulate", { ...request, seed });
    ebb.push((await timeMs(call, { runs: 1, warmUps: seed === 1 ? 1 : 0 })) / request.replicas);
    peer.push(runC(seed));
  }
  return { ebb: median(ebb), peer: median(peer), unit: "ms a path" };
}

async function compareWithC() {
  const [direct, thinning] = ["santa-fe-direct", "linear-thinning"].map((name) => compileC(`test/bench/${name}.c`));
  const worker = await startWorker();
  const row = ratios();
  try {
    for (const [task, model, horizon, replicas, replicasInC, atLeast] of [
      ["Santa Fe, Fig. 7's setting", figure7, 200, 1000, 200, 15],
      ["Santa Fe, Fig. 5's setting", figure5, 2000, 100, 2, 80],
    ]) {
      const { ticks, alphaK, beta, lambda, nu0, mu, burnIn } = model;
      const runC = (seed) =>
        msPerPath(direct, ticks, horizon, alphaK, beta, lambda, nu0, mu, replicasInC, burnIn, seed);
      const times = await sideBySide(worker, { model, horizon, replicas }, runC);
      row({ task, ...times, peerName: "santa-fe-direct.c", atLeast });
    }
    // Both run the same model to the same horizon, so the ratio of times is that of events a second.
    for (const alpha of [0.3, 0.7]) {
      const runC = () => msPerPath(thinning, linear.lambdaPlus, linear.lambdaMinus, alpha, linear.beta, 1e5, 50);
      const times = await sideBySide(worker, { model: { ...linear, alpha }, horizon: 1e5, replicas: 50 }, runC);
      row({ task: `Linear spread model, α = ${alpha}`, ...times, peerName: "linear-thinning.c", atLeast: 0.8 });
    }
  } finally {
    await worker.stop();
  }
}

export default async function () {
  await compareWithC();
  console.log();
  const book = { type: "santa-fe", ticks: 400, lambda: 6, nu0: 0.7, mu: 11, alphaK: 0.25, beta: 0.8 };
  const quadratic = { type: "quadratic", lambdaPlus: 0.8, lambdaMinus: 2, alpha: 0.2, epsilon: 0.1 };
  const include = ["path", "measured", "maxSpread", "spreadDistribution", "crisisSurvival"];
  const simulate = (size, model, horizon, replicas, more) => ({
    id: "simulate",
    size,
    input: { model, horizon, replicas, ...more },
  });
  const day = (size, horizon) => ({ id: "simulateDay", size, input: { model: { ...book, alphaK: 0.05 }, horizon } });
  await timeOperations([
    simulate("book, 10 paths", book, 300, 10),
    simulate("book, 500 paths", book, 300, 500),
    simulate("book, 5,000 paths", book, 300, 5000),
    simulate("book, 500 paths, every table", book, 300, 500, { include, snapshots: [10, 100] }),
    simulate("quadratic, 10 paths", quadratic, 1000, 10),
    simulate("quadratic, 2,000 paths", quadratic, 1000, 2000),
    simulate("quadratic, 20,000 paths", quadratic, 1000, 20_000),
    day("1,500 messages", 10),
    day("40,000 messages", 270),
    day("400,000 messages", 2700),
  ]);
}
