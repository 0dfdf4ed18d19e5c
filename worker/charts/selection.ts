import * as Plot from "@observablehq/plot";
import type { Output, Schemas } from "../../sdk/types.ts";
import type { Drawing } from "./figure.ts";
import { BLUE, brief, distinct, nameAxis, ORANGE, seriesColours } from "./marks.ts";

const sizeAxis = (sizes: readonly number[]): Plot.ScaleOptions => ({
  type: "band",
  label: "Terms in the model",
  domain: sizes,
  ticks: sizes.filter((_, i) => i % Math.ceil(sizes.length / 12) === 0),
});

/** Fig. 4 of the market maker paper, with the terms that enter first at the top. */
export function subsets({ rows, best }: Output<"fitSubsets">): Drawing {
  const kinds = ["Significant", "Included"];
  const cells = rows.flatMap(({ size, terms, significantTerms }) =>
    terms.map((term) => ({ size, term, kind: kinds[significantTerms.includes(term) ? 0 : 1] })),
  );
  const names = nameAxis(distinct(cells.map(({ term }) => term)), 18);
  const x = sizeAxis(rows.map(({ size }) => size));
  return {
    title: "The best subset of each size",
    subtitle: `The best of all has ${best.size} terms, and an adjusted R² of ${brief(best.adjustedR2)}`,
    panels: [
      {
        ...names,
        x,
        color: { ...seriesColours(kinds), range: [BLUE, "#a9d3ee"] },
        marks: [Plot.cell(cells, { x: "size", y: "term", fill: "kind" })],
      },
      {
        height: 170,
        marginLeft: names.marginLeft,
        x: { ...x, type: "point" },
        y: { label: "Adjusted R²", grid: true },
        marks: [
          Plot.line(rows, { x: "size", y: "adjustedR2", stroke: BLUE, marker: "dot" }),
          Plot.dot([best], { x: "size", y: "adjustedR2", fill: ORANGE, r: 5 }),
        ],
      },
    ],
  };
}

/** Figs. 5 and 6 of the market maker paper, over all assets at the first threshold. */
export function inclusion({ inclusion: all = [] }: Schemas["StudyResults"]): Drawing {
  const rows = all.filter(({ asset, quantile }) => asset === null && quantile === all[0].quantile);
  if (rows.length === 0) return "The study has no subsets yet, or this is not its first page.";
  const panel = (fill: "included" | "significant", label: string): Plot.PlotOptions => ({
    ...nameAxis(distinct(rows.map(({ term }) => term)), 16),
    x: { ...sizeAxis(distinct(rows.map(({ size }) => size)).sort((a, b) => a - b)), label },
    color: { type: "linear", scheme: "viridis", domain: [0, 1], label: "Share of days" },
    marks: [Plot.cell(rows, { x: "size", y: "term", fill })],
  });
  return {
    title: "How often each covariate is in the best subset",
    panels: [
      panel("included", "Included, by the number of terms"),
      panel("significant", "Significant, by the number of terms"),
    ],
  };
}
