/** The empirical model's ten regressions: for each side of the last change and of the next, the wait and the jump. */
import type { Steps } from "../../memory.ts";
import { gather } from "../../numerics/dense.ts";
import { significant } from "../../numerics/rounding.ts";
import { sampleQuantile, spacedSample } from "../../numerics/select.ts";
import { TallMatrix } from "../../numerics/tall-matrix.ts";
import type { TimeBins } from "../../regression/hazard/bins.ts";
import { LOG_WAIT } from "../../spread/empirical/memory.ts";
import { type Side, sideOf, sides } from "../../spread/empirical/model.ts";
import type { Design } from "./design.ts";
import { type Regression, regressHazard } from "./regression.ts";

/** By the side of the last change, and then by that of the next. */
export type BySides<T> = Record<Side, Record<Side, T>>;

export function mapSides<T>(f: (last: Side, next: Side) => T): BySides<T> {
  const after = (last: Side) => ({ opening: f(last, "opening"), closing: f(last, "closing") });
  return { opening: after("opening"), closing: after("closing") };
}

function* fitSides<T>(fit: (last: Side, next: Side) => Steps<T>): Steps<BySides<T>> {
  const fits: Record<string, T> = {};
  for (const last of sides) for (const next of sides) fits[`${last} ${next}`] = yield* fit(last, next);
  return mapSides((last, next) => fits[`${last} ${next}`]);
}

const BINS_PER_DECADE = 3;
const MOST_WAIT_BINS = 36;
const [WAIT_SPLINES, SIZE_SPLINES] = [4, 3];
/** The share of waits below the first edge, and above the last. */
const [SHORT_SHARE, LONG_SHARE] = [0.005, 0.002];

function binsAt(edges: number[], splines: number): TimeBins {
  const bins = Array.from({ length: edges.length + 1 }, (_, bin) => bin);
  const positions = bins.map((bin) => Number((((splines - 1) * bin) / edges.length).toFixed(3)));
  return { edges, splines, positions };
}

/** Even in the logarithm of time. On a coarse clock each edge is one of its steps. */
export function waitBins({ seconds }: Design, clock: number): TimeBins {
  const sorted = spacedSample(seconds, 4096).sort();
  const shortest = Math.max(sampleQuantile(sorted, SHORT_SHARE) || 0, clock, 1e-9);
  const decades = Math.log10(Math.max(sampleQuantile(sorted, 1 - LONG_SHARE) || 0, 2 * shortest) / shortest);
  const count = Math.min(Math.ceil(BINS_PER_DECADE * decades), MOST_WAIT_BINS);
  const edges = Array.from({ length: count + 1 }, (_, k) => {
    const edge = significant(shortest * 10 ** ((k * decades) / count), 3);
    return clock > 0 ? significant(clock * Math.round(edge / clock), 12) : edge;
  });
  return binsAt([...new Set(edges)], WAIT_SPLINES);
}

/** Single ticks at first, and then bins that widen by a third. */
function sizeBins(largest: number): TimeBins {
  const edges = [1];
  for (let edge = 2; edge < largest; edge = Math.max(edge + 1, Math.round((4 * edge) / 3))) edges.push(edge);
  return binsAt(edges, Math.min(SIZE_SPLINES, edges.length + 1));
}

const UNDO_BINS = binsAt([1], 2);

function rowsWhere({ jumps }: Design, holds: (row: number) => boolean): Int32Array {
  const rows = new Int32Array(jumps.length);
  let count = 0;
  for (let row = 0; row < jumps.length; row++) if (holds(row)) rows[count++] = row;
  return rows.subarray(0, count);
}

function matrixOf(columns: readonly Float64Array[], rows: Int32Array): TallMatrix {
  const picked = columns.map((column) => gather(column, rows));
  return new TallMatrix(rows.length, picked);
}

const isOn = (side: Side, jump: number): boolean => jump !== 0 && sideOf(jump) === side;

/** The two sides compete, so a change on one censors the wait for the other. `from` is a fit to start at. */
export function fitWaits(design: Design, bins: TimeBins, from?: BySides<Regression>): Steps<BySides<Regression>> {
  const { columns, seconds, spreads, lastJumps, jumps } = design;
  return fitSides((last, next) => {
    const rows = rowsWhere(design, (row) => isOn(last, lastJumps[row]) && (next === "opening" || spreads[row] > 1));
    const censored = gather(jumps, rows).map((jump) => Number(!isOn(next, jump)));
    const matrix = matrixOf(columns.slice(0, LOG_WAIT), rows);
    return regressHazard(
      { matrix, durations: gather(seconds, rows), censored, isExact: true },
      bins,
      from?.[last][next],
    );
  });
}

export interface JumpFit {
  readonly size: Regression;
  readonly undo?: Regression;
}

export function fitJumps(design: Design, largestJump: number): Steps<BySides<JumpFit>> {
  const { columns, spreads, lastJumps, jumps } = design;
  const bins = sizeBins(largestJump);
  return fitSides(function* (last, next) {
    // From two ticks a closing has no choice.
    const hasChoice = (row: number): boolean =>
      isOn(last, lastJumps[row]) && isOn(next, jumps[row]) && (next === "opening" || spreads[row] > 2);
    const undoes = (row: number): boolean => jumps[row] === -lastJumps[row];
    const others = rowsWhere(design, (row) => hasChoice(row) && !undoes(row));
    const [durations, censored] = [new Float64Array(others.length), new Float64Array(others.length)];
    others.forEach((row, i) => {
      const ticks = Math.abs(jumps[row]);
      const rank = last !== next && ticks > Math.abs(lastJumps[row]) ? ticks - 1 : ticks;
      // A closing that ends at one tick might have gone further. Another ends, on average, half way through its tick.
      censored[i] = Number(spreads[row] + jumps[row] === 1);
      durations[i] = censored[i] ? rank - 1 : rank - 0.5;
    });
    const size = yield* regressHazard({ matrix: matrixOf(columns, others), durations, censored }, bins);
    if (last === next) return { size };

    const rows = rowsWhere(design, hasChoice);
    const trials = {
      matrix: matrixOf(columns, rows),
      durations: new Float64Array(rows.length).fill(1),
      censored: Float64Array.from(rows, (row) => Number(!undoes(row))),
    };
    return { size, undo: yield* regressHazard(trials, UNDO_BINS) };
  });
}
