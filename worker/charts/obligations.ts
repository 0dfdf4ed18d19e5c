import * as Plot from "@observablehq/plot";
import type { Output } from "../../sdk/types.ts";
import { grouped } from "../../shared/spelling.ts";
import type { Drawing } from "./figure.ts";
import { brief, dashed, logScale, ORANGE, secondsOf, seriesColours, timeOfDay } from "./marks.ts";

type Obligations = Output<"obligations">;

const states = {
  presence: "Valid quote",
  tooSmall: "Too small",
  tooWide: "Too wide",
  noQuote: "No quote",
  offMarket: "Off market",
  outOfView: "Out of view",
} as const;

export function presence({ quoting, options }: Obligations): Drawing {
  if (!quoting) return "The feed gives no quotes with sizes.";
  const weightings = { "By clock": quoting.byClock, "By activity": quoting.byActivity };
  const rows = Object.entries(weightings).flatMap(([weighting, shares]) =>
    Object.entries(states).map(([field, state]) => ({ weighting, state, share: shares[field as keyof typeof states] })),
  );
  const { minPresence } = options.rules as { minPresence: number };
  return {
    title: `Presence of the ${quoting.of}'s quotes, class ${quoting.class}`,
    subtitle: `The dashed line is the rule's ${brief(100 * minPresence)}%`,
    panels: [
      {
        height: 170,
        marginLeft: 84,
        x: { label: "Share of the day (%)", percent: true, domain: [0, 100] },
        y: { label: null, domain: Object.keys(weightings) },
        color: seriesColours(Object.values(states)),
        marks: [
          Plot.barX(rows, { x: "share", y: "weighting", fill: "state" }),
          Plot.ruleX([minPresence], { ...dashed, strokeOpacity: 1, strokeWidth: 2 }),
        ],
      },
    ],
  };
}

export function breaches({ breaches: rows, replenishment, options }: Obligations): Drawing {
  if (rows.length === 0) return "No drought outlasted a target. Give one as withinMs.";
  const { breaches: late = rows.length, droughts = late } = replenishment ?? {};
  const part = rows.length < late ? `; the ${grouped(rows.length)} longest are drawn` : "";
  return {
    title: "Droughts that outlasted the target",
    subtitle: `${grouped(late)} of ${grouped(droughts)} droughts${part}. The dashed line is the target`,
    panels: [
      {
        height: 280,
        x: timeOfDay,
        y: { ...logScale("Duration (ms)"), insetBottom: 8 },
        marks: [
          Plot.ruleY([options.withinMs], dashed),
          Plot.dot(rows, { x: (row) => secondsOf(row.timeOfDay), y: "durationMs", fill: ORANGE, fillOpacity: 0.7 }),
        ],
      },
    ],
  };
}
