/** Splitting against the exact chances: how often its intervals cover, and the work that it saves. */

import { fitEmpirical } from "../../shared/calibration/empirical/model.ts";
import { dynamicsOf } from "../../shared/crisis/models.ts";
import { estimateWork } from "../../shared/crisis/pilot.ts";
import { completed } from "../../shared/memory.ts";
import { runningReplicas } from "../../shared/paths/replicas.ts";
import { splitReplicas } from "../../shared/paths/split-replicas.ts";
import { exactPassage } from "../../shared/spread/passage/exact.ts";
import { WorkMeter } from "../../shared/work.ts";
import { seriesOf, simulateSpread } from "../calibration/oracles.ts";
import { leaping, mean as meanOf, replicate } from "../calibration/studies.ts";
import { table } from "./measure.ts";

const linear = { type: "linear", lambdaPlus: 0.5, lambdaMinus: 1, alpha: 0.3, beta: 1 };
const cases = [
  [{ ...linear, barrier: 52 }, 200],
  [{ ...linear, barrier: 71 }, 200],
  [{ ...linear, barrier: 98 }, 200],
  [{ ...linear, alpha: 0.7, barrier: 206 }, 30],
  [{ ...linear, type: "stabilized", alpha: 0.5, barrier: 25 }, 30],
];

export function againstExact(seeds = 100, replicas = 1000) {
  const row = table(
    "Model, α, N, T",
    "Exact",
    "Mean ÷ exact",
    "Relative error",
    `Covered, of ${seeds}`,
    "Plain work ÷ split work",
  );
  for (const [model, horizon] of cases) {
    const exact = exactPassage(model, { barrier: model.barrier, horizon }, new WorkMeter(Infinity)).probability;
    const experiment = { dynamics: dynamicsOf(model), horizon, replicas };
    const runs = Array.from({ length: seeds }, (_, seed) =>
      completed(splitReplicas({ ...experiment, seed }, Infinity)),
    );
    const mean = (of) => runs.reduce((sum, run) => sum + of(run), 0) / seeds;
    const squaredError = mean(({ crisis }) => (crisis.probability / exact - 1) ** 2);
    const plainWork = estimateWork(model, horizon, 1 / (exact * squaredError));
    row(
      [model.type, model.alpha, model.barrier, horizon].join(", "),
      exact.toExponential(1),
      mean(({ crisis }) => crisis.probability / exact).toFixed(2),
      Math.sqrt(squaredError).toFixed(2),
      String(runs.filter(({ crisis }) => crisis.probabilityLow <= exact && exact <= crisis.probabilityHigh).length),
      Number((plainWork / mean(({ work }) => work)).toPrecision(2)).toLocaleString("en"),
    );
  }
}

/** This model has no exact chance. Plain paths check the mean of the runs where they can, and that mean stands in. */
export function empirical(seeds = 100, replicas = 1000, plainReplicas = 2e6) {
  const { fitted } = completed(fitEmpirical(seriesOf(simulateSpread(leaping, 4000, 3)), leaping.lambdaPlus));
  const row = table(
    "Empirical: N, T",
    "Plain",
    "Split",
    "Relative error",
    `Covered, of ${seeds}`,
    "Plain work ÷ split work",
  );
  for (const barrier of [28, 40, 52]) {
    const experiment = { dynamics: dynamicsOf({ type: "empirical", alpha: 1, barrier, fitted }), horizon: 3, replicas };
    const runs = replicate(seeds, (seed) => completed(splitReplicas({ ...experiment, seed }, Infinity)));
    const plain = completed(runningReplicas({ ...experiment, replicas: plainReplicas, seed: 0 }, Infinity));
    const chance = meanOf(runs.map(({ crisis }) => crisis.probability));
    const squaredError = meanOf(runs.map(({ crisis }) => (crisis.probability / chance - 1) ** 2));
    const plainWork = plain.work / plainReplicas / (chance * squaredError);
    row(
      `${barrier}, ${experiment.horizon}`,
      `${plain.endings.crisis} in ${plainReplicas.toExponential()}`,
      chance.toExponential(2),
      Math.sqrt(squaredError).toFixed(2),
      String(runs.filter(({ crisis }) => crisis.probabilityLow <= chance && chance <= crisis.probabilityHigh).length),
      Number((plainWork / meanOf(runs.map(({ work }) => work))).toPrecision(2)).toLocaleString("en"),
    );
  }
}

export default function rare() {
  againstExact();
  console.log();
  empirical();
}
