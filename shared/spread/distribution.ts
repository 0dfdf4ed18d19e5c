/** The stationary law of the spread in Eqs. 8, 13 and 25. It is geometric only at α = 0 or, without price feedback, far in the tail. */

import { InputError, LimitError } from "../errors.ts";
import { info, type Note, notesAmong, warning } from "../notes.ts";
import { significant } from "../numerics/rounding.ts";
import { MULTIPLY_ADD, type WorkMeter } from "../work.ts";
import { hasChain, whyNotExact, withError } from "./chain/chain.ts";
import { type Settled, settle, TRUNCATION_TOLERANCE } from "./chain/settle.ts";
import { closedForms } from "./closed-forms.ts";
import { requireOneTick } from "./jumps.ts";
import type { SpreadParameters } from "./parameters.ts";
import { MOST_EVENTS, simulatedLaw } from "./simulation/stand-ins.ts";
import { type Law, lawSolver } from "./stationary/laws.ts";
import { linearTailRatio, stabilizedTailRatio } from "./stationary/tail-ratio.ts";

export const lawMethods = ["exact", "truncated", "simulated"] as const;

export interface SpreadDistribution {
  /** `truncated` when the budget ended before the chain had enough phases. */
  readonly method: (typeof lawMethods)[number];
  readonly mean: number;
  readonly tailRatio: number;
  /** From S = 1 up. */
  readonly probability: number[];
  readonly survival: number[];
  readonly notes: Note[];
}

const TOLERANCE = 1e-9;
export const DEFAULT_ROWS = 1000;
const MOST_SIMULATED_ROWS = 10_000;
const ROW_WORK = 50;

const COMPARED_ROWS = 8;

/** The largest gap between the first survivals of two laws. Modes can get a mean right before they do these. */
function distance(a: Law, b: Law): number {
  const [first, second] = [a, b].map((law) => {
    const survivals: number[] = [];
    for (const [survival] of law.levels()) if (survivals.push(survival) === COMPARED_ROWS) break;
    return survivals;
  });
  return Math.max(...first.map((survival, row) => Math.abs(survival - second[row])));
}

/** The law with the fewest phases that settle it, or else the best within the budget. */
function settledLaw(model: SpreadParameters, budget: WorkMeter): Settled<Law> | undefined {
  const rounding = 1e-14 / (1 - (closedForms(model).probabilityOpen || 0));
  const solver = lawSolver(model);
  // A search that may end with nothing leaves work for a simulation.
  const spare = Math.min(0.4 * budget.left, MOST_EVENTS);
  const work = (size: number): number => solver.work(size) + spare;
  const change = (now: Law, before: Law): number => {
    const ofMean = Math.abs(now.meanExcess / before.meanExcess - 1);
    return Math.max(ofMean < rounding ? 0 : ofMean, distance(now, before));
  };
  return settle(
    model,
    { time: Infinity, barrier: Infinity, tolerance: TOLERANCE, work, probe: solver.solve, change },
    budget,
  );
}

function requireStationary(model: SpreadParameters): void {
  requireOneTick(model, "The stationary law");
  const { regime, alphaC } = closedForms(model);
  if (regime === "stable") return;
  const remedy =
    alphaC > 0 ? `Give an alpha below ${significant(alphaC, 12)}.` : "Give a lambdaPlus below lambdaMinus.";
  throw new InputError(`At alpha = ${model.alpha} the spread is ${regime} and has no stationary law. ${remedy}`, {
    field: alphaC > 0 ? "alpha" : "lambdaPlus",
  });
}

type Found = Omit<SpreadDistribution, "tailRatio">;

function byChain(model: SpreadParameters, maxSpread: number | undefined, budget: WorkMeter): Found | undefined {
  if (!hasChain(model)) return undefined;
  const settled = settledLaw(model, budget);
  if (!settled || settled.error >= TRUNCATION_TOLERANCE) return undefined;
  const { value: law, error, chain } = settled;
  const { method, notes } = withError(error, TOLERANCE);

  const [probability, survival]: number[][] = [[], []];
  for (const [fromHereUp, here] of law.levels()) {
    if (survival.length === maxSpread || (!maxSpread && fromHereUp < TOLERANCE)) break;
    if ((!maxSpread && survival.length === DEFAULT_ROWS) || (survival.length >= 10 && !budget.affords(0))) {
      const why = budget.isSpent ? "the work limit" : "the default. Give maxSpread for more";
      notes.push(warning("rows-cut-short", `The rows end before the tail does, at ${why}.`));
      break;
    }
    budget.spend(ROW_WORK + 4 * chain.phases.size ** 2 * MULTIPLY_ADD);
    survival.push(Math.min(Math.max(fromHereUp, 0), survival.at(-1) ?? 1));
    probability.push(Math.min(Math.max(here, 0), 1));
  }
  return { method, mean: 1 + law.meanExcess, probability, survival, notes };
}

function bySimulation(model: SpreadParameters, maxSpread: number | undefined, budget: WorkMeter): Found | undefined {
  const law = simulatedLaw(model, Math.min(maxSpread ?? DEFAULT_ROWS, MOST_SIMULATED_ROWS), budget);
  if (!law) return undefined;
  const survival = law.survival.slice(0, -1).filter((chance) => chance > 0);
  const { stationaryMean = law.mean, tailExponent = Infinity } = closedForms(model);
  const accuracy = `Each survival is within about ${law.error.toExponential(0)} at 95%`;
  const simulated = `The law is simulated. ${accuracy}, and the rows end at the widest spread that was seen, or sooner.`;
  const isHeavy = tailExponent > 1 && tailExponent <= 2;
  const notes = notesAmong(
    whyNotExact(model),
    warning("simulated", simulated),
    tailExponent < Infinity && info("power-law-tail", "tailRatio is 1: the tail is a power law.", "spread-analytics"),
    tailExponent <= 1 && info("infinite-mean", "mean is null: a tail exponent of 1 or less makes it infinite."),
    isHeavy && warning("heavy-tail", "The tail is so heavy that the simulated mean is apt to be too low."),
  );
  const probability = survival.map((chance, row) => chance - law.survival[row + 1]);
  return { method: "simulated", mean: tailExponent > 1 ? stationaryMean : Infinity, probability, survival, notes };
}

function tailRatioOf(model: SpreadParameters): number {
  if (!hasChain(model)) return 1;
  return (model.type === "stabilized" ? stabilizedTailRatio : linearTailRatio)(model);
}

/** Without `maxSpread`, the rows end where less than 1e-9 is left, or at a thousand. */
export function spreadDistribution(
  model: SpreadParameters,
  { maxSpread }: { readonly maxSpread?: number },
  budget: WorkMeter,
): SpreadDistribution {
  requireStationary(model);
  const found = byChain(model, maxSpread, budget) ?? bySimulation(model, maxSpread, budget);
  if (found) return { ...found, tailRatio: tailRatioOf(model) };
  const fault = `${whyNotExact(model).message} The spread forgets its start too slowly to simulate the law here.`;
  const advice = "Lower alpha, raise beta, or ask for fewer values at once.";
  throw new LimitError("work", `${fault} ${advice}`, { field: "alpha", remedy: "simulation" });
}
