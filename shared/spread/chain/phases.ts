/**
 * The phases in which a chain keeps K, the openings still to come. Openings come at the rate λ₀⁺ + βK, and each begets
 * Poisson(α) more. A phase is either one value of K, up to a cap, or one of a few smooth functions of K.
 */
import { addScaled, dot } from "../../numerics/dense.ts";
import { gammaLogTail } from "../../numerics/incomplete-gamma.ts";
import { evenShare } from "../../numerics/select.ts";
import { TallMatrix } from "../../numerics/tall-matrix.ts";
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
}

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

export const phasesWork = (size: number, scale: number): number =>
  (scale > 0 ? reachOf(size, scale) * (2 * size + 90) + 8000 : 100 * size + 2000) * size * MULTIPLY_ADD;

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
    for (let k = 0; k < f.length; k++) mean[k] += chance * f[Math.min(k + born, f.length - 1)];
  }
  return mean;
}

/**
 * Galerkin's projection of the rates on `size` modes, under the weight e^(−K/scale)/(K + 1). What is asked of a chain
 * is smooth in K, so near α = 1 some 24 modes do the work of a cap of hundreds.
 */
export function modalPhases({ lambdaPlus, alpha, beta }: SpreadRates, size: number, scale: number): Phases {
  const weight = new Float64Array(reachOf(size, scale)).map((_, k) => Math.exp(-k / (2 * scale)) / Math.sqrt(k + 1));
  const modes = weightedModes(weight, size, 1 + 150 * scale);
  // That has normalized the weight, so the last mode is exactly 1.
  const [opened, left] = [[] as Float64Array[], [] as Float64Array[]];
  for (const mode of modes) {
    const [f, ofOpenings, ofOutflow] = [mode.slice(), mode.slice(), mode.slice()];
    for (let k = 0; k < f.length; k++) f[k] /= weight[k];
    const born = afterBirths(f, alpha, scale);
    for (let k = 0; k < f.length; k++) {
      ofOpenings[k] = weight[k] * (lambdaPlus * born[k] + beta * k * born[Math.max(k - 1, 0)]);
      ofOutflow[k] *= lambdaPlus + beta * k;
    }
    opened.push(ofOpenings);
    left.push(ofOutflow);
  }
  const products = new TallMatrix(weight.length, modes).cross(new TallMatrix(weight.length, [...opened, ...left]));
  return {
    size,
    openings: Matrix.of(size, size, (row, column) => products[2 * size * row + column]),
    losses: Matrix.of(size, size, (row, column) => -products[2 * size * row + size + column]),
    start: Matrix.of(1, size, (_, column) => modes[column][0] / weight[0]),
    firstSummed: size - 1,
  };
}
