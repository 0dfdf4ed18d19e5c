/** The highest maximum of each family on one problem, from several starts. */

import type { Link } from "../families/family.ts";
import { type FamilyName, familyOf } from "../families/index.ts";
import { climb, type Summit } from "./climb.ts";
import { Likelihood } from "./likelihood.ts";
import { isConstant, type Predictor, type Problem, pilotOf } from "./problem.ts";
import { FIRST_LAMBDA, tuneSmoothness } from "./smoothing.ts";
import { embed, meanStart, momentStart } from "./starts.ts";
import type { Budget } from "./work.ts";

export interface Solution {
  readonly likelihood: Likelihood;
  readonly best: Summit;
  readonly starts: number;
  /** The deviances of lower maxima that other starts ended at. */
  readonly otherMaxima: readonly number[];
}

const CONTAINED = ["lognormal", "gamma", "weibull"] as const;
/** A lead in log-likelihood on the pilot's rows that chance cannot give, and all the rows will not overturn. */
const DECISIVE = 25;
const SAME_HEIGHT = 1e-5;

/** Highest first, and among equals a verified maximum. */
const byHeight = (a: Summit, b: Summit): number =>
  Math.abs(a.value - b.value) > SAME_HEIGHT ? b.value - a.value : Number(!!a.fault) - Number(!!b.fault);

const distinctMaxima = (summits: readonly Summit[]): Summit[] =>
  summits
    .filter(({ fault }) => !fault)
    .filter((summit, k, all) => k === 0 || all[k - 1].value - summit.value > SAME_HEIGHT);

export class Search {
  readonly problem: Problem;
  private readonly budget: Budget;
  private readonly link?: Link;
  private readonly pilot?: Search;
  private readonly explored = new Map<FamilyName, Summit[]>();

  constructor(problem: Problem, budget: Budget, link?: Link) {
    const pilot = pilotOf(problem);
    this.problem = problem;
    this.budget = budget;
    this.link = link;
    this.pilot = pilot && new Search(pilot, budget, link);
  }

  likelihood(family: FamilyName): Likelihood {
    return new Likelihood(this.problem, familyOf({ family, link: this.link }));
  }

  solve(family: FamilyName): Solution {
    const likelihood = this.likelihood(family);
    const summits = this.explore(family);
    const refit = (x: Float64Array, lambdas: readonly number[]): Summit => climb(likelihood, this.budget, x, lambdas);
    const best = tuneSmoothness(likelihood, summits[0], refit);
    const others = best === summits[0] ? distinctMaxima(summits).filter((summit) => summit !== best) : [];
    const starts = Math.max(summits.length, this.pilot?.explored.get(family)?.length ?? 0);
    return { likelihood, best, starts, otherMaxima: others.map(({ logLikelihood }) => -2 * logLikelihood) };
  }

  /** Where each start ended, highest first, with any λ that is to be estimated at its first value. */
  private explore(family: FamilyName): Summit[] {
    const known = this.explored.get(family);
    if (known) return known;
    const likelihood = this.likelihood(family);
    const lambdas = likelihood.smooths.map(({ lambda }) => lambda ?? FIRST_LAMBDA);
    const from = (start: Float64Array, held?: Predictor): Summit =>
      climb(likelihood, this.budget, start, lambdas, held);
    const summits = this.pilotStarts(family).map((start) => from(start));
    if (summits.length === 0 || summits.some(({ fault }) => fault)) {
      summits.push(
        ...(family === "generalized-gamma"
          ? this.fromContained(likelihood, from)
          : this.fromMoments(family, likelihood, from)),
      );
    } else if (family === "generalized-gamma") {
      const height = Math.max(...summits.map(({ value }) => value));
      const rivals = CONTAINED.filter((rival) => !this.pilotRulesOut(rival) && this.explore(rival)[0].value > height);
      summits.push(...rivals.map((rival) => from(embed(likelihood, rival, this.explore(rival)[0].x))));
    }
    this.explored.set(family, summits.sort(byHeight));
    return summits;
  }

  private pilotStarts(family: FamilyName): Float64Array[] {
    // Least squares on all the rows is already the answer.
    const [, sigma] = this.problem.predictors;
    const isExact = family === "lognormal" && isConstant(sigma) && !this.problem.censored;
    if (!this.pilot || isExact) return [];
    const maxima = distinctMaxima(this.pilot.explore(family));
    return maxima.filter(({ value }) => this.onPilot(maxima[0].value - value) < DECISIVE).map(({ x }) => x);
  }

  private pilotRulesOut(rival: FamilyName): boolean {
    const height = (family: FamilyName): number => this.pilot?.explore(family)[0].value ?? 0;
    return this.onPilot(height("generalized-gamma") - height(rival)) > DECISIVE;
  }

  /** A difference of log-likelihoods with the pilot's rows counted once each. */
  private onPilot(difference: number): number {
    const weights = this.pilot?.problem.weights ?? Float64Array.of(1);
    return (difference * weights.length) / weights.reduce((sum, weight) => sum + weight);
  }

  /** With σ constant and the usual link, each family's likelihood has one maximum, so one start that arrives will do. */
  private fromMoments(family: FamilyName, likelihood: Likelihood, from: Climber): Summit[] {
    const [, sigma] = likelihood.predictors;
    if (likelihood.family.link !== familyOf({ family }).link) return [from(meanStart(likelihood, family))];
    const fitted = momentStart(likelihood, family, "fitted");
    const first = from(fitted);
    if (isConstant(sigma) && !first.fault) return [first];
    const flat = from(momentStart(likelihood, family, "flat"));
    return isConstant(sigma) ? [first, flat] : [first, flat, from(from(fitted, sigma).x)];
  }

  /** From each family that it contains, and where ν has covariates also by way of the best constant ν. */
  private fromContained(likelihood: Likelihood, from: Climber): Summit[] {
    const [, , nu] = likelihood.predictors;
    const summits = CONTAINED.map((family) => ({ family, ...this.explore(family)[0] })).sort(byHeight);
    const starts = summits.map(({ family, x }) => embed(likelihood, family, x));
    if (!isConstant(nu)) starts.push(from(starts[0], nu).x);
    return starts.map((start) => from(start));
  }
}

type Climber = (start: Float64Array, held?: Predictor) => Summit;
