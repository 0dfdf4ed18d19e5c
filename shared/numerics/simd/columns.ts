/** A column of any length goes through the kernels a run at a time. */
import { STRIDE, type Workspace, workspace } from "./workspace.ts";

export const RUN = 8192;
/** Where a kernel may put what it finds, past a run and its padding. */
export const RESULTS = RUN + 8;
const COLUMNS = Math.ceil((2 * RESULTS) / STRIDE);

export const runWorkspace = (): Workspace => workspace(COLUMNS);
export const paddedBytes = (length: number): number => 64 * Math.ceil(length / 8);

/** Puts a run of the values at the start of the workspace, padded with its last, and gives its length. */
export function load(values: Float64Array, from: number): number {
  const { heap } = runWorkspace();
  const run = values.length > RUN ? values.subarray(from, from + RUN) : values;
  heap.set(run);
  heap.fill(run[run.length - 1], run.length, run.length + 8);
  return run.length;
}

function holdsInEachRun(
  values: Float64Array,
  holds: (kernels: Workspace["kernels"], bytes: number) => number,
): boolean {
  const { kernels } = runWorkspace();
  for (let from = 0; from < values.length; from += RUN)
    if (!holds(kernels, paddedBytes(load(values, from)))) return false;
  return true;
}

/** NaN lies within no bounds. */
export const allWithin = (values: Float64Array, least: number, most: number): boolean =>
  holdsInEachRun(values, (kernels, bytes) => kernels.liesWithin(0, bytes, least, most));

/** Whether every value is a whole number of steps of 1 / `scale`, and lies within the bounds. */
export const allStepsWithin = (values: Float64Array, scale: number, least: number, most: number): boolean =>
  holdsInEachRun(
    values,
    (kernels, bytes) => kernels.liesWithin(0, bytes, least, most) && kernels.boundSteps(0, bytes, scale, 8 * RESULTS),
  );

/** Of at most a run of values, the first and each that differs from the one before. They last until the next kernel. */
export function withoutRepeats(values: Float64Array): Float64Array {
  const { kernels, heap } = runWorkspace();
  return heap.subarray(0, kernels.dropRepeats(0, 8 * load(values, 0)));
}

/** For each row, the groups of columns in which it differs from the row above lie from `starts` up to `ends`. */
export interface Spans {
  readonly starts: Uint8Array;
  readonly ends: Uint8Array;
}

/** Of at most 255 groups. The first row, and any that is like the one above, has an empty span. */
export function changedSpans(groups: readonly (readonly Float64Array[])[], rows: number): Spans {
  const { kernels, bytes } = runWorkspace();
  const [starts, ends] = [new Uint8Array(rows), new Uint8Array(rows)];
  const [startsAt, endsAt] = [8 * RESULTS, 8 * RESULTS + RUN];
  for (let from = 0; from + 1 < rows; from += RUN - 1) {
    const length = Math.min(RUN, rows - from);
    bytes.fill(groups.length, startsAt, startsAt + length).fill(0, endsAt, endsAt + length);
    for (const [group, columns] of groups.entries()) {
      for (const column of columns) {
        load(column.subarray(from, from + length), 0);
        kernels.spanChanges(0, paddedBytes(length), group, startsAt, endsAt);
      }
    }
    starts.set(bytes.subarray(startsAt, startsAt + length - 1), from + 1);
    ends.set(bytes.subarray(endsAt, endsAt + length - 1), from + 1);
  }
  return { starts, ends };
}
