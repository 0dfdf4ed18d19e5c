/** The highest maximum of each family on one table, from several starts. */

import { mapSteps, type Steps } from "../../memory.ts";
import { weightedSum } from "../../numerics/dense.ts";
import type { WorkMeter } from "../../work.ts";
import {
  type Embedding,
  type Family,
  type Link,
  type MomentStarts,
  type NestedStarts,
  withLink,
} from "../families/family.ts";
import { type FitData, isConstant, type Predictor, pilotOf } from "./data.ts";
import { Likelihood } from "./likelihood.ts";
import { type Optimum, optimise, SKEWED } from "./optimum.ts";
import { firstLambdas, hasClosedIn, type Tuned, tuneSmoothness } from "./smoothing.ts";
import { meanStart, momentStart, moved, sharpStart } from "./starts.ts";

export interface Solution extends Tuned {
  readonly likelihood: Likelihood;
  readonly starts: number;
  /** The deviances of lower maxima that other starts ended at. */
  readonly otherMaxima: readonly number[];
}

/** A lead in log-likelihood on the pilot's rows that chance cannot give, and all the rows will not overturn. */
const DECISIVE = 25;
const SAME_VALUE = 1e-5;

type Optimiser = (start: Float64Array, held?: Predictor) => Steps<Optimum>;

/** Highest first, and among equals a verified maximum. */
const byLikelihood = (a: Optimum, b: Optimum): number =>
  Math.abs(a.value - b.value) > SAME_VALUE ? b.value - a.value : Number(!!a.fault) - Number(!!b.fault);

const distinctMaxima = (optima: readonly Optimum[]): Optimum[] =>
  optima
    .filter(({ fault }) => !fault)
    .filter((optimum, k, all) => k === 0 || all[k - 1].value - optimum.value > SAME_VALUE);

/** With σ constant and the usual link, each family's likelihood has one maximum, so one start that arrives will do. */
function* fromMoments(
  starts: MomentStarts,
  likelihood: Likelihood,
  from: Optimiser,
  scoring?: boolean,
): Steps<Optimum[]> {
  const [, sigma] = likelihood.predictors;
  // The first step of scoring is itself a least-squares fit.
  const start = momentStart(likelihood, starts, scoring ? "flat" : "fitted");
  const first = yield* from(start);
  if (isConstant(sigma) && !first.fault) return [first];
  const second = yield* from(momentStart(likelihood, starts, scoring ? "fitted" : "flat"));
  return isConstant(sigma) ? [first, second] : [first, second, yield* from((yield* from(start, sigma)).x)];
}

export interface SearchOptions {
  readonly link?: Link;
  readonly scoring?: boolean;
  /** Multiplies the first λ of each penalised term of σ and ν. */
  readonly stiffness?: number;
}

export class Search {
  private readonly data: FitData;
  private readonly meter: WorkMeter;
  private readonly options: SearchOptions;
  private readonly pilot?: Search;
  private readonly explored = new Map<Family, Optimum[]>();

  constructor(data: FitData, meter: WorkMeter, options: SearchOptions) {
    const pilot = pilotOf(data);
    this.data = data;
    this.meter = meter;
    this.options = options;
    this.pilot = pilot && new Search(pilot, meter, options);
  }

  *solve(family: Family): Steps<Solution> {
    const likelihood = this.likelihood(family);
    const optima = yield* this.explore(family);
    const isTuned = likelihood.smooths.some(({ lambda }) => lambda === undefined);
    const { fault } = optima[0];
    const isTooLoose = fault ? fault !== "shape" && fault !== "work" : hasClosedIn(likelihood, optima[0]);
    if (isTooLoose && isTuned && !this.options.stiffness) {
      return yield* new Search(this.data, this.meter, { ...this.options, stiffness: 1000 }).solve(family);
    }
    const refit = (x: Float64Array, lambdas: readonly number[]): Steps<Optimum> =>
      optimise(likelihood, this.meter, x, lambdas);
    const { best, isRestrained } = yield* tuneSmoothness(likelihood, optima[0], refit);
    const others = isTuned ? [] : distinctMaxima(optima).filter((optimum) => optimum !== best);
    const starts = Math.max(optima.length, this.pilot?.explored.get(family)?.length ?? 0);
    const otherMaxima = others.map(({ logLikelihood }) => -2 * logLikelihood);
    return { likelihood, best, starts, isRestrained, otherMaxima };
  }

  private likelihood(family: Family): Likelihood {
    return new Likelihood(this.data, withLink(family, this.options.link));
  }

  /** Where each start ended, highest first, with any λ that is to be estimated at its first value. */
  private *explore(family: Family): Steps<Optimum[]> {
    const known = this.explored.get(family);
    if (known) return known;
    const likelihood = this.likelihood(family);
    const lambdas = firstLambdas(likelihood, this.options.stiffness ?? 1);
    const { meter, options } = this;
    const ends: Optimum[] = [];
    function* from(start: Float64Array, held?: Predictor): Steps<Optimum> {
      const end = yield* optimise(likelihood, meter, start, lambdas, { held, scoring: options.scoring, known: ends });
      ends.push(end);
      return end;
    }
    const optima = (yield* mapSteps(yield* this.pilotStarts(family), from)).sort(byLikelihood);
    const arrived = optima.length > 0 && !optima[0].fault;
    const { starts } = family;
    if ("contains" in starts) {
      const rivals = arrived ? yield* this.above(family, starts.contains, optima[0].value) : starts.contains;
      optima.push(...(yield* this.fromContained(rivals, starts, likelihood, from)));
    } else if (!arrived && likelihood.family !== family) optima.push(yield* from(meanStart(likelihood, starts)));
    else if (!arrived) optima.push(...(yield* fromMoments(starts, likelihood, from, this.options.scoring)));
    this.explored.set(family, optima.sort(byLikelihood));
    return optima;
  }

  private *pilotStarts(family: Family): Steps<Float64Array[]> {
    const [, sigma] = this.data.predictors;
    const { starts, link } = family;
    const isExact =
      "isLeastSquares" in starts && link === (this.options.link ?? link) && isConstant(sigma) && !this.data.censored;
    if (!this.pilot || isExact) return [];
    const maxima = distinctMaxima(yield* this.pilot.explore(family));
    return maxima.filter(({ value }) => this.onPilot(maxima[0].value - value) < DECISIVE).map(({ x }) => x);
  }

  /** The contained families that beat this log-likelihood. Those that the pilot rules out are not fitted to all the rows. */
  private *above(family: Family, contained: readonly Embedding[], value: number): Steps<Embedding[]> {
    const { pilot } = this;
    const better: Embedding[] = [];
    for (const rival of contained) {
      const lead = pilot ? (yield* pilot.best(family)).value - (yield* pilot.best(rival.family)).value : 0;
      if (this.onPilot(lead) < DECISIVE && (yield* this.best(rival.family)).value > value) better.push(rival);
    }
    return better;
  }

  private *best(family: Family): Steps<Optimum> {
    return (yield* this.explore(family))[0];
  }

  /** A difference of log-likelihoods with the pilot's rows counted once each. */
  private onPilot(difference: number): number {
    const weights = this.pilot?.data.weights ?? Float64Array.of(1);
    return (difference * weights.length) / weightedSum(weights);
  }

  /**
   * From each of these families, and from near a sharp end. Where ν has covariates, also by way of the best constant ν,
   * and from the opposite shape, which counts only if it ends at a maximum.
   */
  private *fromContained(
    rivals: readonly Embedding[],
    nested: NestedStarts,
    likelihood: Likelihood,
    from: Optimiser,
  ): Steps<Optimum[]> {
    const [, , nu] = likelihood.predictors;
    const bests = yield* mapSteps(rivals, ({ family }) => this.best(family));
    const order = [...rivals.keys()].sort((a, b) => byLikelihood(bests[a], bests[b]));
    const starts = order.map((k) => moved(likelihood, bests[k].x, rivals[k].embed));
    if (starts.length === 0) return [];
    const first = yield* from(starts[0]);
    // On a long table the pilot has tried the other starts, and following a runaway again would spend all the work.
    if (this.pilot && first.fault === "shape") return [first];
    const others = isConstant(nu) ? starts.slice(1) : [...starts.slice(1), (yield* from(starts[0], nu)).x];
    const optima = [first, ...(yield* mapSteps(others, from))];
    if (!isConstant(nu) && !this.pilot) {
      const { family, embed } = nested.opposite;
      const opposite = yield* from(moved(likelihood, (yield* this.best(family)).x, embed));
      if (!opposite.fault) optima.push(opposite);
    }
    const [best] = optima.sort(byLikelihood);
    const mayBeLocal = !best.fault && best.largestShape > SKEWED && likelihood.predictors.slice(1).every(isConstant);
    return mayBeLocal ? [...optima, yield* from(sharpStart(likelihood, nested, best.x))] : optima;
  }
}
