import * as Plot from "@observablehq/plot";
import type { Output } from "../../sdk/types.ts";
import { percent } from "../../shared/spelling.ts";
import type { Drawing } from "./figure.ts";
import { BLUE, brief, logScale, ORANGE, positive, timeOfDay } from "./marks.ts";

type Risk = Output<"risk">;
type Row = Risk["forecasts"][number];

const MOST_WINDOWS = 800;

/** The last day's windows, each as its rows from the lowest quantile up. */
function lastWindows({ forecasts, next }: Risk): Row[][] {
  const windows: Row[][] = [];
  for (let end = forecasts.length; end > 0; end -= next.length) {
    const rows = forecasts.slice(end - next.length, end).sort((a, b) => a.quantile - b.quantile);
    const later = windows.at(-1)?.[0];
    if (later && (rows[0].date !== later.date || rows[0].seconds >= later.seconds)) break;
    windows.push(rows);
  }
  return windows.reverse();
}

export function band(answer: Risk): Drawing {
  const [windows, { horizon }] = [lastWindows(answer), answer.model];
  if (windows.length === 0) return "No whole window was forecast. Send a longer stretch.";
  const levels = windows[0].map(({ quantile }) => quantile);
  const top = levels.length - 1;
  // Neighbours are merged into their highest values, so that no peak is lost.
  const span = horizon * Math.ceil(windows.length / MOST_WINDOWS);
  const origin = windows[0][0].seconds;
  const groups = Map.groupBy(windows, ([{ seconds }]) => Math.floor((seconds - origin) / span + 1e-6));
  const steps = [...groups].flatMap(([index, group]) => {
    const highest = (of: (rows: Row[]) => number): number => Math.max(...group.map(of));
    const step = {
      seconds: origin + index * span,
      estimates: levels.map((_, k) => highest((rows) => rows[k].estimate)),
      observed: highest(([row]) => row.observed),
      isMissed: group.some((rows) => rows[top].observed > rows[top].estimate),
    };
    const gap = { seconds: step.seconds + span, estimates: [], observed: Number.NaN, isMissed: false };
    return groups.has(index + 1) ? [step] : [step, { ...gap, estimates: step.estimates }, gap];
  });
  const seen = steps.filter(({ observed }) => observed >= 0);
  const sizes = seen.map(({ observed }) => observed).sort((a, b) => a - b);
  const isVast = sizes[0] > 0 && sizes[sizes.length - 1] > 20 * sizes[sizes.length >> 1];
  const label = "Widest spread (ticks)";
  const shades = levels.map((_, k) => `${BLUE}${Math.round(200 - (140 * k) / Math.max(1, top)).toString(16)}`);
  const dots = { x: ({ seconds }: { seconds: number }) => seconds + span / 2, y: "observed" };
  const missed = seen.filter(({ isMissed }) => isMissed);
  return {
    title: `The widest spread in each ${horizon} seconds, and its forecast`,
    subtitle: answer.summary,
    panels: [
      {
        x: timeOfDay,
        y: { ...(isVast ? logScale(label) : { label, zero: true, interval: 1 }), grid: true },
        color: {
          type: "ordinal",
          domain: [
            ...levels.map((level) => `${percent(level)} forecast`),
            "Observed",
            `Beyond the ${percent(levels[top])}`,
          ],
          range: [...shades, "currentColor", ORANGE],
        },
        marks: [
          levels.map((_, k) =>
            Plot.areaY(steps, {
              x: "seconds",
              y1: ({ estimates }) => estimates[k - 1] ?? (isVast ? Math.min(sizes[0], estimates[0]) : 0),
              y2: ({ estimates }) => estimates[k] ?? Number.NaN,
              curve: "step-after",
              fill: shades[k],
            }),
          ),
          Plot.dot(seen, { ...dots, r: 1.2, fill: "currentColor" }),
          Plot.dot(missed, { ...dots, r: 3, fill: ORANGE }),
        ],
      },
    ],
  };
}

export function barriers({ exceedance, spread, model }: Risk): Drawing {
  const rows = exceedance.toSorted((a, b) => a.barrier - b.barrier);
  const floor = Math.min(...rows.map(({ probability }) => positive(probability) || 1)) / 100;
  return {
    title: `The chance of reaching a spread within ${model.horizon} seconds`,
    subtitle: `From ${brief(spread)} ticks, with 95% intervals`,
    panels: [
      {
        x: { label: "Barrier (ticks)", zero: true, insetRight: 10 },
        y: { ...logScale("Chance"), grid: true },
        marks: [
          Plot.ruleX(rows, { x: "barrier", y1: ({ low }) => Math.max(low, floor), y2: "high", stroke: BLUE }),
          Plot.dot(rows, { x: "barrier", y: ({ probability }) => positive(probability), fill: BLUE, r: 4 }),
        ],
      },
    ],
  };
}
