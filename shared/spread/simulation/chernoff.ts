/**
 * How likely a crisis still is, for openings at λ₀⁺ + αX. These models are affine: after a further time s,
 *
 *     ln E[e^(θ(S − 1))] = a(s) + b(s)·X/β + c(s)·(S − 1)
 *
 * and Chernoff's bound on S > N, at its best θ and its likeliest s, follows the log of that chance closely enough to
 * steer splitting. It ignores the wall at S = 1. An error here costs precision and brings no bias.
 */
import { minimizeOnGrid } from "../../numerics/minimize.ts";
import { expandRange } from "../../numerics/range.ts";
import type { Importance } from "../../paths/dynamics.ts";
import { NANOSECOND } from "../../work.ts";
import type { SpreadModel } from "./model.ts";

/** The points of the table in the time left, S and X, and the values of θ that are tried. */
const [TIMES, SPREADS, MEMORIES, TILTS] = [64, 20, 16, 96];
const FOURTH_POWERS = Float64Array.from({ length: MEMORIES }, (_, k) => k ** 4);
const SUBSTEPS = 4;
const STEEPEST_TILT = 12;
/** A law of jumps is lumped into at most this many sizes. */
const LUMPS = 16;
export const CHERNOFF_WORK = 8e6 * NANOSECOND;

/** y ↦ E[e^(yJ)] − 1 for a jump J, with its slope. */
function jumpTransform(weights: readonly number[] = [1]): (y: number) => [value: number, slope: number] {
  const total = weights.reduce((sum, weight) => sum + weight);
  const lumpOf = (index: number): number => Math.floor((LUMPS * Math.log(index + 1)) / Math.log(weights.length + 1));
  const lumps = [...Map.groupBy(weights.keys(), lumpOf).values()].flatMap((indices) => {
    const weight = indices.reduce((sum, index) => sum + weights[index], 0);
    const size = indices.reduce((sum, index) => sum + weights[index] * (index + 1), 0) / weight;
    return weight > 0 ? { share: weight / total, size } : [];
  });
  return (y) => {
    let [value, slope] = [0, 0];
    for (const { share, size } of lumps) {
      const rise = Math.expm1(y * size);
      value += share * rise;
      slope += share * size * (rise + 1);
    }
    return [value, slope];
  };
}

/** For one θ, the coefficients [a, b, c] at each of the times, until they become infinite. */
function coefficientsOf(model: SpreadModel, times: readonly number[]): (tilt: number) => number[][] {
  const { type, lambdaPlus, lambdaMinus, alpha, beta, jumps } = model;
  const [opening, closing] = [jumpTransform(jumps?.opening), jumpTransform(jumps?.closing)];
  return (tilt) => {
    const rows: number[][] = [];
    let [a, b, c] = [0, 0, tilt];
    for (const [index, time] of times.entries()) {
      const h = (time - (times[index - 1] ?? 0)) / SUBSTEPS;
      for (let step = 0; step < SUBSTEPS; step++) {
        const [opened, slope] = opening(b + c);
        const [closed] = closing(-c);
        // b′ = β(α·opened − b), by a step that is exact where that is linear, and so stable for any β.
        const growth = beta * h * (alpha * slope - 1);
        b += beta * h * (alpha * opened - b) * (Math.expm1(growth) / growth || 1);
        a += h * lambdaPlus * opened;
        if (type === "stabilized") c *= Math.exp((h * lambdaMinus * closed) / c || 0);
        else a += h * lambdaMinus * closed;
      }
      if (!(b < 10 * STEEPEST_TILT && a < 1e100)) break;
      rows.push([a, Math.max(b, 0), c]);
    }
    return rows;
  };
}

const geometric = (from: number, to: number, count: number): number[] => expandRange({ from, to, count, scale: "log" });

const shortestTime = ({ lambdaPlus, lambdaMinus, alpha, beta }: SpreadModel, horizon: number): number =>
  0.02 * Math.min(1 / (lambdaPlus + lambdaMinus + beta * (1 + alpha)), horizon);

export const BOUND_WORK = 1e5 * NANOSECOND;

/** ln of the bound on S > N at one time, from the start. */
export function chernoffBound(model: SpreadModel, time: number): number {
  const times = geometric(shortestTime(model, time), time, 16);
  const coefficients = coefficientsOf(model, times);
  const bound = (logTilt: number): number =>
    (coefficients(Math.exp(logTilt))[times.length - 1]?.[0] ?? Infinity) - Math.exp(logTilt) * model.barrier;
  const grid = geometric(0.01 / model.barrier, STEEPEST_TILT, 6).map(Math.log);
  return minimizeOnGrid(bound, grid, 1e-3).value;
}

/** The bound by time, S and X. S is evenly spaced up to the barrier, and X/β by its fourth root, as a far barrier can hang on a small X. */
function tabulate(model: SpreadModel, times: readonly number[]): Float64Array {
  const { barrier } = model;
  const table = new Float64Array(TIMES * SPREADS * MEMORIES).fill(Infinity);
  const memories = FOURTH_POWERS.map((power) => (barrier * power) / FOURTH_POWERS[MEMORIES - 1]);
  const coefficients = coefficientsOf(model, times);
  for (const tilt of geometric(0.01 / barrier, STEEPEST_TILT, TILTS)) {
    let at = 0;
    for (const [a, b, c] of coefficients(tilt)) {
      for (let j = 0; j < SPREADS; j++) {
        const base = a + barrier * ((c * j) / (SPREADS - 1) - tilt);
        for (let k = 0; k < MEMORIES; k++, at++) table[at] = Math.min(table[at], base + b * memories[k]);
      }
    }
  }
  for (let at = SPREADS * MEMORIES; at < table.length; at++) {
    const sooner = table[at - SPREADS * MEMORIES];
    if (table[at] < sooner || table[at] === Infinity) table[at] = sooner;
  }
  return table;
}

export function chernoffImportance(model: SpreadModel, horizon: number): Importance {
  const { beta, barrier } = model;
  const shortest = shortestTime(model, horizon);
  const table = tabulate(model, geometric(shortest, horizon, TIMES));
  const perLogTime = (TIMES - 1) / Math.log(horizon / shortest);
  const [perTick, perMemory] = [(SPREADS - 1) / barrier, (MEMORIES - 1) ** 4 / (beta * barrier)];
  return (time, spread, _mid, memory) => {
    const u = perLogTime * Math.log(Math.max((horizon - time) / shortest, 1));
    const v = perTick * (spread - 1);
    const w = perMemory * memory;
    const i = Math.min(Math.floor(u), TIMES - 2);
    const j = Math.min(Math.floor(v), SPREADS - 2);
    const k = Math.min(Math.floor(Math.sqrt(Math.sqrt(w))), MEMORIES - 2);
    const share = (w - FOURTH_POWERS[k]) / (FOURTH_POWERS[k + 1] - FOURTH_POWERS[k]);
    const at = (i * SPREADS + j) * MEMORIES + k;
    const sooner = bilinear(table, at, v - j, share);
    return sooner + (u - i) * (bilinear(table, at + SPREADS * MEMORIES, v - j, share) - sooner);
  };
}

function bilinear(table: Float64Array, at: number, ofSpread: number, ofMemory: number): number {
  const narrow = table[at] + ofMemory * (table[at + 1] - table[at]);
  const wide = table[at + MEMORIES] + ofMemory * (table[at + MEMORIES + 1] - table[at + MEMORIES]);
  return narrow + ofSpread * (wide - narrow);
}
