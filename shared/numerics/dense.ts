/** Small vectors and matrices. A matrix is a flat array, row after row. */

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Without `weights`, the plain sum. */
export function weightedSum(values: Float64Array, weights?: Float64Array): number {
  let sum = 0;
  let i = 0;
  if (weights) for (; i < values.length; i++) sum += weights[i] * values[i];
  // Four at a time, as each addition to the sum must wait for the last.
  for (; i + 3 < values.length; i += 4) sum += values[i] + values[i + 1] + (values[i + 2] + values[i + 3]);
  for (; i < values.length; i++) sum += values[i];
  return sum;
}

/** Σ w (x − centre)² */
export function sumOfSquares(values: Float64Array, centre: number, weights?: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += (weights ? weights[i] : 1) * (values[i] - centre) ** 2;
  return sum;
}

/** y ← y + factor · x */
export function addScaled(y: Float64Array, factor: number, x: ArrayLike<number>): Float64Array {
  for (let i = 0; i < x.length; i++) y[i] += factor * x[i];
  return y;
}

export function gather(values: Float64Array, indices: ArrayLike<number>): Float64Array {
  const picked = new Float64Array(indices.length);
  for (let k = 0; k < indices.length; k++) picked[k] = values[indices[k]];
  return picked;
}

export function joined(pieces: readonly Float64Array[]): Float64Array {
  const whole = new Float64Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** Row `i` of a matrix with `width` columns, as a view. */
export const rowOf = (a: Float64Array, width: number, i: number): Float64Array =>
  a.subarray(i * width, (i + 1) * width);

/** A v */
export function multiply(a: ArrayLike<number>, v: ArrayLike<number>): Float64Array {
  const width = v.length;
  const product = new Float64Array(width && a.length / width);
  // Two rows at a time, as each addition to one sum must wait for the last.
  for (let i = 0; i < product.length; i += 2) {
    const next = Math.min(i + 1, product.length - 1);
    let sum = 0;
    let nextSum = 0;
    for (let j = 0; j < width; j++) {
      sum += a[i * width + j] * v[j];
      nextSum += a[next * width + j] * v[j];
    }
    product[i] = sum;
    product[next] = nextSum;
  }
  return product;
}

/** Aᵀ v */
export function multiplyTransposed(a: Float64Array, v: ArrayLike<number>): Float64Array {
  const product = new Float64Array(a.length / v.length);
  for (let i = 0; i < v.length; i++) addScaled(product, v[i], rowOf(a, product.length, i));
  return product;
}

/** vᵀ A v */
export const quadraticForm = (a: ArrayLike<number>, v: ArrayLike<number>): number => dot(v, multiply(a, v));

/** B M Bᵀ for a square M: the covariance of B x where x has covariance M. */
export function sandwich(bread: Float64Array, meat: ArrayLike<number>): Float64Array {
  const width = Math.sqrt(meat.length);
  const height = width && bread.length / width;
  const product = new Float64Array(height * height);
  const half = new Float64Array(width);
  for (let i = 0; i < height; i++) {
    half.fill(0);
    for (let k = 0; k < width; k++) {
      // A bread that only picks or rescales coefficients is mostly zeros.
      const multiple = bread[i * width + k];
      if (multiple !== 0) for (let j = 0; j < width; j++) half[j] += multiple * meat[k * width + j];
    }
    product.set(multiply(bread, half), i * height);
  }
  return product;
}

/** The given rows and columns of a square matrix. */
export function submatrix(
  a: ArrayLike<number>,
  indices: readonly number[],
  picked: Float64Array = new Float64Array(indices.length ** 2),
): Float64Array {
  const [width, size] = [Math.sqrt(a.length) | 0, indices.length];
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) picked[i * size + j] = a[indices[i] * width + indices[j]];
  }
  return picked;
}
