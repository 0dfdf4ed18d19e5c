/** Symmetric positive definite matrices, through the factor L of A = L Lᵀ. Matrices are flat and row-major. */

/** Of two runs of one array. It keeps two sums, as each addition to one must wait for the last. */
function dotWithin(values: Float64Array, one: number, other: number, count: number): number {
  let even = count % 2 === 1 ? values[one + count - 1] * values[other + count - 1] : 0;
  let odd = 0;
  for (let k = 1; k < count; k += 2) {
    even += values[one + k - 1] * values[other + k - 1];
    odd += values[one + k] * values[other + k];
  }
  return even + odd;
}

/** Fills row `i` of the factor left of its diagonal, and gives what is left of A[i][i]: the square of the pivot. */
function eliminate(a: ArrayLike<number>, factor: Float64Array, firsts: Int32Array, i: number): number {
  const n = firsts.length;
  // The zeros that a row opens with stay zeros, which makes a banded matrix cheap.
  let first = 0;
  while (first < i && a[i * n + first] === 0) first++;
  firsts[i] = first;
  let left = a[i * n + i];
  for (let j = first; j < i; j++) {
    if (factor[j * n + j] === 0) continue;
    const from = Math.max(first, firsts[j]);
    factor[i * n + j] = (a[i * n + j] - dotWithin(factor, i * n + from, j * n + from, j - from)) / factor[j * n + j];
    left -= factor[i * n + j] ** 2;
  }
  return left;
}

/**
 * The factor, from the lower triangle of `a`, or null where `a` is not positive definite. To spare a large array,
 * `factor` may be `a` itself, which keeps what it has above its diagonal.
 */
export function cholesky(
  a: ArrayLike<number>,
  n: number,
  factor: Float64Array = new Float64Array(n * n),
): Float64Array | null {
  const firsts = new Int32Array(n);
  for (let i = 0; i < n; i++) {
    const left = eliminate(a, factor, firsts, i);
    if (!(left > 0 && left < Number.POSITIVE_INFINITY)) return null;
    factor[i * n + i] = Math.sqrt(left);
  }
  return factor;
}

/** The columns of a Gram matrix that keep more than `tolerance` of their square once those before them are taken out. */
export function independentColumns(a: ArrayLike<number>, n: number, tolerance = 1e-12): number[] {
  const [factor, firsts] = [new Float64Array(n * n), new Int32Array(n)];
  const kept: number[] = [];
  for (let i = 0; i < n; i++) {
    const left = eliminate(a, factor, firsts, i);
    if (!(left > tolerance * a[i * n + i])) continue;
    factor[i * n + i] = Math.sqrt(left);
    kept.push(i);
  }
  return kept;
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

/** A⁻¹, from its last row up, by Takahashi's recurrence Lᵀ A⁻¹ = L⁻¹. A zero in the factor costs nothing. */
export function invertCholesky(factor: Float64Array): Float64Array {
  const n = Math.sqrt(factor.length) | 0;
  const inverse = new Float64Array(n * n);
  for (let j = n - 1; j >= 0; j--) {
    const pivot = factor[j * n + j];
    for (let k = j + 1; k < n; k++) {
      const multiple = factor[k * n + j] / pivot;
      if (multiple !== 0) for (let i = j + 1; i < n; i++) inverse[j * n + i] -= multiple * inverse[k * n + i];
    }
    let diagonal = 1 / pivot;
    for (let k = j + 1; k < n; k++) {
      diagonal -= factor[k * n + j] * inverse[j * n + k];
      inverse[k * n + j] = inverse[j * n + k];
    }
    inverse[j * n + j] = diagonal / pivot;
  }
  return inverse;
}
