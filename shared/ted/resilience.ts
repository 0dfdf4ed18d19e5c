/** Section 6.2 for a day, or for days in order: the families and the hazard model compared on the episodes. */
import { borrowing } from "../memory.ts";
import { info, type Note, notesAmong, warning } from "../notes.ts";
import { isOfMean } from "../regression/checks.ts";
import { type DurationFamily, durationFamilies } from "../regression/families/index.ts";
import { bindFormulas } from "../regression/formula/formula.ts";
import { type Context, formulaSpec } from "../regression/gamlss/fitter.ts";
import {
  type Comparison,
  compareFamilies,
  type DistributionFit,
  type FitSpec,
  fitDistribution,
  type RankedFamily,
  refuseNu,
} from "../regression/gamlss/index.ts";
import { type HazardReport, reportHazard } from "../regression/hazard/report.ts";
import { criteria, orderBy, ranked } from "../regression/ranking.ts";
import type { Table } from "../table/table.ts";
import { allCovariates, type Covariate, extendedCovariates, papersNine } from "./covariates.ts";
import {
  byGain,
  type Candidate,
  type Contest,
  candidates,
  contestOf,
  covariatesIn,
  FEWEST_TO_HOLD_OUT,
  type Formulas,
  heldOutGains,
  ifFits,
  wordsOf,
} from "./held-out.ts";
import { MOST_STATES, mixQuantiles } from "./mix.ts";

export const rankings = ["heldOutGain", ...criteria] as const;

export interface ResilienceSpec extends Formulas, Pick<FitSpec, "quantiles" | "level" | "standardErrors"> {
  readonly families?: readonly Candidate[];
  readonly rankBy?: (typeof rankings)[number];
}

export interface RankedCandidate extends Omit<RankedFamily, "family"> {
  readonly family: Candidate;
  readonly heldOutGain: number;
}

export interface DayComparison {
  readonly ranking: readonly RankedCandidate[];
  readonly best: DistributionFit | HazardReport | null;
  /** The families' formula, and its covariates. */
  readonly formula: string;
  readonly covariates: readonly Covariate[];
  readonly notes: readonly Note[];
}

/** The paper's criteria, and formulas for σ and ν, are for the paper's families. */
export const candidatesOf = ({ families, rankBy = "heldOutGain", sigma, nu }: ResilienceSpec): readonly Candidate[] =>
  candidates.filter(
    (name) => families?.includes(name) ?? (name !== "hazard" || (rankBy === "heldOutGain" && !sigma && !nu)),
  );

/** A caller's own formulas may name any covariate, and a dot stands for the paper's. */
export function covariatesFor(spec: ResilienceSpec): readonly Covariate[] {
  const words = wordsOf(spec.formula, spec.sigma, spec.nu);
  if (!spec.formula && candidatesOf(spec).includes("hazard")) return extendedCovariates;
  if (words.length === 0) return papersNine;
  return extendedCovariates.filter((name, j) => j < allCovariates.length || words.includes(name));
}

function rowOf({ family, status, reason, deviance, degreesOfFreedom, aic, bic, r2, adjustedR2, checks }: HazardReport) {
  const { observedMean, fittedMean } = checks;
  return { family, status, reason, deviance, degreesOfFreedom, aic, bic, r2, adjustedR2, observedMean, fittedMean };
}

/** With droughts enough, a fit that fails on a caller's own formula is the formula's fault. */
async function compareIfEnough(
  day: Table,
  contest: Contest,
  spec: FitSpec & { families: DurationFamily[] },
  context: Context,
) {
  if (spec.families.length === 0) return undefined;
  const compare = (own: Context): Promise<Comparison> => compareFamilies(day, spec, own);
  return contest.episodes.rowCount < FEWEST_TO_HOLD_OUT || !contest.isOwn ? ifFits(compare, context) : compare(context);
}

/** A state's distribution with its row of the table, and a drought's step in the day's own curve. */
const [STATE_BYTES, CURVE_BYTES] = [5000, 48];

/** `episodes` are in order of time. */
export async function compareOnEpisodes(
  { results: [{ episodes: day }] }: { readonly results: readonly { readonly episodes: Table }[] },
  spec: ResilienceSpec,
  context: Context,
): Promise<DayComparison> {
  const entered = candidatesOf(spec);
  const families = durationFamilies.filter((family) => entered.includes(family));
  refuseNu({ formula: "", nu: spec.nu }, families);
  const contest = await contestOf(day, spec, context);
  const { formula } = contest.families;
  bindFormulas(day, formulaSpec(contest.families), context.limits.tables.coefficients);
  const { quantiles, level, standardErrors = "serial" } = spec;
  const fitSpec = { ...contest.families, quantiles, level, standardErrors };

  const comparison = await compareIfEnough(day, contest, { ...fitSpec, families }, context);
  const gains = await heldOutGains(day, spec, entered, context);
  // The stretches of serial errors make them robust too.
  const hazardSpec = {
    ...contest.hazard,
    quantiles: [],
    level,
    standardErrors: standardErrors === "observed" ? standardErrors : "serial",
  };
  const hazard = gains.has("hazard")
    ? await ifFits((own) => reportHazard(contest.episodes, hazardSpec, own), context)
    : undefined;
  const rivalRows = comparison?.ranking.map(({ rank, ...row }) => row) ?? [];
  const rows = [...rivalRows, ...(hazard ? [rowOf(hazard)] : [])];
  const { rankBy = "heldOutGain" } = spec;
  const order = rankBy === "heldOutGain" ? byGain(rows, gains) : orderBy(rows, rankBy);
  const ranking = ranked(rows, order).map((row) => ({ ...row, heldOutGain: gains.get(row.family) ?? Number.NaN }));

  const winner = ranking[0]?.rank === 1 ? ranking[0].family : undefined;
  const fitOf = async (family: Candidate): Promise<DistributionFit | HazardReport | undefined> => {
    if (family === "hazard") return hazard;
    return comparison?.best?.family === family
      ? comparison.best
      : fitDistribution(day, { ...fitSpec, family }, context);
  };
  const fit = winner && (await fitOf(winner));
  const common = { ranking, formula, covariates: covariatesIn(day, spec.formula) };
  const count = `${contest.episodes.rowCount} of the ${day.rowCount} droughts have the covariates`;
  if (!fit?.model) {
    const tooFew = `No model is fitted: ${count}, which is too few or too alike. Choose another threshold, more days or a formula with fewer covariates.`;
    return { ...common, best: null, notes: comparison?.notes ?? [warning("too-few-droughts", tooFew)] };
  }
  const { model } = fit;
  const mix = await borrowing(context.reserve, async (reserve) => {
    await reserve(STATE_BYTES * Math.min(MOST_STATES, day.rowCount) + CURVE_BYTES * day.rowCount);
    return mixQuantiles(model, contest.episodes, day, spec, fit.checks.warnings.some(isOfMean));
  });
  const own = fit.notes.filter(({ code }) => code !== "no-typical-quantiles");
  const rivals = comparison?.notes.filter(({ code }) => code.startsWith("family-")) ?? [];
  const notes = notesAmong(
    gains.size === 0 &&
      info("not-held-out", `No fit is judged on later droughts, as only ${count}. AIC stands in for that score.`),
    gains.size > 0 &&
      entered.includes("hazard") &&
      !hazard &&
      info(
        "family-not-ranked",
        "The hazard model is not ranked, as it cannot be fitted with this formula to the earlier droughts.",
      ),
    ranking[0].heldOutGain < 0 &&
      warning(
        "no-held-out-gain",
        "On later droughts the best fit did worse than a histogram with no covariates, so do not rely on its effects.",
      ),
    ...rivals,
    ...own,
    ...mix.notes,
  );
  return { ...common, best: { ...fit, quantiles: mix.quantiles, notes: [...own, ...mix.notes] }, notes };
}
