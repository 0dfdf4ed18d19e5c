/** A penalised term of a fit: `pb(x)` or `random(group)`. */
import { InputError } from "../../errors.ts";
import { dot } from "../../numerics/dense.ts";
import type { Evaluation } from "../../numerics/newton.ts";
import { extent } from "../../numerics/select.ts";
import { BLOCK_ROWS } from "../../numerics/tall-matrix.ts";
import type { Smooth as SmoothColumn } from "../design/design.ts";
import { type Basis, BasisRows, basisSize } from "./basis.ts";

/** A combination of neighbouring coefficients, whose square is penalised. */
export interface Contrast {
  readonly first: number;
  readonly weights: ArrayLike<number>;
}

export interface Smooth {
  readonly label: string;
  readonly basis: Basis;
  readonly inputs: Float64Array;
  /** The place of its first coefficient among all those of the fit. */
  readonly start: number;
  /** Penalised by λ: a spline's second differences, or the groups' effects. */
  readonly roughness: readonly Contrast[];
  /** Held at 0: a spline's mean and trend over the rows, which the intercept and x itself already carry. */
  readonly constraints: readonly Contrast[];
  readonly lambda?: number;
  /** The effective degrees of freedom asked for, beyond a spline's straight line. */
  readonly df?: number;
}

export const CONSTRAINT_WEIGHT = 1e9;

export function smoothOf(column: SmoothColumn, start: number): Smooth {
  const smooth = { label: column.label, start, ...column.options, ...(column.kind === "pb" ? spline : groups)(column) };
  if (smooth.df !== undefined && smooth.df >= smooth.roughness.length) {
    throw new InputError(
      `${column.label} has fewer than ${smooth.roughness.length} degrees of freedom to give. Lower df.`,
    );
  }
  return smooth;
}

type Shape = Pick<Smooth, "basis" | "inputs" | "roughness" | "constraints">;

function groups({ label, values, levels = [] }: SmoothColumn): Shape {
  if (levels.length < 2) throw new InputError(`${label} has one group in the rows fitted. Take the term out.`);
  const roughness = levels.map((_, first) => ({ first, weights: [1] }));
  return { basis: { kind: "random", groups: levels }, inputs: values, roughness, constraints: [] };
}

function spline({ label, values }: SmoothColumn): Shape {
  const [low, high] = extent(values);
  if (!values.some((x) => x > low && x < high)) {
    throw new InputError(`${label} needs at least three different values to bend. Use the column without pb().`);
  }
  // The knots reach 1% past the data, as in R's gamlss, so that a λ means the same in both.
  const basis: Basis = { kind: "pb", from: low - (high - low) / 100, to: high + (high - low) / 100 };
  const size = basisSize(basis);
  const [mean, trend] = [new Float64Array(size), new Float64Array(size)];
  const centre = values.reduce((sum, x) => sum + x) / values.length;
  const rows = new BasisRows(basis, BLOCK_ROWS);
  const ones = new Float64Array(BLOCK_ROWS).fill(1);
  for (let first = 0; first < values.length; first += BLOCK_ROWS) {
    const block = values.subarray(first, first + BLOCK_ROWS);
    const centred = block.map((x) => (x - centre) / (high - low));
    rows.load(block).addTransposeTimes(ones, mean, block.length);
    rows.addTransposeTimes(centred, trend, block.length);
  }
  const unit = (v: Float64Array): Contrast => ({ first: 0, weights: v.map((entry) => entry / Math.sqrt(dot(v, v))) });
  const roughness = Array.from({ length: size - 2 }, (_, first) => ({ first, weights: [1, -2, 1] }));
  return { basis, inputs: values, roughness, constraints: [unit(mean), unit(trend)] };
}

/** Takes ½·weight·Σ contrast² from a gradient and a Hessian, and returns what to take from the value. */
export function penalise(
  { gradient, hessian }: Pick<Evaluation, "gradient" | "hessian">,
  x: Float64Array,
  start: number,
  contrasts: readonly Contrast[],
  weight: number,
): number {
  let penalty = 0;
  for (const { first, weights } of contrasts) {
    const at = start + first;
    const contrast = dot(weights, x.subarray(at));
    penalty += 0.5 * weight * contrast * contrast;
    for (let a = 0; a < weights.length; a++) {
      gradient[at + a] -= weight * contrast * weights[a];
      if (hessian.length === 0) continue;
      for (let b = 0; b < weights.length; b++)
        hessian[(at + a) * x.length + at + b] -= weight * weights[a] * weights[b];
    }
  }
  return penalty;
}

/** γᵀSγ, where S is the matrix of the roughness penalty. */
export const roughnessOf = ({ start, roughness }: Smooth, x: Float64Array): number =>
  roughness.reduce((sum, { first, weights }) => sum + dot(weights, x.subarray(start + first)) ** 2, 0);

/** The effective degrees of freedom of the penalised part: rank S − λ·tr(VS), with V the covariance of the fit. */
export function freedomOf({ start, roughness }: Smooth, lambda: number, covariance: Float64Array): number {
  const size = Math.sqrt(covariance.length);
  let trace = 0;
  for (const { first, weights } of roughness) {
    const at = start + first;
    for (let a = 0; a < weights.length; a++)
      trace += weights[a] * dot(weights, covariance.subarray((at + a) * size + at));
  }
  return Math.max(0, roughness.length - lambda * trace);
}
