import * as Plot from "@observablehq/plot";
import type { Output } from "../../sdk/types.ts";
import type { Drawing } from "./figure.ts";
import { brief, distinct, heatMap, lineWithBand, logScale, seriesColours } from "./marks.ts";

type Prediction = Output<"predict">;
type Row = Record<string, number>;

const heldOf = ({ held }: Prediction): string =>
  held.length > 0 ? `At ${held.map(({ name, value }) => `${name} ${brief(value)}`).join(", ")}` : "";

export function quantileCurves(answer: Prediction): Drawing {
  const { varied, response } = answer;
  if (varied.length > 1) return "Vary one covariate for curves.";
  const rows = answer.quantiles as unknown as Row[];
  const x = varied[0] ?? "row";
  const isLine = varied.length > 0 && typeof rows[0][x] === "number";
  const at = (row: Row): number => row[x];
  const points = [
    Plot.ruleX(rows, { x: at, y1: "low", y2: "high", stroke: "quantile" }),
    Plot.dot(rows, { x: at, y: "estimate", fill: "quantile", r: 4 }),
  ];
  return {
    title: "Fitted quantiles, with their intervals",
    subtitle: heldOf(answer),
    panels: [
      {
        x: { label: x, type: isLine ? "linear" : "point" },
        y: rows.every(({ estimate }) => estimate > 0) ? logScale(response) : { label: response, grid: true },
        color: seriesColours(distinct(rows.map(({ quantile }) => quantile)), "Quantile"),
        marks: isLine ? lineWithBand(rows, at, ["estimate", "low", "high"], "quantile") : points,
      },
    ],
  };
}

export function quantileSurface(answer: Prediction): Drawing {
  const [x, y] = answer.varied;
  const rows = answer.quantiles as unknown as Row[];
  if (typeof rows[0]?.[x] !== "number" || typeof rows[0]?.[y] !== "number")
    return "Vary two numeric covariates for a surface.";
  const values = rows
    .map(({ estimate }) => estimate)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const color = {
    type: values[0] > 0 ? "log" : "linear",
    scheme: "viridis",
    domain: [values[0], values.at(-1)],
    label: answer.response,
  } as const;
  return {
    title: "Fitted quantile surfaces",
    subtitle: heldOf(answer),
    panels: [...Map.groupBy(rows, ({ quantile }) => quantile)].map(([quantile, cells]) => ({
      ...heatMap(
        cells.map((row) => ({ x: row[x], y: row[y], value: row.estimate })),
        x,
        `${y}, at quantile ${quantile}`,
      ),
      color,
      height: 240,
    })),
  };
}
