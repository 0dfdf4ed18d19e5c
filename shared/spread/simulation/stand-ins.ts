/** Simulations that stand in where no solver reaches, within the solvers' budget. Their seed is fixed, so answers repeat. */

import { completed } from "../../memory.ts";
import { type Estimate, withInterval } from "../../numerics/estimate.ts";
import type { Dynamics } from "../../paths/dynamics.ts";
import { Jackknife } from "../../paths/observers/batches.ts";
import { TimeAverage } from "../../paths/observers/time-average.ts";
import { longestHorizon, START_WORK } from "../../paths/path.ts";
import { type Observer, runReplicas } from "../../paths/replicas.ts";
import { splitReplicas } from "../../paths/split-replicas.ts";
import { LARGEST_POPULATION } from "../../paths/splitting.ts";
import { type CrisisStatistics, crisisStatistics } from "../../paths/statistics.ts";
import { WORK_PER_SECOND, type WorkMeter } from "../../work.ts";
import { closedForms } from "../closed-forms.ts";
import type { SpreadParameters } from "../parameters.ts";
import { spreadDynamics } from "./dynamics.ts";

const SEED = 1;
/** More would add little, as the error falls only with the square root. */
export const MOST_EVENTS = WORK_PER_SECOND;
/** These give a probability to ±0.005. */
const MOST_PATHS = 40_000;
/** The share of the least paths that is tried first, so that little is spent on paths that are too long. */
const TRIAL = 0.05;

/** With fewer crises than this among plain paths, splitting is tried. */
const FEW_CRISES = 100;
/** In plain paths, the most that splitting takes for each replica, as a rule. */
const SPLITTING_COST = 60;

/** Undefined when the budget pays for fewer than about `leastPaths`. */
export function simulatedPassage(
  dynamics: Dynamics,
  horizon: number,
  leastPaths: number,
  budget: WorkMeter,
): (CrisisStatistics & { lineages?: number }) | undefined {
  if (horizon > longestHorizon(dynamics) || !budget.affords(START_WORK * leastPaths)) return undefined;
  const run = (replicas: number, events: number): CrisisStatistics & { pathWork: number } => {
    const { crisisTimes, work } = runReplicas({ dynamics, horizon, replicas, seed: SEED }, events);
    budget.spend(work);
    return { ...crisisStatistics(crisisTimes, horizon), pathWork: work / crisisTimes.length };
  };
  const trial = run(TRIAL * leastPaths, TRIAL * budget.upTo(MOST_EVENTS));
  if (trial.replicas - trial.undecided < TRIAL * leastPaths) return undefined;
  const paths = Math.min(budget.upTo(MOST_EVENTS) / trial.pathWork, MOST_PATHS);

  // A tenth of the paths shows whether all of them would see enough crises.
  const forSplitting = Math.min((0.9 * budget.left) / (SPLITTING_COST * trial.pathWork), 2 * LARGEST_POPULATION);
  if (forSplitting >= leastPaths && run(Math.ceil(paths / 10), budget.left / 10).crises < FEW_CRISES / 10) {
    const experiment = { dynamics, horizon, replicas: Math.floor(forSplitting), seed: SEED };
    const { crisis, work } = completed(splitReplicas(experiment, 0.9 * budget.left));
    budget.spend(work);
    if (crisis) return crisis;
  }
  const events = budget.upTo(MOST_EVENTS);
  const statistics = run(Math.min(Math.ceil(events / START_WORK), MOST_PATHS), events);
  return statistics.replicas < leastPaths / 2 ? undefined : statistics;
}

/** For each batch: the integral of S, then the time at S = 1, 2, … `rows`, and the time above that. */
class TimeAtSpread extends TimeAverage {
  protected hold(duration: number): void {
    const { batch, spread } = this;
    batch[0] += spread * duration;
    batch[Math.min(spread, batch.length - 1)] += duration;
  }

  /** With the time at or above each spread. */
  jackknife(): Jackknife {
    for (const batch of this.batches) for (let n = batch.length - 2; n >= 1; n--) batch[n] += batch[n + 1];
    return new Jackknife(this.batches);
  }
}

export interface SimulatedLaw {
  readonly mean: number;
  /** P[S ≥ n], from n = 1 to one past the rows. */
  readonly survival: number[];
  /** The widest half of a 95% interval among them. */
  readonly error: number;
}

/** The time in which a stable spread forgets its start: the feedback's memory, and then that of the spread itself. */
function relaxationOf(model: SpreadParameters): number {
  const { alphaStar, openDrift } = closedForms(model);
  const slack = 1 - model.alpha / alphaStar;
  const ofSpread =
    model.type === "stabilized" ? 1 / model.lambdaMinus : (4 * model.lambdaMinus) / (slack * openDrift) ** 2;
  return 1 / (model.beta * slack) + ofSpread;
}

/** So many relaxation times leave each batch long enough to be nearly independent. */
const LEAST_RELAXATIONS = 300;
/** An opening and its closing, with the candidates that thinning turns away and the observer's share. */
const EVENTS_PER_OPENING = 5;
const ROW_WORK = 100;

/** The time average of one long path of a stable model. Undefined when the budget pays for too short a one. */
export function simulatedLaw(parameters: SpreadParameters, rows: number, budget: WorkMeter): SimulatedLaw | undefined {
  const { meanX, probabilityOpen } = closedForms(parameters);
  const openings = parameters.type === "stabilized" ? meanX : parameters.lambdaMinus * probabilityOpen;
  const events = budget.upTo(MOST_EVENTS) - ROW_WORK * rows;
  const horizon = Math.min(events / (EVENTS_PER_OPENING * openings), longestHorizon(parameters));
  const relaxation = relaxationOf(parameters);
  if (!(horizon >= LEAST_RELAXATIONS * relaxation)) return undefined;

  const dynamics = spreadDynamics({ ...parameters, barrier: Infinity });
  const experiment = { dynamics, horizon, replicas: 1, seed: SEED };
  const times = new TimeAtSpread(experiment, 10 * relaxation, rows + 2);
  runReplicas(experiment, events, [times]);
  budget.spend(events + ROW_WORK * rows);
  const jackknife = times.jackknife();
  const survival = Array.from({ length: rows + 1 }, (_, row) => jackknife.of((sums) => sums[row + 1] / sums[1]));
  return {
    mean: jackknife.totals[0] / jackknife.totals[1],
    survival: survival.map(({ estimate }) => estimate),
    error: Math.max(...survival.map(({ estimate, high }) => high - estimate)),
  };
}

/** Adds up the spreads at which paths end. */
class FinalSpread implements Observer {
  count = 0;
  sum = 0;
  squares = 0;
  #spread = 1;

  begin(): void {}

  change(_time: number, spread: number): void {
    this.#spread = spread;
  }

  end(_time: number, decided: boolean): void {
    if (!decided) return;
    this.count++;
    this.sum += this.#spread;
    this.squares += this.#spread ** 2;
  }
}

/** A mean is given only if its standard error is less than this share of it. */
const ROUGHEST_MEAN = 0.1;
const LEAST_MEAN_PATHS = 1000;

/** E[S] at a time. Undefined when the budget pays for too rough a mean. */
export function simulatedMeanSpread(
  parameters: SpreadParameters,
  time: number,
  budget: WorkMeter,
): Estimate | undefined {
  if (time > longestHorizon(parameters)) return undefined;
  const final = new FinalSpread();
  const experiment = { dynamics: spreadDynamics({ ...parameters, barrier: Infinity }), horizon: time, seed: SEED };
  budget.spend(runReplicas({ ...experiment, replicas: 2 * MOST_PATHS }, budget.upTo(MOST_EVENTS / 3), [final]).work);
  const mean = final.sum / final.count;
  const error = Math.sqrt(Math.max(final.squares / final.count - mean * mean, 0) / final.count);
  return final.count >= LEAST_MEAN_PATHS && error < ROUGHEST_MEAN * mean ? withInterval(mean, error) : undefined;
}
