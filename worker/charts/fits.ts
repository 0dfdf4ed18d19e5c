import * as Plot from "@observablehq/plot";
import type { Output, Schemas } from "../../sdk/types.ts";
import type { Drawing } from "./figure.ts";
import { BLUE, brief, dashed, lineWithBand, nameAxis, ORANGE, seriesColours } from "./marks.ts";

interface Coefficient {
  readonly parameter?: string;
  readonly term: string;
  readonly estimate: number | null;
  readonly low: number | null;
  readonly high: number | null;
}

interface Fit {
  readonly family?: string;
  readonly status?: string;
  readonly coefficients: readonly Coefficient[];
  readonly checks?: Schemas["Checks"];
}

/** A fit, or a comparison of several, whose best is drawn. */
type Fitted = Fit | { readonly best: Fit | null };

const fitOf = (answer: Fitted): Fit | null => ("best" in answer ? answer.best : answer);
const NO_FIT = "No fit converged.";

const describe = ({ family, status }: Fit): string =>
  [family && `Family: ${family}`, status && status !== "converged" && `Not an optimum: ${status}`]
    .filter(Boolean)
    .join(". ");

export function coefficients(answer: Fitted): Drawing {
  const fit = fitOf(answer);
  if (!fit) return NO_FIT;
  // An intercept is on another scale, and would flatten the rest.
  const slopes = fit.coefficients.filter(({ term }) => term !== "(Intercept)");
  const rows = slopes.length > 0 ? slopes : fit.coefficients;
  const verdicts = ["Differs from 0", "May be 0"];
  const verdictOf = ({ low, high }: Coefficient): string => verdicts[(low ?? 0) * (high ?? 0) > 0 ? 0 : 1];
  return {
    title: "Coefficients, with their intervals",
    subtitle: describe(fit),
    panels: [...Map.groupBy(rows, ({ parameter }) => parameter)].map(([parameter, terms]) => ({
      ...nameAxis(
        terms.map(({ term }) => term),
        24,
      ),
      x: { label: `Effect of one unit${parameter ? ` on the predictor of ${parameter}` : ""}`, grid: true, inset: 8 },
      color: { ...seriesColours(verdicts), range: [BLUE, "#999999"] },
      marks: [
        Plot.ruleX([0], dashed),
        Plot.ruleY(terms, { y: "term", x1: "low", x2: "high", stroke: verdictOf, strokeWidth: 2 }),
        Plot.dot(terms, { y: "term", x: "estimate", fill: verdictOf, r: 4 }),
      ],
    })),
  };
}

export function qq(answer: Fitted): Drawing {
  const fit = fitOf(answer);
  if (!fit?.checks) return NO_FIT;
  const { residuals, observedMean, fittedMean } = fit.checks;
  return {
    title: "Quantile residuals: a right model stays in the band",
    subtitle: [describe(fit), `Mean observed ${brief(observedMean)}, fitted ${brief(fittedMean)}`]
      .filter(Boolean)
      .join(". "),
    panels: [
      {
        x: { label: "Normal quantile" },
        y: { label: "Quantile residual", grid: true },
        marks: [
          lineWithBand(residuals, "theoretical", ["theoretical", "low", "high"]),
          Plot.dot(residuals, { x: "theoretical", y: "sample", fill: ORANGE, r: 2.5 }),
        ],
      },
    ],
  };
}

const MOST_PANELS = 12;

export function byQuantile({ coefficients: rows }: Output<"fitQuantile">): Drawing {
  const byTerm = [...Map.groupBy(rows, ({ term }) => term)];
  if (byTerm[0][1].length === 1) return coefficients({ coefficients: rows });
  return {
    title: "Each coefficient across the quantiles, with its interval",
    subtitle: byTerm.length > MOST_PANELS ? `The first ${MOST_PANELS} of ${byTerm.length} terms` : undefined,
    panels: byTerm.slice(0, MOST_PANELS).map(([term, levels]) => ({
      height: 150,
      x: { label: "Quantile" },
      y: { label: term, ticks: 4 },
      marks: [
        Plot.ruleY([0], dashed),
        lineWithBand(
          levels.toSorted((a, b) => a.quantile - b.quantile),
          "quantile",
          ["estimate", "low", "high"],
        ),
      ],
    })),
  };
}
