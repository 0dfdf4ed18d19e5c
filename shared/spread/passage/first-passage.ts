/** The chance and time of a crisis, by the best method that a budget allows. */
import { InputError, LimitError } from "../../errors.ts";
import type { Budget } from "../budget.ts";
import { CAP_TOLERANCE, TRUNCATION_TOLERANCE, truncationNote } from "../chain/chain.ts";
import { closedForms } from "../closed-forms.ts";
import { requireOneTick } from "../jumps.ts";
import type { SpreadParameters } from "../parameters.ts";
import { branchingPassage } from "./branching.ts";
import { brownianPassage } from "./brownian.ts";
import { freeDensity, reflectedDensity } from "./brownian-density.ts";
import { chainPassage } from "./exact.ts";
import type { Crossing, Passage } from "./passage.ts";

export interface FirstPassage extends Passage {
  readonly method: "exact" | "truncated" | "reflected" | "branching";
  /** Brownian motion with the drift and diffusion of an open spread. NaN where those do not exist. */
  readonly approximations: { readonly free: Passage; readonly reflected: Passage };
  readonly notes: string[];
}

const UNDEFINED: Passage = { probability: Number.NaN, meanTime: Number.NaN, susceptibility: Number.NaN };

const TOO_LARGE = "The exact answer is past the work limit";

/** The conditions under which the reflected motion is poor, and which of them hold here. */
function reflectedCaveats(
  model: SpreadParameters,
  { barrier }: Crossing,
  { probability, meanTime }: Passage,
): string[] {
  const slack = 1 - model.alpha / closedForms(model).alphaStar;
  const conditions = [
    ["the barrier is not far above the size of a burst of openings", barrier < 100 / slack ** 2],
    ["the time is not far above the feedback's memory", meanTime < 100 / (model.beta * slack)],
    ["a crisis is rare, when it understates the chance", probability < 0.01],
  ] as const;
  const holding = conditions.filter(([, holds]) => holds).map(([condition]) => condition);
  return [
    `Brownian motion with a wall at S = 1 is poor if ${conditions.map(([condition]) => condition).join(", or if ")}.`,
    holding.length > 0 ? `Here ${holding.join("; ")}. Check it by simulation.` : "None of these holds here.",
  ];
}

export function firstPassage(model: SpreadParameters, crossing: Crossing, budget: Budget): FirstPassage {
  requireOneTick(model, "The first-passage solution");
  const forms = closedForms(model);
  const isDiffusive = Number.isFinite(forms.diffusion);
  const [free, reflected] = [freeDensity, reflectedDensity].map((density) =>
    isDiffusive ? brownianPassage(density, forms, crossing) : UNDEFINED,
  );
  const answer = (method: FirstPassage["method"], passage: Passage, ...notes: string[]): FirstPassage => ({
    method,
    ...passage,
    approximations: { free, reflected },
    notes: isDiffusive ? notes : [...notes, "The Brownian approximations need a finite D, which this model lacks."],
  });

  if (model.type === "price-feedback") {
    if (!isDiffusive) {
      const fault =
        "With price feedback there is no exact solution, and no Brownian one from alpha·priceStep² = 1/3 on.";
      throw new InputError(`${fault} Use POST /v1/simulations.`, { field: "alpha" });
    }
    const why = "Price feedback has no exact solution, and its power-law bursts cause crises that this one misses.";
    return answer("reflected", reflected, why, ...reflectedCaveats(model, crossing, reflected));
  }
  const solved = chainPassage(model, crossing, budget, TRUNCATION_TOLERANCE);
  if (solved && solved.error < CAP_TOLERANCE) return answer("exact", solved.passage);
  if (solved) return answer("truncated", solved.passage, truncationNote(solved.error));
  if (model.type === "stabilized") {
    const remedy = "Lower the barrier, or use POST /v1/simulations.";
    throw new LimitError("work", `${TOO_LARGE}, and the stabilized model has no approximation. ${remedy}`, {
      field: "barrier",
    });
  }
  if (isDiffusive)
    return answer("reflected", reflected, `${TOO_LARGE}.`, ...reflectedCaveats(model, crossing, reflected));
  const caveat =
    "The branching approximation takes the openings for their mean times a gamma factor. It is poor for a rare " +
    "crisis, and for a barrier that is not far above lambdaMinus times the crisis time.";
  return answer("branching", branchingPassage(model, crossing), `${TOO_LARGE}.`, caveat);
}
