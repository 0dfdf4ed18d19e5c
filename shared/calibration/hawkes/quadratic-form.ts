/** The quadratic form behind Wald's and Rao's tests. */
import { cholesky, solveCholesky } from "../../numerics/cholesky.ts";
import { addScaled, dot, gather, submatrix } from "../../numerics/dense.ts";

/** Minus the Hessian, on the given entries. */
export const informationOn = (hessian: Float64Array, entries: readonly number[]): Float64Array =>
  addScaled(new Float64Array(entries.length ** 2), -1, submatrix(hessian, entries));

/** vᵀM⁻¹v on the given entries. */
export function quadraticOn(vector: Float64Array, matrix: Float64Array, entries: readonly number[]): number {
  const [part, factor] = [gather(vector, entries), cholesky(submatrix(matrix, entries), entries.length)];
  return factor ? dot(part, solveCholesky(factor, part)) : Number.NaN;
}
