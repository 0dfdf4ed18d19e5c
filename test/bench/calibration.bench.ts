import { mkdirSync, writeFileSync } from "node:fs";
import { fitLinearOpenings } from "../../shared/calibration/spread/openings.ts";
import { openingsOf } from "../../shared/calibration/spread/series.ts";
import { seriesOf, simulateSpread } from "../calibration/oracles.ts";
import { median, ratios, runPeer } from "./measure.ts";

/** CPU time, as the peer reports. Its clock is coarse, so each reading is of twenty runs. */
function cpuMs(work) {
  const times = Array.from({ length: 7 }, () => {
    const before = process.threadCpuUsage();
    for (let run = 0; run < 20; run++) work();
    const { user, system } = process.threadCpuUsage(before);
    return (user + system) / 20_000;
  });
  return median(times.slice(2));
}

/** The first 100,000 openings of a path, with nothing after the last. */
function openingsFor({ alpha, beta }) {
  const count = 100_000;
  const model = { lambdaPlus: 1 - alpha, lambdaMinus: 0, alpha, beta };
  const { time, spread } = simulateSpread(model, 1.1 * count, 1);
  return openingsOf(seriesOf({ time: time.slice(0, count + 1), spread: spread.slice(0, count + 1) }));
}

export default function () {
  // The peer starts from α = 0.5 and β = 1, which in the last case is the answer.
  const models = [
    { alpha: 0.3, beta: 2 },
    { alpha: 0.8, beta: 0.1 },
    { alpha: 0.4, beta: 100 },
    { alpha: 0.3, beta: 0.05 },
    { alpha: 0.5, beta: 1 },
  ];
  const samples = models.map(openingsFor);
  mkdirSync(".build/bench", { recursive: true });
  const paths = samples.map(({ gaps }, k) => {
    writeFileSync(`.build/bench/gaps-${k}.bin`, gaps);
    return `.build/bench/gaps-${k}.bin`;
  });
  const peers = runPeer("python", "test/bench/hawkes-lbfgs.py", ...paths);
  if (!peers) return;
  for (const sample of samples) cpuMs(() => fitLinearOpenings(sample));
  const row = ratios();
  for (const [k, { alpha, beta }] of models.entries()) {
    const gain = fitLinearOpenings(samples[k]).logLikelihood - peers[k].logLikelihood;
    if (!(gain > -0.01 && gain < 1)) throw new Error(`The two maxima differ by ${gain}`);
    row({
      task: `Hawkes fit with free decay, 100,000 events at one a second, α = ${alpha}, β = ${beta}`,
      ebb: cpuMs(() => fitLinearOpenings(samples[k])),
      peer: peers[k].ms,
      peerName: `L-BFGS-B and Numba, ${peers[k].evaluations} evaluations`,
      atLeast: 2,
    });
  }
}
