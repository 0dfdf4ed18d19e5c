/** Symmetric positive definite matrices, through the factor L of A = L Lᵀ. Matrices are flat and row-major. */
import { STRIDE, scratchMemory, type Workspace } from "./simd/workspace.ts";

/** Apart from the workspace, which may hold a block of rows meanwhile. */
const scratch = scratchMemory();

function loaded(a: ArrayLike<number>, n: number): Workspace {
  const room = scratch(Math.ceil((n * n + 3 * n + 32) / STRIDE));
  room.heap.set(a);
  return room;
}

/**
 * The factor, from the lower triangle of `a`, or null where `a` is not positive definite. To spare a large array,
 * `factor` may be `a` itself.
 */
export function cholesky(
  a: ArrayLike<number>,
  n: number,
  factor: Float64Array = new Float64Array(n * n),
): Float64Array | null {
  const { kernels, heap } = loaded(a, n);
  if (!kernels.factorise(n, 0, true)) return null;
  factor.set(heap.subarray(0, n * n));
  return factor;
}

/** The columns of a Gram matrix that keep more than `tolerance` of their square once those before them are taken out. */
export function independentColumns(a: ArrayLike<number>, n: number, tolerance = 1e-12): number[] {
  const { kernels, heap } = loaded(a, n);
  kernels.factorise(n, tolerance, false);
  return Array.from({ length: n }, (_, i) => i).filter((i) => heap[i * n + i] > 0);
}

/** L⁻¹ b. A `b` shorter than the factor's side uses its leading rows and columns. */
export function solveLower(factor: Float64Array, b: ArrayLike<number>): Float64Array {
  const n = Math.sqrt(factor.length) | 0;
  const x = new Float64Array(b);
  for (let i = 0; i < x.length; i++) {
    let sum = x[i];
    for (let k = 0; k < i; k++) sum -= factor[i * n + k] * x[k];
    x[i] = sum / factor[i * n + i];
  }
  return x;
}

/** A⁻¹ b */
export function solveCholesky(factor: Float64Array, b: ArrayLike<number>): Float64Array {
  const n = Math.sqrt(factor.length) | 0;
  const x = solveLower(factor, b);
  for (let i = x.length - 1; i >= 0; i--) {
    x[i] /= factor[i * n + i];
    for (let k = 0; k < i; k++) x[k] -= factor[i * n + k] * x[i];
  }
  return x;
}

/** A⁻¹ */
export function invertCholesky(factor: Float64Array): Float64Array {
  const n = Math.sqrt(factor.length) | 0;
  const { kernels, heap } = loaded(factor, n);
  kernels.invertFactor(n);
  return heap.slice(0, n * n);
}
