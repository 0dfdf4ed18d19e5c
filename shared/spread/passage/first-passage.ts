/** The chance and time of a crisis, by the best method that a budget allows. */

import { LimitError } from "../../errors.ts";
import { info, type Note, notesAmong, warning } from "../../notes.ts";
import { type SplitStatistics, splittingNotes } from "../../paths/split-statistics.ts";
import { LEAST_CHANCE } from "../../paths/splitting.ts";
import type { CrisisStatistics } from "../../paths/statistics.ts";
import type { WorkMeter } from "../../work.ts";
import { hasChain, whyNotExact, withError } from "../chain/chain.ts";
import { EXACT_TOLERANCE, TRUNCATION_TOLERANCE } from "../chain/settle.ts";
import { closedForms } from "../closed-forms.ts";
import type { EmpiricalModel } from "../empirical/model.ts";
import { empiricalDynamics } from "../empirical/path.ts";
import { hasOneTickJumps } from "../jumps.ts";
import type { SpreadParameters } from "../parameters.ts";
import { BOUND_WORK } from "../simulation/chernoff.ts";
import { spreadDynamics } from "../simulation/dynamics.ts";
import { epsilonOf, type SpreadModel, withoutEpsilon } from "../simulation/model.ts";
import { simulatedPassage } from "../simulation/stand-ins.ts";
import { logMostChance } from "./bound.ts";
import { branchingPassage } from "./branching.ts";
import { brownianPassage } from "./brownian.ts";
import { freeDensity, reflectedDensity } from "./brownian-density.ts";
import { chainPassage } from "./exact.ts";
import { type Crossing, never, type Passage } from "./passage.ts";

export const passageMethods = ["exact", "truncated", "reflected", "branching", "simulated", "bounded"] as const;

interface Solution extends Passage {
  readonly method: (typeof passageMethods)[number];
  /** The 95% interval of a simulated chance, or the range of a bounded one. */
  readonly probabilityLow?: number;
  readonly probabilityHigh?: number;
  readonly notes: Note[];
}

export interface FirstPassage extends Solution {
  /** Brownian motion with the drift and diffusion of an open spread. NaN where those do not exist. */
  readonly approximations: { readonly free: Passage; readonly reflected: Passage };
}

const UNDEFINED: Passage = { probability: Number.NaN, meanTime: Number.NaN, susceptibility: Number.NaN };

const RARE = 0.01;

/** The conditions under which the reflected motion is poor, and which of them hold here. */
function reflectedCaveats(model: SpreadParameters, { barrier }: Crossing, { probability, meanTime }: Passage): Note[] {
  const slack = 1 - model.alpha / closedForms(model).alphaStar;
  const conditions = {
    "the barrier is not far above the size of a burst of openings": barrier < 100 / slack ** 2,
    "the time is not far above the feedback's memory": meanTime < 100 / (model.beta * slack),
    "a crisis is rare, when it understates the chance": probability < RARE,
  };
  const all = Object.keys(conditions) as (keyof typeof conditions)[];
  const holding = all.filter((condition) => conditions[condition]);
  return [
    info("brownian-limits", `Brownian motion with a wall at S = 1 is poor if ${all.join(", or if ")}.`),
    holding.length > 0
      ? warning("brownian-poor", `Here ${holding.join("; ")}. Check it by simulation.`)
      : info("brownian-sound", "None of these holds here."),
  ];
}

const BRANCHING_CAVEAT = warning(
  "branching-approximation",
  "The branching approximation takes the openings for their mean times a gamma factor. It is poor for a rare " +
    "crisis, and for a barrier that is not far above lambdaMinus times the crisis time.",
);

const BURSTS_CAVEAT = warning(
  "brownian-misses-bursts",
  "Brownian motion misses the power-law bursts of price feedback. It can be off by a factor of three, and for a rare " +
    "crisis by orders of magnitude.",
);

function byChain(model: SpreadParameters, crossing: Crossing, budget: WorkMeter): Solution | undefined {
  const solved = hasChain(model) ? chainPassage(model, crossing, budget, TRUNCATION_TOLERANCE) : undefined;
  if (!solved) return undefined;
  const { method, notes } = withError(solved.error, EXACT_TOLERANCE);
  return { method, ...solved.passage, notes };
}

/** The least that the interval of split paths comes down to. */
const PAST_SPLITTING = LEAST_CHANCE / 100;

function byBound(model: SpreadParameters, crossing: Crossing, budget: WorkMeter): Solution | undefined {
  if (!hasChain(model) || !budget.affords(BOUND_WORK)) return undefined;
  budget.spend(BOUND_WORK);
  const probabilityHigh = Math.exp(logMostChance(model, crossing));
  if (!(probabilityHigh < PAST_SPLITTING)) return undefined;
  const note = warning(
    "bounded",
    "The crisis is too rare to simulate. Its chance is given as 0, and is below probabilityHigh.",
  );
  return { method: "bounded", ...never(crossing), probabilityLow: 0, probabilityHigh, notes: [note] };
}

function byFormula(model: SpreadParameters, crossing: Crossing, reflected: Passage): Solution | undefined {
  if (reflected !== UNDEFINED) {
    const notes = model.type === "linear" ? reflectedCaveats(model, crossing, reflected) : [BURSTS_CAVEAT];
    return { method: "reflected", ...reflected, notes };
  }
  if (model.type !== "linear") return undefined;
  return { method: "branching", ...branchingPassage(model, crossing), notes: [BRANCHING_CAVEAT] };
}

const FEWEST_PATHS = 100;
/** The linear model's formulas are good enough that it takes more paths to better them. */
const LEAST_PATHS = { linear: 300, stabilized: FEWEST_PATHS, "price-feedback": FEWEST_PATHS };

const marginOf = (paths: CrisisStatistics): string => (paths.probabilityHigh - paths.probabilityLow).toExponential(0);

function asSolution(paths: CrisisStatistics & Partial<SplitStatistics>): Solution {
  const { probability, probabilityLow, probabilityHigh, meanTime, susceptibility, lineages } = paths;
  const how = lineages === undefined ? "simulated" : "simulated, by splitting";
  const note = warning(
    "simulated",
    `The answer is ${how}. The 95% interval of probability is about ${marginOf(paths)} wide.`,
  );
  const notes = [note, ...(lineages === undefined ? [] : splittingNotes([paths]))];
  return { method: "simulated", probability, probabilityLow, probabilityHigh, meanTime, susceptibility, notes };
}

const agrees = (formula: Passage, paths: CrisisStatistics): boolean =>
  (["probability", "meanTime", "susceptibility"] as const).every(
    (name) => formula[name] >= paths[`${name}Low`] && formula[name] <= paths[`${name}High`],
  );

/** An interval that reaches down to 0 would agree with any tiny chance. */
const pinsChance = ({ probabilityLow, probabilityHigh }: CrisisStatistics): boolean =>
  probabilityHigh < 2 * probabilityLow;

/** A stable market with price feedback meets its rare crises in one burst, which Brownian motion takes for impossible. */
const missesBursts = (model: SpreadParameters): boolean => !hasChain(model) && closedForms(model).regime === "stable";

const RARE_UNKNOWN = warning(
  "rare-unknown",
  "probability and susceptibility are null: the crisis looks rare, and there this approximation can be off by orders " +
    "of magnitude. Ask for this value alone, for the exact chance or an interval.",
  "own-machine",
);

/** With no paths to check it, a formula is trusted only in the bulk of its law. */
function unchecked(model: SpreadParameters, formula: Solution): Solution | undefined {
  if (formula.probability >= RARE) return formula;
  if (missesBursts(model)) return undefined;
  return { ...formula, probability: Number.NaN, susceptibility: Number.NaN, notes: [RARE_UNKNOWN, ...formula.notes] };
}

/** A formula has no noise, so it stands where simulated paths bear it out. Paths that saw no crisis only bound its chance. */
function byApproximation(
  model: SpreadParameters,
  crossing: Crossing,
  reflected: Passage,
  budget: WorkMeter,
): Solution | undefined {
  const formula = byFormula(model, crossing, reflected);
  const paths = simulatedPassage(
    spreadDynamics({ ...model, ...crossing }),
    crossing.horizon,
    LEAST_PATHS[model.type],
    budget,
  );
  if (!paths) return formula && unchecked(model, formula);
  if (formula && pinsChance(paths) && agrees(formula, paths)) {
    const check = `Simulated paths agree, within their 95% intervals. That of probability is about ${marginOf(paths)} wide.`;
    return { ...formula, notes: [info("simulation-agrees", check), ...formula.notes] };
  }
  return asSolution(paths);
}

function tooLong(why: Note): LimitError {
  const fault = `${why.message} No formula holds here, and the paths are too long to simulate.`;
  const advice = "Lower the barrier or the horizon, or ask for fewer values at once.";
  return new LimitError("work", `${fault} ${advice}`, { field: "barrier", remedy: "simulation" });
}

/** What it is about a model that leaves it with no formula at all. */
function unsolvedPart(model: SpreadModel | EmpiricalModel): string | undefined {
  if (model.type === "empirical") return "The empirical model";
  if (epsilonOf(model) > 0) return "The quadratic model";
  if (model.schedule?.length) return "A model with a schedule";
  return hasOneTickJumps(model) ? undefined : "A model with jumps of several ticks";
}

export function firstPassage(model: SpreadModel | EmpiricalModel, horizon: number, budget: WorkMeter): FirstPassage {
  const unsolved = unsolvedPart(model);
  if (!unsolved && model.type !== "empirical")
    return solvedPassage(withoutEpsilon(model), { barrier: model.barrier, horizon }, budget);
  const why = warning("not-exact", `${unsolved} has no exact solution.`);
  const dynamics = model.type === "empirical" ? empiricalDynamics(model) : spreadDynamics(model);
  const paths = simulatedPassage(dynamics, horizon, FEWEST_PATHS, budget);
  if (!paths) throw tooLong(why);
  const { notes, ...solution } = asSolution(paths);
  return { ...solution, approximations: { free: UNDEFINED, reflected: UNDEFINED }, notes: [why, ...notes] };
}

function solvedPassage(model: SpreadParameters, crossing: Crossing, budget: WorkMeter): FirstPassage {
  const forms = closedForms(model);
  const isDiffusive = Number.isFinite(forms.diffusion);
  const [free, reflected] = [freeDensity, reflectedDensity].map((density) =>
    isDiffusive ? brownianPassage(density, forms, crossing) : UNDEFINED,
  );
  // First, since the chain may use up the budget.
  const bounded = byBound(model, crossing, budget);
  const solved = byChain(model, crossing, budget);
  const solution = solved ?? bounded ?? byApproximation(model, crossing, reflected, budget);
  const why = whyNotExact(model);
  if (!solution) throw tooLong(why);
  const noDiffusion = info("no-diffusion", "The Brownian approximations need a finite D, which this model lacks.");
  const notes = notesAmong(!solved && why, ...solution.notes, !isDiffusive && noDiffusion);
  return { ...solution, approximations: { free, reflected }, notes };
}
