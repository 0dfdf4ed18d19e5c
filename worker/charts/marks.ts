/** Colours, scales and marks that several charts share. */
import * as Plot from "@observablehq/plot";
import { significant } from "../../shared/numerics/rounding.ts";

/** Okabe and Ito's colours, which stay apart under every common colour blindness; the blue is lightened for dark pages. */
const palette = ["#1a85c8", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#999999", "#b8a900"];
export const [BLUE, ORANGE, GREEN] = palette;

export const brief = (value: unknown): string =>
  typeof value === "number" ? String(significant(value, 3)) : String(value ?? "unknown");

/** Text cannot be measured without a browser, so its width is taken from its length. */
export const textWidth = (text: string, size = 12): number => 0.6 * size * text.length;

export const distinct = <T>(values: readonly T[]): T[] => [...new Set(values)];

export interface Interval {
  readonly estimate?: number | null;
  readonly low?: number | null;
  readonly high?: number | null;
}

export const withInterval = ({ estimate, low, high }: Interval): string =>
  low == null || high == null ? brief(estimate) : `${brief(estimate)} (${brief(low)} to ${brief(high)})`;

const symbols: Record<string, string> = {
  alpha: "Feedback α",
  alphaK: "Feedback α_K",
  barrier: "Barrier N (ticks)",
  beta: "Decay β (per unit time)",
  epsilon: "Quadratic feedback ε",
  horizon: "Horizon T (time units)",
  lambda: "Limit order rate λ (per unit time)",
  lambdaMinus: "Closing rate λ₀⁻ (per unit time)",
  lambdaPlus: "Opening rate λ₀⁺ (per unit time)",
  mu: "Market order rate μ (per unit time)",
  nu0: "Cancellation rate ν₀ (per unit time)",
  ticks: "Book size N (ticks)",
  time: "Time (time units)",
};

export const labelOf = (parameter: string): string => symbols[parameter] ?? parameter;

/** A colour for each series. Past the palette's length, ordered shades serve better than repeats. */
export function seriesColours(domain: readonly unknown[], label: string | null = null): Plot.ScaleOptions {
  const colours = domain.length > palette.length ? { scheme: "viridis" as const } : { range: palette };
  return { type: "ordinal", domain, label, ...colours };
}

export const logScale = (label: string): Plot.ScaleOptions => ({
  type: "log",
  label,
  ticks: 6,
  tickFormat: (value: number) =>
    value >= 1e-3 && value < 1e12
      ? value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 2 })
      : value.toExponential(0),
});

/** A log scale has no place for zero, and Plot leaves NaN out. */
export const positive = (value: number | null | undefined): number => (value && value > 0 ? value : Number.NaN);

const gridOf = (values: readonly number[]): number[] => distinct(values).sort((a, b) => a - b);

/** Whether a grid of values was laid out by ratios, and so belongs on a log scale. */
function isGeometric(values: readonly number[]): boolean {
  const grid = gridOf(values);
  const [low, high] = [grid[0], grid[grid.length - 1]];
  if (grid.length <= 2 || low <= 0) return false;
  const middle = (grid[(grid.length - 1) >> 1] + grid[grid.length >> 1]) / 2;
  return Math.abs(middle - Math.sqrt(low * high)) < Math.abs(middle - (low + high) / 2) / 2;
}

export const gridScale = (values: readonly number[], label: string): Plot.ScaleOptions =>
  isGeometric(values) ? logScale(label) : { label };

/** The edges of the tile around each value of a grid, halfway to its neighbours. */
function edgesOf(values: readonly number[]): (value: number) => [number, number] {
  const [to, from] = isGeometric(values) ? [Math.log, Math.exp] : [Number, Number];
  const grid = gridOf(values);
  const at = grid.map(to);
  const edge = (i: number, side: 1 | -1): number =>
    from(at[i] + ((at[i + side] ?? 2 * at[i] - (at[i - side] ?? at[i] - side)) - at[i]) / 2);
  const edges = new Map(grid.map((value, i) => [value, [edge(i, -1), edge(i, 1)] as [number, number]]));
  return (value) => edges.get(value) as [number, number];
}

export interface Tile {
  readonly x: number;
  readonly y: number;
  readonly value: number | null | undefined;
}

/** A tile stands for its own value alone, so an axis of one or two is marked at those and nowhere between or beyond. */
function tileScale(values: readonly number[], label: string): Plot.ScaleOptions {
  const grid = gridOf(values);
  return grid.length > 2 ? gridScale(values, label) : { label, ticks: grid, tickFormat: String };
}

/** A heat map on continuous axes, so that lines and points can lie over it. */
export function heatMap(
  tiles: readonly Tile[],
  xLabel: string,
  yLabel: string,
  ...overlays: Plot.Markish[]
): Plot.PlotOptions {
  const [xs, ys] = [tiles.map(({ x }) => x), tiles.map(({ y }) => y)];
  const [across, up] = [edgesOf(xs), edgesOf(ys)];
  const rects = Plot.rect(tiles, {
    x1: ({ x }) => across(x)[0],
    x2: ({ x }) => across(x)[1],
    y1: ({ y }) => up(y)[0],
    y2: ({ y }) => up(y)[1],
    fill: "value",
    title: ({ value }) => brief(value),
    shapeRendering: "crispEdges",
  });
  return { x: tileScale(xs, xLabel), y: tileScale(ys, yLabel), marks: [rects, ...overlays] };
}

/** Blue below zero and red above, with zero white. */
export function signedColours(values: readonly (number | null)[], label: string): Plot.ScaleOptions {
  const reach = values.reduce((most: number, value) => Math.max(most, Math.abs(value ?? 0)), 0) || 1;
  return { type: "linear", scheme: "burd", domain: [-reach, reach], label };
}

/** A line inside its 95% interval. */
export function lineWithBand<Row>(
  rows: readonly Row[],
  x: Plot.ChannelValue,
  [y, y1, y2]: readonly Plot.ChannelValue[],
  series?: string,
): Plot.Markish[] {
  return [
    Plot.areaY(rows as Row[], { x, y1, y2, z: series, fill: series ?? BLUE, fillOpacity: series ? 0.1 : 0.2 }),
    Plot.line(rows as Row[], { x, y, stroke: series ?? BLUE, strokeWidth: 2 }),
  ];
}

/** Several fields of the same rows as named lines. */
export function namedLines<Row>(
  rows: readonly Row[],
  x: (row: Row) => unknown,
  series: Record<string, (row: Row) => unknown>,
): Pick<Plot.PlotOptions, "color" | "marks"> {
  const shown = Object.entries(series).filter(([, y]) => rows.some((row) => Number.isFinite(y(row))));
  const dashes = [undefined, "6 3", "2 3", "8 3 2 3", "4 4"];
  return {
    color: seriesColours(shown.map(([name]) => name)),
    marks: shown.map(([name, y], i) =>
      Plot.line(rows as Row[], { x, y, stroke: () => name, strokeWidth: 2, strokeDasharray: dashes[i] }),
    ),
  };
}

export const dashed = { stroke: "currentColor", strokeOpacity: 0.6, strokeDasharray: "4 4" } as const;

export const timeOfDay: Plot.ScaleOptions = {
  label: "Time of day",
  type: "utc",
  transform: (seconds: number) => new Date(seconds * 1000),
  tickFormat: (time: Date) => time.toISOString().slice(11, time.getUTCSeconds() === 0 ? 16 : 19),
  ticks: 6,
};

export const secondsOf = (time: string): number =>
  time.split(":").reduce((seconds, part) => 60 * seconds + Number(part), 0);

/** At most about `most` of the rows, evenly spaced, with both ends. */
export function thinned<Row>(rows: readonly Row[], most: number): Row[] {
  const stride = Math.ceil(rows.length / most);
  return rows.filter((_, i) => i % stride === 0 || i === rows.length - 1);
}

const LONGEST_NAME = 26;

/** A y-axis of the user's names, with the room that they need. */
export function nameAxis(names: readonly string[], rowHeight: number): Plot.PlotOptions {
  const tickFormat = (name: string): string =>
    name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
  return {
    height: 56 + rowHeight * names.length,
    marginTop: 12,
    marginLeft: 14 + Math.max(40, ...names.map((name) => textWidth(tickFormat(name)))),
    y: { label: null, domain: names, tickFormat },
  };
}
