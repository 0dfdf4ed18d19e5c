import * as Plot from "@observablehq/plot";
import type { Output, Schemas } from "../../sdk/types.ts";
import { correlationMap } from "./calibration.ts";
import type { Drawing } from "./figure.ts";
import { brief, distinct, gridScale, heatMap, labelOf, lineWithBand, seriesColours } from "./marks.ts";

type Results = Output<"jobResults">;
type Sweep = Schemas["SweepResults"];
type Cell = Record<string, number>;

/** The varied names with several values, the feedback strength first and the horizon last. */
function axesOf({ varied, rows }: Sweep): string[] {
  const rank = (name: string): number =>
    name.startsWith("alpha") ? 0 : name === "horizon" ? 3 : ["ticks", "barrier"].includes(name) ? 2 : 1;
  const spread = (name: string): number => Number(distinct(rows.map((row) => (row as Cell)[name])).length === 1);
  return varied.toSorted((a, b) => spread(a) - spread(b) || rank(a) - rank(b));
}

/** The cells at the largest value of each varied name that a chart has no axis for, and words that say so. */
function sliceOf(sweep: Sweep, held: readonly string[]): { isShown: (row: object) => boolean; subtitle: string } {
  const largest = held.map(
    (name) => [name, sweep.rows.reduce((most, row) => Math.max(most, (row as Cell)[name]), -Infinity)] as const,
  );
  const progress = sweep.status === "succeeded" ? [] : [`${Math.floor(100 * sweep.progress)}% done`];
  const page = sweep.nextCursor === undefined ? [] : ["one page of the results"];
  return {
    isShown: (row) => largest.every(([name, value]) => (row as Cell)[name] === value),
    subtitle: [...largest.map(([name, value]) => `${name} ${brief(value)}`), ...progress, ...page].join(", "),
  };
}

export function map(results: Results): Drawing {
  if (results.kind === "flux") return correlationMap({ ...results, map: results.rows });
  if (results.kind !== "sweep" || results.varied.length < 2) return "A map needs a sweep over two parameters.";
  const [x, y, ...held] = axesOf(results);
  const { isShown, subtitle } = sliceOf(results, held);
  const tiles = results.rows
    .filter(isShown)
    .map((row) => ({ x: (row as Cell)[x], y: (row as Cell)[y], value: row.probability }));
  const crossover = x.startsWith("alpha") ? (results.crossover?.filter(isShown) ?? []) : [];
  const line = Plot.line(crossover, { x: "alphaM", y, sort: y, stroke: "black", strokeWidth: 2, marker: "dot" });
  return {
    title: "Stability map",
    subtitle: [crossover.length > 0 && "The line is the crossover, where the probability is ½", subtitle]
      .filter(Boolean)
      .join("; "),
    panels: [
      {
        ...heatMap(tiles, labelOf(x), labelOf(y), line),
        color: { type: "linear", scheme: "burd", domain: [0, 1], label: "Crisis probability" },
      },
    ],
  };
}

export function crossover(results: Results): Drawing {
  if (results.kind !== "sweep" || results.varied.length === 0) return "These curves need a sweep over a parameter.";
  const [x, ...others] = axesOf(results);
  const series = others.pop();
  const { isShown, subtitle } = sliceOf(results, others);
  const rows = (results.rows.filter(isShown) as Cell[]).toSorted((a, b) => a[x] - b[x]);
  const panel = (field: string, label: string): Plot.PlotOptions => ({
    height: 240,
    x: gridScale(
      rows.map((row) => row[x]),
      labelOf(x),
    ),
    y: { label, grid: true, zero: true },
    color: series
      ? seriesColours(
          distinct(rows.map((row) => row[series])).sort((a, b) => a - b),
          labelOf(series),
        )
      : undefined,
    marks: lineWithBand(rows, x, [field, `${field}Low`, `${field}High`], series),
  });
  return {
    title: "Crisis probability and susceptibility, with 95% intervals",
    subtitle,
    panels: [panel("probability", "Crisis probability"), panel("susceptibility", "Susceptibility χ (time units²)")],
  };
}
