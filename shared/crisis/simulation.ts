/** A simulation from request to report. */
import type { Table } from "../table/table.ts";
import { crisisSurvival, crisisTimeRows } from "./observers/crisis-times.ts";
import { LargestSpread } from "./observers/largest-spread.ts";
import { formsOf, Measured } from "./observers/measured.ts";
import { SpreadLaw } from "./observers/spread-law.ts";
import { snapshotDepth, tracePath } from "./observers/trace.ts";
import { type Experiment, type Replicas, runReplicas } from "./replicas.ts";
import { crisisStatistics } from "./statistics.ts";
import { estimateWork } from "./work.ts";

export const extras = ["path", "measured", "maxSpread", "spreadDistribution", "crisisSurvival", "crisisTimes"] as const;
export type Extra = (typeof extras)[number];

export interface SimulationRequest extends Experiment {
  readonly include: readonly Extra[];
  /** The replica that `path` and `snapshots` show. */
  readonly shownReplica: number;
  readonly points: number;
  readonly snapshots?: readonly number[];
  /** Time averages leave out this much of each path. */
  readonly warmUp: number;
  readonly tailRange?: readonly number[];
}

const PILOT_LIMIT = 4_000_000;
/** What each observer adds to the cost of a path, and what the second run of the shown path costs. */
const OBSERVER_COST = 0.5;
const TRACE_COST = 4;

const observed = ["measured", "maxSpread", "spreadDistribution"] as const;

/** The work of the whole request for each unit that its paths take. */
function overhead({ include, snapshots, replicas }: SimulationRequest): number {
  const observers = observed.filter((extra) => include.includes(extra)).length;
  return 1 + OBSERVER_COST * observers + ((include.includes("path") ? TRACE_COST : 0) + (snapshots ? 1 : 0)) / replicas;
}

export function estimateSimulation(request: SimulationRequest): number {
  return Math.ceil(overhead(request) * estimateWork(request.model, request.horizon, request.replicas, PILOT_LIMIT));
}

function notesOn({ model }: Experiment, { endings }: Replicas, watchesSpread: boolean): string[] {
  const notes: string[] = [];
  if (endings.budget + endings.notStarted > 0) {
    notes.push(
      `The work ran out: ${endings.budget} path was cut short and ${endings.notStarted} never started. None counts as ` +
        "free of crisis, and an estimate with no finished path is null. A sweep can run them all to the end.",
    );
  }
  if (watchesSpread && endings.crisis + endings.explosion > 0) {
    notes.push(
      `${endings.crisis + endings.explosion} paths ended in a crisis. Time averages cover each up to its crisis, ` +
        "and are null if none outlived the warm-up; maxSpread keeps its last value from then on.",
    );
  }
  const { regime = "stable" } = watchesSpread ? formsOf(model) : {};
  if (regime !== "stable")
    notes.push(`The regime is ${regime}, so the spread's law and moments hold for this horizon only.`);
  return notes;
}

/** The shown path is run again, now that its end is known. Its draws are the same. */
function showPath(
  request: SimulationRequest,
  { crisisTimes, shown }: Replicas,
): { path?: Table; snapshots?: Table; notes: string[] } {
  const { model, horizon, seed, include, shownReplica: replica, points, snapshots: times } = request;
  const path = include.includes("path")
    ? tracePath({ model, horizon, seed, replica }, shown.time, points, shown.work)
    : undefined;
  if (!times || model.type !== "santa-fe") return { path, notes: [] };
  const snapshots = snapshotDepth(
    { model, horizon, seed, replica },
    times.toSorted((a, b) => a - b),
    shown.work,
  );
  const missed = times.some((time) => time > shown.time || time >= crisisTimes[replica]);
  return {
    path,
    snapshots,
    notes: missed ? [`The shown path ended at ${shown.time}, so later snapshots are left out.`] : [],
  };
}

export function simulate(request: SimulationRequest, budget: number) {
  const { horizon, include, warmUp } = request;
  const measured = include.includes("measured") ? new Measured(request, warmUp) : undefined;
  const largest = include.includes("maxSpread") ? new LargestSpread(horizon) : undefined;
  const law = include.includes("spreadDistribution") ? new SpreadLaw(request, warmUp) : undefined;
  const observers = [measured, largest, law].filter((observer) => observer !== undefined);
  const replicas = runReplicas(request, budget / overhead(request), observers, request.shownReplica);
  const { crisisTimes, endings, work } = replicas;
  const parts = [measured?.result(), law?.result(request.tailRange), showPath(request, replicas)] as const;
  const growth = largest?.result();
  return {
    crisis: crisisStatistics(crisisTimes, horizon),
    endings,
    work: Math.ceil(work * overhead(request)),
    ...parts[0],
    ...growth,
    ...parts[1],
    ...parts[2],
    crisisSurvival: include.includes("crisisSurvival") ? crisisSurvival(crisisTimes, horizon) : undefined,
    crisisTimes: include.includes("crisisTimes") ? crisisTimeRows(crisisTimes) : undefined,
    notes: [
      ...notesOn(request, replicas, observers.length > 0),
      ...(growth && request.replicas === 1 ? ["One path gives maxSpread no interval. Raise replicas."] : []),
      ...parts.flatMap((part) => part?.notes ?? []),
    ],
  };
}
