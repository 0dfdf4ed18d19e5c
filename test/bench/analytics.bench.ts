import { createClient } from "../../sdk/local.ts";
import { analyzeScaling } from "../../shared/crisis/scaling/analysis.ts";
import { completed } from "../../shared/memory.ts";
import { humps, knownTable } from "../scaling/tables.ts";
import { startWorker } from "../support/worker.ts";
import { surveyQuestions } from "./analytics-survey.ts";
import { httpCall } from "./http-call.ts";
import { cpuMs, median, ratios, table, timeMs } from "./measure.ts";

const rates = { lambdaPlus: 0.5, lambdaMinus: 1 };
const paper = { gamma: 2, zeta: 3, eta: 3, alphaStar: 0.063 };

/** The two calls take turns, so that a busy moment slows both. */
async function closedFormBesideHealth(worker) {
  const calls = [await httpCall(worker, "spreadAnalytics", { ...rates, alpha: 0.7 }), await httpCall(worker, "health")];
  const times = [[], []];
  for (let turn = 0; turn < 6000; turn++) times[turn % 2].push(await timeMs(calls[turn % 2], { runs: 1, warmUps: 0 }));
  const [ebb, peer] = times.map((all) => median(all.slice(1000)));
  ratios()({ task: "A closed-form call", ebb, peer, peerName: "/v1/health", atMost: 1.3 });
}

/** Calls that use up what a stranger is allowed. */
async function strangersCalls(worker) {
  const row = table("Call without a key", "Input", "HTTP, ms");
  for (const [id, size, input] of [
    ["spreadAnalytics", "2,500 values", { ...rates, alpha: "0:0.9:2500" }],
    ["spreadAnalytics", "mean spread at 3 times", { ...rates, alpha: 0.3, time: "10:30:3" }],
    ["spreadDistribution", "100,000 rows asked", { ...rates, alpha: 0.49, maxSpread: 100_000 }],
    ["firstPassage", "exact", { ...rates, alpha: 0.5, barrier: 40, horizon: 200 }],
    ["firstPassage", "150 values", { ...rates, alpha: "0:1.5:150", barrier: 200, horizon: 300 }],
    ["escape", "exact, 5,000 cells", { lambdaPlus: 1, epsilon: 0.0004 }],
    ["escape", "50 values", { lambdaPlus: 1, epsilon: "1e-6:1:50:log" }],
  ]) {
    row(id, size, await timeMs(await httpCall(worker, id, input), { warmUps: 2 }));
  }
}

/** The CPU time of seeded questions, with the full limit of work. */
async function survey(count = 30) {
  const ebb = createClient({ threads: 0 });
  const row = table("Question", "Median, ms", "90th percentile", "Longest", "Over 500 ms", "Exact");
  for (const [kind, questions] of Map.groupBy(surveyQuestions(count), ({ kind }) => kind)) {
    const [times, answers] = [[], []];
    for (const { id, input } of questions) times.push(await cpuMs(async () => answers.push(await ebb[id](input))));
    times.sort((a, b) => a - b);
    const isExact = ({ method = "exact", warnings }) =>
      method === "exact" && !warnings.some(({ code }) => code === "simulated");
    const shares = [times.filter((ms) => ms > 500), answers.filter(isExact)].map(
      ({ length }) => `${length} of ${count}`,
    );
    row(kind, median(times), times[Math.floor(0.9 * count)], times.at(-1), ...shares);
  }
}

async function stabilizedCurves() {
  const ebb = createClient({ threads: 0 });
  const row = table("Stabilized first passage at ten values of α: barrier", "CPU, ms");
  for (const barrier of [20, 40, 100]) {
    const input = { model: "stabilized", ...rates, alpha: "0:0.9:10", barrier, horizon: 200 };
    row(String(barrier), await cpuMs(() => ebb.firstPassage(input)));
  }
}

/** How near the estimates come to known exponents, and how often a 95% interval holds them. */
function scalingAccuracy(tables = 24) {
  const names = Object.keys(paper);
  const row = table("Exponents γ, ζ, η, α*", "Noise", ...names.map((name) => `${name}: rms error, covered`));
  for (const [truth, noise] of [
    [paper, 0.03],
    [paper, 0.1],
    [{ gamma: 1.5, zeta: 2, eta: 3.5, alphaStar: 0.3 }, 0.03],
    [{ gamma: 2.5, zeta: 4, eta: 1.5, alphaStar: 0.15 }, 0.03],
  ]) {
    const analyses = Array.from({ length: tables }, (_, seed) => {
      const cells = knownTable(truth, {
        hump: Object.values(humps)[seed % 3],
        shapeMoves: seed % 2 === 1,
        noise,
        seed,
      });
      return completed(analyzeScaling(cells, { resamples: 80, seed, work: Infinity }));
    });
    const cells = names.map((name) => {
      const squares = analyses.reduce((sum, analysis) => sum + (analysis[name].estimate / truth[name] - 1) ** 2, 0);
      const covered = analyses.filter(({ [name]: { low, high } }) => low <= truth[name] && truth[name] <= high);
      return `${(100 * Math.sqrt(squares / tables)).toFixed(1)}%, ${covered.length} of ${tables}`;
    });
    row(Object.values(truth).join(", "), `${100 * noise}%`, ...cells);
  }
}

export default async function analytics() {
  const worker = await startWorker({ vars: { EBB_KEYS: `bench:${"k".repeat(48)}` }, logs: [] });
  const local = await startWorker({ logs: [] });
  try {
    await closedFormBesideHealth(local);
    await strangersCalls(worker);
  } finally {
    await Promise.all([worker.stop(), local.stop()]);
  }
  await survey();
  await stabilizedCurves();
  scalingAccuracy();
}
