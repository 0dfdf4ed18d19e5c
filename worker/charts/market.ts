import * as Plot from "@observablehq/plot";
import type { Output } from "../../sdk/types.ts";
import { kaplanMeier } from "../../shared/numerics/kaplan-meier.ts";
import { grouped } from "../../shared/spelling.ts";
import type { Drawing } from "./figure.ts";
import { BLUE, brief, lineWithBand, logScale, ORANGE, seriesColours, thinned, timeOfDay } from "./marks.ts";

type Ted = Output<"ted">;
type Report = Output<"resilience">;
type DrawnDay = Pick<Ted, "measure" | "unit" | "threshold" | "summary" | "path" | "profile">;

const measureOf = ({ measure, unit }: DrawnDay): string =>
  `${{ spread: "Spread", "spread-bps": "Spread", depth: "Depth", xlm: "XLM", value: "Value" }[measure]} (${unit})`;

const summaryOf = ({ summary, threshold, unit }: DrawnDay): string =>
  threshold === null
    ? "No threshold can be measured"
    : `${grouped(summary.droughts)} droughts beyond ${brief(threshold)} ${unit}; the longest lasts ${brief(summary.longestMs && summary.longestMs / 1000)} s`;

/** A value holds for the whole of its span. */
const bySpan = { x: "seconds", curve: "step-after" } as const;

const shaded = (spans: Plot.Data, share: string): Plot.Area =>
  Plot.areaY(spans, { ...bySpan, y: share, fill: ORANGE, fillOpacity: 0.8 });

function droughtsByDay(answer: DrawnDay, days: NonNullable<Report["days"]>): Drawing {
  const rows = days.map((day) => ({ day: day.date ?? day.dataset, share: day.exceedanceMs / day.observedMs }));
  const named = thinned(rows, 6).map(({ day }) => day);
  return {
    title: "Each day's time in drought",
    subtitle: summaryOf(answer),
    panels: [
      {
        x: { type: "band", label: null, ticks: named },
        y: { label: "Time in drought (%)", domain: [0, 100], percent: true, grid: true },
        marks: [Plot.barY(rows, { x: "day", y: "share", fill: ORANGE })],
      },
    ],
  };
}

export function droughts(answer: DrawnDay & Pick<Report, "days">): Drawing {
  if (answer.days) return droughtsByDay(answer, answer.days);
  if (!answer.path) return "Ask for it with path=true.";
  return {
    title: "The day's liquidity and its droughts",
    subtitle: summaryOf(answer),
    panels: [
      {
        height: 280,
        x: timeOfDay,
        y: { label: measureOf(answer), grid: true, zero: true },
        color: seriesColours(["Mean and range", "Threshold and droughts"]),
        marks: [
          Plot.areaY(answer.path, { ...bySpan, y1: "low", y2: "high", fill: BLUE, fillOpacity: 0.25 }),
          Plot.line(answer.path, { ...bySpan, y: "mean", stroke: BLUE, strokeWidth: 0.8 }),
          Plot.ruleY([answer.threshold], { stroke: ORANGE, strokeWidth: 1.5 }),
        ],
      },
      {
        height: 140,
        x: timeOfDay,
        y: { label: "Time in drought (%)", domain: [0, 100], percent: true, ticks: 2 },
        marks: [shaded(answer.path, "exceedanceShare")],
      },
    ],
  };
}

export function profile(answer: DrawnDay): Drawing {
  if (!answer.profile) return "Ask for it with profile=true.";
  return {
    title: "Liquidity by time of day",
    subtitle: summaryOf(answer),
    panels: [
      {
        x: timeOfDay,
        y: { label: `${measureOf(answer)}: mean and range`, grid: true, zero: true },
        marks: lineWithBand(answer.profile, "seconds", ["mean", "low", "high"]),
      },
      {
        x: timeOfDay,
        y: { label: "Time in the day's worst fifth (%)", percent: true, grid: true },
        marks: [shaded(answer.profile, "worstQuintileShare")],
      },
    ],
  };
}

export function quantiles(answer: DrawnDay): Drawing {
  const bases = { byCountMs: "By count", byTimeMs: "By time" } as const;
  const rows = answer.summary.quantiles.flatMap((row) =>
    (["byCountMs", "byTimeMs"] as const).flatMap((key) =>
      row[key] === null ? [] : { level: row.quantile, basis: bases[key], durationMs: row[key] },
    ),
  );
  if (rows.length === 0) return "No quantile of the droughts is known.";
  const place = { x: "durationMs", y: "level" };
  return {
    title: "How long droughts last",
    subtitle: "The share of droughts, and of the time in them, up to each length",
    panels: [
      {
        x: logScale("Duration (ms)"),
        y: { label: "Share (%)", percent: true, domain: [0, 100], grid: true },
        color: seriesColours(Object.values(bases)),
        marks: [Plot.line(rows, { ...place, stroke: "basis" }), Plot.dot(rows, { ...place, fill: "basis", r: 4 })],
      },
    ],
  };
}

export function durations(answer: Ted): Drawing {
  const byThreshold = Map.groupBy(answer.episodes, (episode) => episode.threshold ?? answer.threshold);
  const rows = [...byThreshold].flatMap(([threshold, episodes]) => {
    const lengths = Float64Array.from(episodes, ({ durationMs }) => durationMs);
    const { times, survival } = kaplanMeier(lengths, { censored: episodes.map(({ censored }) => censored) });
    const steps = Array.from(times, (durationMs, step) => ({ threshold, durationMs, survival: survival[step] }));
    return thinned(steps, 600);
  });
  return {
    title: "How long droughts last",
    subtitle: summaryOf(answer),
    panels: [
      {
        x: logScale("Duration (ms)"),
        y: { label: "Droughts that last longer (%)", percent: true, domain: [0, 100], grid: true },
        color: seriesColours([...byThreshold.keys()], `Threshold (${answer.unit})`),
        marks: [
          Plot.line(rows, { x: "durationMs", y: "survival", stroke: "threshold", strokeWidth: 2, curve: "step-after" }),
        ],
      },
    ],
  };
}
