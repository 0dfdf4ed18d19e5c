import { type Limits, limitTable } from "../worker/limits.ts";

/** The limits that users meet in ordinary work. `/v1/limits` has the rest. */
const usual: { [Area in keyof Limits]?: (keyof Limits[Area] & string)[] } = {
  requests: ["memoryBytes", "bodyBytes", "jsonBytes"],
  tables: ["heldBytes", "cells"],
  market: ["rows", "episodes"],
  simulations: ["work"],
  calibrations: ["events"],
  jobs: ["jobSeconds", "daySeconds", "running"],
  datasets: ["storedBytes", "fittedEpisodes"],
  monitors: ["count"],
};

const units = ["", " thousand", " million", " billion", " trillion"];

function spelled(name: string, value: number): string {
  if (!Number.isFinite(value)) return "none";
  if (/bytes/i.test(name) && value >= 1e6)
    return value >= 1e9 ? `${(value / 1e9).toLocaleString("en")} GB` : `${(value / 1e6).toLocaleString("en")} MB`;
  const power = value % 1e5 !== 0 || value < 1e6 ? 0 : Math.min(Math.floor(Math.log10(value) / 3), units.length - 1);
  return `${(value / 1000 ** power).toLocaleString("en")}${units[power]}`;
}

/** The manual's page of limits. */
export function limitsPage(): string {
  const rows = Object.entries(limitTable).flatMap(([area, limits]) =>
    Object.entries(limits)
      .filter(([name]) => usual[area as keyof Limits]?.some((listed) => listed === name))
      .map(
        ([name, { meaning, worker, machine }]) =>
          `| \`${area}.${name}\` | ${meaning} | ${spelled(name, worker)} | ${spelled(name, machine)} |`,
      ),
  );
  return `<!-- Generated from worker/limits.ts by \`npm run generate\`. -->

# Limits

These are the limits that ordinary work meets. This call gives all that are in force, and \`/docs\` explains each:

\`\`\`sh
curl http://127.0.0.1:8787/v1/limits
\`\`\`

A request past a limit gets 413 or 422, with the way to proceed. Limits on computing count work and never time, because a
Worker's clock stands still while it computes. The unit is one event of a simulated spread model, and a core does about 40
million a second. A request waits up to ten seconds for [its share of memory](reliability.md#sharing-memory), and then gets
503. \`npm start\` has the Worker's limits.

| Name | What it limits | Worker | \`ebb/local\` |
| --- | --- | --- | --- |
${rows.join("\n")}
`;
}
