/** The stationary law of the spread in Eqs. 8 and 13. It is geometric only at α = 0 or far in the tail. */
import { InputError, LimitError } from "../errors.ts";
import type { Budget } from "./budget.ts";
import { Chain, errorAfter, isCapTooLow, phaseCounts, TRUNCATION_TOLERANCE, truncationNote } from "./chain/chain.ts";
import { closedForms } from "./closed-forms.ts";
import { requireOneTick } from "./jumps.ts";
import type { SpreadParameters } from "./parameters.ts";
import { type Law, linearLaw, stabilizedLaw } from "./stationary/laws.ts";
import { linearTailRatio, stabilizedTailRatio } from "./stationary/tail-ratio.ts";

export interface SpreadDistribution {
  /** `truncated` when the budget ended before the cap on K was high enough. */
  readonly method: "exact" | "truncated";
  readonly mean: number;
  readonly tailRatio: number;
  /** From S = 1 up. */
  readonly probability: number[];
  readonly survival: number[];
  readonly notes: string[];
}

const TOLERANCE = 1e-9;
export const DEFAULT_ROWS = 1000;
const ROW_WORK = 2000;

/** The law at the first cap on K that settles its mean, or else at the highest cap within the budget. */
function settledLaw(model: SpreadParameters, budget: Budget): { law?: Law; error: number; phases: number } {
  const rounding = 1e-14 / (1 - (closedForms(model).probabilityOpen || 0));
  const lawAt = model.type === "linear" ? linearLaw : stabilizedLaw;
  let [best, change]: [ReturnType<typeof settledLaw>, number] = [{ error: Infinity, phases: 0 }, Number.NaN];
  for (const phases of phaseCounts(model)) {
    if (isCapTooLow(model, phases, Infinity)) continue;
    const law = lawAt(new Chain(model, phases, budget));
    if (!law) break;
    const latest = Math.abs(law.meanExcess / (best.law?.meanExcess ?? Number.NaN) - 1);
    best = { law, error: latest < rounding ? 0 : errorAfter(latest, change), phases };
    if (best.error < TOLERANCE) break;
    change = latest;
  }
  return best;
}

function requireStationary(model: SpreadParameters): void {
  requireOneTick(model, "The stationary law");
  if (model.type === "price-feedback") {
    const remedy = "/v1/analytics/spread gives its tail exponent, and POST /v1/simulations measures the law.";
    throw new InputError(`The price-feedback model has no exact stationary law. ${remedy}`, { field: "model" });
  }
  const { regime, alphaC } = closedForms(model);
  if (regime === "stable") return;
  const remedy =
    alphaC > 0 ? `Give an alpha below ${+alphaC.toPrecision(12)}.` : "Give a lambdaPlus below lambdaMinus.";
  throw new InputError(`At alpha = ${model.alpha} the spread is ${regime} and has no stationary law. ${remedy}`, {
    field: alphaC > 0 ? "alpha" : "lambdaPlus",
  });
}

/** Without `maxSpread`, the rows end where less than 1e-9 is left, or at a thousand. */
export function spreadDistribution(
  model: SpreadParameters,
  { maxSpread }: { readonly maxSpread?: number },
  budget: Budget,
): SpreadDistribution {
  requireStationary(model);
  const { law, error, phases } = settledLaw(model, budget);
  if (!law || !(error < TRUNCATION_TOLERANCE)) {
    const remedy = "Lower alpha or raise beta, or use POST /v1/simulations.";
    throw new LimitError("work", `The exact law is past the work limit. ${remedy}`, { field: "alpha" });
  }
  const notes: string[] = [];
  const isExact = error < TOLERANCE;
  if (!isExact) notes.push(truncationNote(error));

  const [probability, survival]: number[][] = [[], []];
  for (const [fromHereUp, here] of law.levels()) {
    if (survival.length === maxSpread || (!maxSpread && fromHereUp < TOLERANCE)) break;
    if ((!maxSpread && survival.length === DEFAULT_ROWS) || (survival.length >= 10 && !budget.affords(0))) {
      const why = budget.left < 0 ? "the work limit" : "the default. Give maxSpread for more";
      notes.push(`The rows end before the tail does, at ${why}.`);
      break;
    }
    budget.spend(ROW_WORK + 4 * phases ** 2);
    survival.push(Math.min(fromHereUp, survival.at(-1) ?? 1));
    probability.push(Math.min(here, 1));
  }
  const ratio = (model.type === "linear" ? linearTailRatio : stabilizedTailRatio)(model);
  return {
    method: isExact ? "exact" : "truncated",
    mean: 1 + law.meanExcess,
    tailRatio: ratio,
    probability,
    survival,
    notes,
  };
}
