/**
 * The phases in which a chain keeps K, the openings still to come. Openings come at the rate λ₀⁺ + βK, and each begets
 * Poisson(α) more. A phase is either one value of K, up to a cap, or one of a few smooth functions of K.
 */
import { addScaled, dot } from "../../numerics/dense.ts";
import { gammaLogTail } from "../../numerics/incomplete-gamma.ts";
import { evenShare } from "../../numerics/select.ts";
import { sum } from "../../numerics/sums.ts";
import { type ColumnSource, TallMatrix } from "../../numerics/tall-matrix.ts";
import { MULTIPLY_ADD } from "../../work.ts";
import type { SpreadRates } from "../parameters.ts";
import { Matrix } from "./complex.ts";

export interface Phases {
  readonly size: number;
  /** The rates from each phase of one spread to each of the next. */
  readonly openings: Matrix;
  /** The part of the generator by which openings take from a spread's own phases. */
  readonly losses: Matrix;
  /** The row that stands for K = 0. */
  readonly start: Matrix;
  /** A row's chance or rate is the sum of its entries from this phase on. */
  readonly firstSummed: number;
  /** The phases of the next band of spreads, with the matrices that take a row `up` to them and back `down`. */
  readonly above?: { readonly phases: Phases; readonly up: Matrix; readonly down: Matrix };
}

/** From one band's scale to the next. A larger step amplifies rounding where they meet. */
const BAND_STEP = 1.25;

/** Smaller chances would only slow the arithmetic, with subnormal products. */
const LEAST_CHANCE = 1e-60;

/** K = 0, 1, … size − 1. All rates are positive, so no chance is too small to keep its digits. */
export function cappedPhases({ lambdaPlus, alpha, beta }: SpreadRates, size: number): Phases {
  const openings = new Matrix(size, size);
  const add = (from: number, to: number, rate: number): void => {
    openings.parts[2 * (from * size + Math.min(to, size - 1))] += rate;
  };
  for (let born = 0, poisson = Math.exp(-alpha); born <= size; poisson *= alpha / ++born) {
    const chance = born < size ? poisson : Math.exp(gammaLogTail(size, Math.log(alpha / size), "lower"));
    if (chance < LEAST_CHANCE) continue;
    for (let k = 0; k < size; k++) {
      add(k, k + born, lambdaPlus * chance);
      if (k > 0) add(k, k + born - 1, beta * k * chance);
    }
  }
  const losses = Matrix.of(size, size, (k, to) => (k === to ? -lambdaPlus - beta * k : 0));
  return { size, openings, losses, start: Matrix.of(1, size, (_, k) => Number(k === 0)), firstSummed: 0 };
}

/** The values of K that so many modes can tell apart. At a scale of 0 the phases are capped. */
export const reachOf = (size: number, scale: number): number => Math.ceil(size + (20 + 2 * size) * scale);

/** Around `scale`, from the lowest band up. */
const scalesOf = (scale: number, bands: number): number[] =>
  Array.from({ length: bands }, (_, band) => scale * BAND_STEP ** (band - (bands - 1) / 2));

export function phasesWork(size: number, scale: number, bands: number): number {
  const ofModes = (own: number): number => reachOf(size, own) * (2 * size + 90) + 8000;
  return (scale > 0 ? sum(scalesOf(scale, bands).map(ofModes)) : 100 * size + 2000) * size * MULTIPLY_ADD;
}

/**
 * Rational functions of K times `weight`, orthonormal, by Arnoldi's method. The poles lie below 0, over all the
 * orders of magnitude up to `farthest`, so the functions are fine near K = 0 and coarse far out. The constant is last.
 */
function weightedModes(weight: Float64Array, size: number, farthest: number): Float64Array[] {
  const modes: Float64Array[] = [];
  const along = new Float64Array(weight.length);
  for (let mode = weight; modes.length < size; ) {
    const earlier = new TallMatrix(mode.length, modes);
    for (let pass = 0; pass < 2 && modes.length > 0; pass++)
      addScaled(mode, -1, earlier.times(earlier.transposeTimes(mode), along));
    const norm = Math.sqrt(dot(mode, mode));
    for (let k = 0; k < mode.length; k++) mode[k] /= norm;
    modes.push(mode);
    const pole = farthest ** Math.sqrt(evenShare(modes.length));
    mode = mode.slice();
    for (let k = 0; k < mode.length; k++) mode[k] /= k + pole;
  }
  return modes.reverse();
}

/** K ↦ E[f(K + Poisson(α))], with f level past its end. */
function afterBirths(f: Float64Array, alpha: number, scale: number): Float64Array {
  const mean = new Float64Array(f.length);
  // A mode grows by up to e^(1/(2·scale)) at each step of K, so rare broods count for more.
  const counts = (born: number, chance: number): boolean => born < alpha || Math.log(chance) + born / scale / 2 > -40;
  for (let born = 0, chance = Math.exp(-alpha); counts(born, chance); chance *= alpha / ++born) {
    addScaled(mean, chance, f.subarray(born));
    for (let k = Math.max(f.length - born, 0); k < f.length; k++) mean[k] += chance * f[f.length - 1];
  }
  return mean;
}

/** Each function times `factors`, at each K. */
const multiplied = (functions: readonly Float64Array[], factors: Float64Array): Float64Array[] =>
  functions.map((f) => {
    const product = f.slice();
    for (let k = 0; k < f.length; k++) product[k] *= factors[k];
    return product;
  });

/** Functions of K that are orthonormal under the weight e^(−K/scale)/(K + 1). The last is 1. */
class Modes {
  readonly scale: number;
  /** Of each function, at each K. */
  readonly values: Float64Array[];
  /** The functions times the weight. */
  readonly #tests: TallMatrix;

  constructor(size: number, scale: number) {
    const root = new Float64Array(reachOf(size, scale)).map((_, k) => Math.exp(-k / (2 * scale)) / Math.sqrt(k + 1));
    // This also normalizes the root.
    const modes = weightedModes(root, size, 1 + 150 * scale);
    const inverses = root.map((value) => 1 / value);
    this.scale = scale;
    this.values = multiplied(modes, inverses);
    this.values[size - 1].fill(1);
    this.#tests = new TallMatrix(root.length, multiplied(modes, root));
  }

  /** Each function's parts along these, as a column. One that is too short is level past its end. */
  project(functions: readonly Float64Array[]): Matrix {
    const columns = functions.map(
      (f): ColumnSource =>
        (first, into) => {
          into.fill(f[f.length - 1]).set(f.subarray(first, first + into.length));
        },
    );
    const products = this.#tests.cross(new TallMatrix(this.#tests.rowCount, columns));
    return Matrix.of(this.values.length, columns.length, (row, column) => products[columns.length * row + column]);
  }
}

function projectedPhases({ lambdaPlus, alpha, beta }: SpreadRates, modes: Modes): Phases {
  const { values, scale } = modes;
  const opened = values.map((f) => {
    const born = afterBirths(f, alpha, scale);
    for (let k = f.length - 1; k >= 0; k--) born[k] = lambdaPlus * born[k] + beta * k * born[Math.max(k - 1, 0)];
    return born;
  });
  const outflows = values[0].map((_, k) => -lambdaPlus - beta * k);
  return {
    size: values.length,
    openings: modes.project(opened),
    losses: modes.project(multiplied(values, outflows)),
    start: Matrix.of(1, values.length, (_, column) => values[column][0]),
    firstSummed: values.length - 1,
  };
}

/**
 * Galerkin's projection of the rates on `size` modes. What is asked of a chain is smooth in K, so near α = 1 some 24
 * modes do the work of a cap of hundreds. On the way to a rare crisis K rises with the spread, and at one scale for all
 * spreads rounding would swamp the answer. So each of the `bands` has a larger scale than the one below.
 */
export function modalPhases(rates: SpreadRates, size: number, scale: number, bands: number): Phases {
  const [top, ...lower] = scalesOf(scale, bands).reverse();
  let higher = new Modes(size, top);
  let phases = projectedPhases(rates, higher);
  for (const own of lower) {
    const modes = new Modes(size, own);
    const above = { phases, up: modes.project(higher.values), down: higher.project(modes.values) };
    [phases, higher] = [{ ...projectedPhases(rates, modes), above }, modes];
  }
  return phases;
}
