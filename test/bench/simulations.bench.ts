import { execFileSync } from "node:child_process";
import { createClient } from "../../sdk/index.ts";
import { startWorker } from "../support/worker.ts";
import { httpCall } from "./http-call.ts";
import { compileC, median, ratios, serverCpuMs, timeMs } from "./measure.ts";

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

export default async function () {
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
    const day = { model: { ...figure7, alphaK: 0.05 }, horizon: 1000 };
    const ebb = createClient({ baseUrl: worker.url });
    const messages = await ebb.simulateDay(day);
    const clock = () => serverCpuMs(worker);
    const [writing, analysing] = [() => ebb.simulateDay(day), () => ebb.ted({ messages })];
    const times = { ebb: await timeMs(writing, { clock }), peer: await timeMs(analysing, { clock }) };
    row({ task: "Writing a simulated day", ...times, peerName: "/v1/ted on it", atMost: 1 });
  } finally {
    await worker.stop();
  }
}
