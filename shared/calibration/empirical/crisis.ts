/** The chance that the empirical model's spread passes its barrier in a given time, with the fit's uncertainty. */
import { randomNormal } from "d3-random";
import type { Steps } from "../../memory.ts";
import { warning } from "../../notes.ts";
import { wilsonInterval } from "../../numerics/estimate.ts";
import { openStream } from "../../numerics/random.ts";
import { sum } from "../../numerics/sums.ts";
import { runningReplicas } from "../../paths/replicas.ts";
import type { EmpiricalModel } from "../../spread/empirical/model.ts";
import { CHANGE_WORK, empiricalDynamics } from "../../spread/empirical/path.ts";
import { WORK_PER_SECOND, WorkMeter } from "../../work.ts";
import { type CrisisChance, type CrisisOptions, tooMuchWork } from "../spread/crisis.ts";
import type { Bounded } from "../spread/model.ts";
import { twoDigits } from "../spread/sample.ts";
import type { SpreadSeries } from "../spread/series.ts";
import type { EmpiricalFit } from "./model.ts";

/** The paths are dealt among this many draws of the coefficients. */
const DRAWS = 10;
const DRAW_STREAM = 12;
/** Unless `replicas` is given the paths take about this work, and number within these bounds. */
const [USUAL_WORK, LEAST_REPLICAS, MOST_REPLICAS] = [WORK_PER_SECOND / 2, 100, 1000];

/**
 * Paths under one draw agree more often than chance would have it, by a correlation ρ = Var(p)/p(1 − p). So the fit's
 * error and that of N paths are together those of a proportion in 1/(ρ + 1/N) trials.
 */
function effectiveTrials(crises: readonly number[], each: number): number {
  const share = sum(crises) / (DRAWS * each);
  const variance = sum(crises.map((count) => (count / each - share) ** 2)) / (DRAWS - 1);
  const correlation = (variance / (share * (1 - share)) - 1 / each) / (1 - 1 / each) || 0;
  return 1 / (Math.min(Math.max(correlation, 0), 1) + 1 / (DRAWS * each));
}

/** `changeRate` is the data's, for the price of a path. */
export function* empiricalChance(
  model: EmpiricalModel,
  fit: EmpiricalFit,
  { horizon, seed, replicas, changeRate }: CrisisOptions & { readonly changeRate: number },
  mostWork: number,
): Steps<CrisisChance> {
  const pathWork = CHANGE_WORK * (changeRate * horizon + 3);
  const usual = Math.min(Math.max(USUAL_WORK / pathWork, LEAST_REPLICAS), MOST_REPLICAS);
  const each = Math.ceil((replicas ?? usual) / DRAWS);
  if (DRAWS * each * pathWork > mostWork) throw tooMuchWork(horizon);
  const meter = new WorkMeter(2 * mostWork);
  const normal = randomNormal.source(openStream(seed, 0, DRAW_STREAM))();
  const crises: number[] = [];
  for (let draw = 0; draw < DRAWS; draw++) {
    const dynamics = empiricalDynamics({ ...model, fitted: fit.draw(normal) });
    const run = yield* runningReplicas({ dynamics, horizon, replicas: each, seed: DRAWS * seed + draw }, meter.left);
    if (run.endings.budget + run.endings.notStarted > 0) throw tooMuchWork(horizon);
    meter.spend(run.work);
    crises.push(run.endings.crisis);
  }
  const [estimate, trials] = [sum(crises) / (DRAWS * each), effectiveTrials(crises, each)];
  return { estimate, ...wilsonInterval(estimate * trials, trials), method: "simulation", replicas: DRAWS * each };
}

/** The share of the sample's successive spans of `horizon` in which the spread was wider than `barrier`. */
export function observedChance({ times, spreads }: SpreadSeries, barrier: number, horizon: number): Bounded {
  const spansWider = (than: number): number => {
    let [count, next] = [0, 0];
    for (let row = 0; row + 1 < times.length; row++) {
      if (!(spreads[row] > than)) continue;
      const end = Math.max(Math.ceil(times[row + 1] / horizon), next);
      count += end - Math.max(Math.floor(times[row] / horizon), next);
      next = end;
    }
    return count;
  };
  const [crises, spans] = [spansWider(barrier), spansWider(0)];
  return { estimate: crises / spans, ...wilsonInterval(crises, spans) };
}

/**
 * A model of the usual flow may lack what made the day's widest spreads, such as news. Where the sample belies its
 * chance, the sample's own share stands. Crises come in runs, so that is less sure than it looks: the interval spans both.
 */
export function checkedChance(simulated: CrisisChance, observed: Bounded) {
  const chance = { ...simulated, observed: observed.estimate };
  if (simulated.high >= observed.low && simulated.low <= observed.high) return { chance, notes: [] };
  const [low, high] = [Math.min(simulated.low, observed.low), Math.max(simulated.high, observed.high)];
  const message =
    `The chance of a crisis is the share of the sample's own horizons that had one, ${twoDigits(observed.estimate)}. ` +
    `Simulations of the model give ${twoDigits(simulated.estimate)}, so compare them only with one another.`;
  return {
    chance: { ...chance, estimate: observed.estimate, low, high, method: "sample" as const },
    notes: [warning("crises-differ", message)],
  };
}
