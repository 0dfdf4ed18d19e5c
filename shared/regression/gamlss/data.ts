import { gather, weightedSum } from "../../numerics/dense.ts";
import { spacedRows } from "../../numerics/select.ts";
import type { TallMatrix } from "../../numerics/tall-matrix.ts";
import { onesOf } from "../design/columns.ts";
import type { Design } from "../design/design.ts";
import type { Parameter } from "../families/family.ts";
import { basisSize } from "./basis.ts";
import { type Smooth, smoothOf } from "./smooth.ts";

/** The right-hand side of Eq. 10 for one parameter. Its coefficients are the matrix's, then each smooth's. */
export interface Predictor {
  /** Absent where the parameter is the same in every row. */
  readonly design?: Design;
  readonly matrix: TallMatrix;
  /** XᵀWX with the rows' weights. */
  readonly gram: Float64Array;
  readonly intercept: boolean;
  readonly offset?: Float64Array;
  readonly smooths: readonly Smooth[];
  readonly start: number;
  readonly end: number;
}

export interface Rows {
  /** The logarithm of the response, unless the family is Gaussian. */
  readonly y: Float64Array;
  readonly weights?: Float64Array;
  readonly censored?: Float64Array;
}

export interface FitData extends Rows {
  /** Of μ, σ and ν. A family with fewer parameters uses the first of them. */
  readonly predictors: readonly Predictor[];
}

export function fitDataOf(rows: Rows, { mu, sigma, nu }: Partial<Record<Parameter, Design>>): FitData {
  const ones = onesOf(rows.y.length);
  const constant = { matrix: ones, gram: Float64Array.of(totalWeight(rows)), intercept: true, smooths: [] };
  let end = 0;
  const predictors = [mu, sigma, nu].map((design): Predictor => {
    const start = end;
    end += design?.matrix.columnCount ?? 1;
    if (!design) return { ...constant, start, end };
    const smooths = design.smooths.map((column) => {
      const smooth = smoothOf(column, end);
      end += basisSize(smooth.basis);
      return smooth;
    });
    const { matrix, gram, offset, coding } = design;
    return { design, matrix, gram, offset, intercept: coding.intercept, smooths, start, end };
  });
  return { y: rows.y, weights: rows.weights, censored: rows.censored, predictors };
}

/** The same rows with every parameter constant, but for offsets: what R² and the null deviance are measured from. */
export function nullOf(data: FitData): FitData {
  const constants = fitDataOf(data, {}).predictors;
  return { ...data, predictors: constants.map((constant, k) => ({ ...constant, offset: data.predictors[k].offset })) };
}

export const totalWeight = ({ y, weights }: Rows): number => (weights ? weightedSum(weights) : y.length);

/** The coefficients that no penalty holds. */
export const denseColumns = (predictors: readonly Predictor[]): number =>
  predictors.reduce((sum, { matrix }) => sum + matrix.columnCount, 0);

export const isConstant = ({ start, end, intercept, offset }: Predictor): boolean =>
  end - start === 1 && intercept && !offset;

/**
 * A few thousand rows from all through a long table, weighted to stand for it, on which starts are cheap to try.
 * Undefined where the table is too short for that to pay.
 */
export function pilotOf(data: FitData): FitData | undefined {
  const { y, predictors } = data;
  const count = Math.max(3000, 30 * predictors[predictors.length - 1].end);
  const stride = Math.floor(y.length / count);
  if (stride < 3) return undefined;
  const rows = spacedRows(y.length, count);
  const weights = data.weights ? gather(data.weights, rows) : new Float64Array(count).fill(1);
  for (let i = 0; i < count; i++) weights[i] *= y.length / count;
  const picked = new Map(
    [...new Set(predictors.map(({ matrix }) => matrix))].map((whole) => {
      const matrix = whole.take(rows);
      return [whole, { matrix, gram: matrix.gram(weights) }];
    }),
  );
  return {
    y: gather(y, rows),
    weights,
    censored: data.censored && gather(data.censored, rows),
    predictors: predictors.map((predictor) => ({
      ...predictor,
      ...picked.get(predictor.matrix),
      offset: predictor.offset && gather(predictor.offset, rows),
      smooths: predictor.smooths.map((smooth) => ({ ...smooth, inputs: gather(smooth.inputs, rows) })),
    })),
  };
}
