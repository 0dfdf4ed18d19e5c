/**
 * Products on one block of a tall matrix, two rows at a time. Matrices and vectors are byte addresses, and `bytes` is
 * the length of a column, which the caller pads with zeros to a multiple of 64.
 */

/** Bytes from one column to the next: 1,024 rows, and 8 more so that columns fall in different cache sets. */
export const STRIDE: usize = 8256;

export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

export function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** x ← (x − centre) · scale */
export function standardize(x: usize, bytes: usize, centre: f64, scale: f64): void {
  const c = f64x2.splat(centre);
  const s = f64x2.splat(scale);
  for (let at = x; at < x + bytes; at += 64) {
    v128.store(at, f64x2.mul(f64x2.sub(v128.load(at), c), s));
    v128.store(at, f64x2.mul(f64x2.sub(v128.load(at, 16), c), s), 16);
    v128.store(at, f64x2.mul(f64x2.sub(v128.load(at, 32), c), s), 32);
    v128.store(at, f64x2.mul(f64x2.sub(v128.load(at, 48), c), s), 48);
  }
}

/** out ← X β */
export function times(x: usize, columns: usize, bytes: usize, beta: usize, out: usize): void {
  for (let i: usize = 0; i < bytes; i += 64) {
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    let at = x + i;
    for (let b = beta; b < beta + 8 * columns; b += 8) {
      const coefficient = v128.load64_splat(b);
      s0 = addProduct(s0, coefficient, v128.load(at));
      s1 = addProduct(s1, coefficient, v128.load(at, 16));
      s2 = addProduct(s2, coefficient, v128.load(at, 32));
      s3 = addProduct(s3, coefficient, v128.load(at, 48));
      at += STRIDE;
    }
    v128.store(out + i, s0);
    v128.store(out + i, s1, 16);
    v128.store(out + i, s2, 32);
    v128.store(out + i, s3, 48);
  }
}

/** outᵢ ← Σⱼ xᵢⱼ² */
export function rowSquares(x: usize, columns: usize, bytes: usize, out: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) {
    let sum = f64x2.splat(0);
    for (let at = x + i; at < x + columns * STRIDE; at += STRIDE) sum = addProduct(sum, v128.load(at), v128.load(at));
    v128.store(out + i, sum);
  }
}

/** out ← Xᵀ v */
export function transposeTimes(x: usize, columns: usize, bytes: usize, v: usize, out: usize): void {
  for (let j: usize = 0; j < columns; j++) {
    const column = x + j * STRIDE;
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let i: usize = 0; i < bytes; i += 64) {
      s0 = addProduct(s0, v128.load(column + i), v128.load(v + i));
      s1 = addProduct(s1, v128.load(column + i, 16), v128.load(v + i, 16));
      s2 = addProduct(s2, v128.load(column + i, 32), v128.load(v + i, 32));
      s3 = addProduct(s3, v128.load(column + i, 48), v128.load(v + i, 48));
    }
    store<f64>(out + 8 * j, total(f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3))));
  }
}

/** out ← diag(w) X, for four columns of X. */
export function weighFour(x: usize, bytes: usize, w: usize, out: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) {
    const weight = v128.load(w + i);
    v128.store(out + i, f64x2.mul(weight, v128.load(x + i)));
    v128.store(out + i, f64x2.mul(weight, v128.load(x + i, STRIDE)), STRIDE);
    v128.store(out + i, f64x2.mul(weight, v128.load(x + i, 2 * STRIDE)), 2 * STRIDE);
    v128.store(out + i, f64x2.mul(weight, v128.load(x + i, 3 * STRIDE)), 3 * STRIDE);
  }
}

/** out[4k + j] ← aⱼ · bₖ for four columns of A and each column of B. A tile of 4 × 2 sums stays in registers. */
export function crossFour(a: usize, b: usize, columns: usize, bytes: usize, out: usize): void {
  for (let k: usize = 0; k < columns; k += 2) {
    let other = b + k * STRIDE;
    let s00 = f64x2.splat(0);
    let s10 = s00;
    let s20 = s00;
    let s30 = s00;
    let s01 = s00;
    let s11 = s00;
    let s21 = s00;
    let s31 = s00;
    for (let at = a; at < a + bytes; at += 16, other += 16) {
      const b0 = v128.load(other);
      const b1 = v128.load(other, STRIDE);
      const a0 = v128.load(at);
      s00 = addProduct(s00, a0, b0);
      s01 = addProduct(s01, a0, b1);
      const a1 = v128.load(at, STRIDE);
      s10 = addProduct(s10, a1, b0);
      s11 = addProduct(s11, a1, b1);
      const a2 = v128.load(at, 2 * STRIDE);
      s20 = addProduct(s20, a2, b0);
      s21 = addProduct(s21, a2, b1);
      const a3 = v128.load(at, 3 * STRIDE);
      s30 = addProduct(s30, a3, b0);
      s31 = addProduct(s31, a3, b1);
    }
    const tile = out + 32 * k;
    store<f64>(tile, total(s00));
    store<f64>(tile, total(s10), 8);
    store<f64>(tile, total(s20), 16);
    store<f64>(tile, total(s30), 24);
    store<f64>(tile, total(s01), 32);
    store<f64>(tile, total(s11), 40);
    store<f64>(tile, total(s21), 48);
    store<f64>(tile, total(s31), 56);
  }
}

/** c₀ + c₁ · r, from the two coefficients at `c`. */
export function line(c: usize, r: v128): v128 {
  return addProduct(v128.load64_splat(c), v128.load64_splat(c, 8), r);
}

/**
 * x ← exp(x) = 2ᵏ · exp(r), with |r| ≤ ½ ln 2, where Taylor's series to r¹³ is good to the last digit. Its constants
 * are read from `taylor`, since V8 would build each literal vector anew in every turn of the loop.
 */
export function exp(x: usize, bytes: usize, taylor: usize): void {
  for (let at = x; at < x + bytes; at += 16) {
    const least = v128.load64_splat(taylor, 112);
    const value = f64x2.pmin(f64x2.pmax(v128.load(at), least), v128.load64_splat(taylor, 120));
    const rounder = v128.load64_splat(taylor, 128);
    const bits = addProduct(rounder, value, v128.load64_splat(taylor, 136));
    const k = f64x2.sub(bits, rounder);
    const r = addProduct(addProduct(value, k, v128.load64_splat(taylor, 144)), k, v128.load64_splat(taylor, 152));
    // Estrin's scheme: the terms are summed in pairs, so that few operations wait for each other.
    const r2 = f64x2.mul(r, r);
    const r4 = f64x2.mul(r2, r2);
    const low = addProduct(line(taylor, r), line(taylor + 16, r), r2);
    const middle = addProduct(line(taylor + 32, r), line(taylor + 48, r), r2);
    const high = addProduct(line(taylor + 64, r), line(taylor + 80, r), r2);
    const series = addProduct(low, addProduct(middle, addProduct(high, line(taylor + 96, r), r4), r4), r4);
    v128.store(at, f64x2.mul(series, i64x2.shl(bits, 52)));
  }
}
