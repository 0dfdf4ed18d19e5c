/** Fig. 6 around a market: the chance of a crisis against α_K and β, simulated at that market's own λ, μ and ν₀. */
import { crossoverOf } from "../../crisis/crossover.ts";
import { mapSteps, type Steps } from "../../memory.ts";
import { expandRange } from "../../numerics/range.ts";
import { significant } from "../../numerics/rounding.ts";
import { runningReplicas } from "../../paths/replicas.ts";
import { type CrisisStatistics, crisisStatistics } from "../../paths/statistics.ts";
import { santaFeDynamics } from "../../santa-fe/dynamics.ts";
import type { SantaFeModel } from "../../santa-fe/model.ts";
import { WorkMeter } from "../../work.ts";

export interface MapOptions {
  readonly horizon: number;
  readonly replicas?: number;
  readonly seed: number;
}

/** The rows of the map, as multiples of the market's β. Its own row has more paths, for the distance is read from it. */
const BETA_FACTORS = [1 / 9, 1 / 3, 1, 3, 9];
const OWN_ROW_WEIGHT = 5;
const COLUMNS = 11;
/** The columns run from 0 to this multiple of a strength at which most pilot paths end in a crisis. */
const REACH = 2;
const [WEAKEST, STRONGEST, PILOT_PATHS] = [1e-3, 1e5, 3];
/** What the paths cost unless `replicas` is given, and how many a cell then has. */
const USUAL_WORK = 2e7;
const [LEAST_REPLICAS, MOST_REPLICAS] = [4, 20];

export interface StabilityMap {
  readonly replicas: number;
  readonly cells: readonly ({ alphaK: number; beta: number } & Pick<
    CrisisStatistics,
    "probability" | "probabilityLow" | "probabilityHigh"
  >)[];
  readonly crossover: readonly ({ beta: number } & ReturnType<typeof crossoverOf>)[];
}

/** Undefined if the paths would take more than `mostWork`. */
export function* stabilityMap(
  market: SantaFeModel,
  options: MapOptions,
  mostWork: number,
): Steps<StabilityMap | undefined> {
  const { horizon, seed } = options;
  const meter = new WorkMeter(mostWork);
  function* chanceAt(alphaK: number, beta: number, replicas: number): Steps<CrisisStatistics> {
    const dynamics = santaFeDynamics({ ...market, alphaK, beta });
    const { crisisTimes, work } = yield* runningReplicas({ dynamics, horizon, replicas, seed }, meter.left);
    meter.spend(work);
    return crisisStatistics(crisisTimes, horizon);
  }

  let [unstable, pilots] = [STRONGEST, 0];
  for (let stable = WEAKEST; unstable > 1.3 * stable; pilots += PILOT_PATHS) {
    const between = Math.sqrt(stable * unstable);
    if ((yield* chanceAt(between, market.beta, PILOT_PATHS)).probability > 0.5) unstable = between;
    else stable = between;
  }
  const roundWork = (meter.spent / pilots) * COLUMNS * (BETA_FACTORS.length - 1 + OWN_ROW_WEIGHT);
  const affordable = Math.floor(Math.min(USUAL_WORK, meter.left / 2) / roundWork);
  const replicas = options.replicas ?? Math.min(Math.max(affordable, LEAST_REPLICAS), MOST_REPLICAS);
  if (!meter.affords(replicas * roundWork)) return undefined;

  const strengths = expandRange({ from: 0, to: significant(REACH * unstable, 2), count: COLUMNS });
  const rows = yield* mapSteps(BETA_FACTORS, (factor) =>
    mapSteps(strengths, function* (alphaK) {
      const beta = factor * market.beta;
      const chance = yield* chanceAt(alphaK, beta, factor === 1 ? OWN_ROW_WEIGHT * replicas : replicas);
      const { probability, probabilityLow, probabilityHigh } = chance;
      return { alphaK, beta, probability, probabilityLow, probabilityHigh };
    }),
  );
  if (meter.left <= 0) return undefined;
  const crossover = rows.map((row) => ({
    beta: row[0].beta,
    ...crossoverOf(row.map((cell) => ({ ...cell, alpha: cell.alphaK }))),
  }));
  return { replicas, cells: rows.flat(), crossover };
}
