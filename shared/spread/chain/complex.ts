import { STRIDE, workspace } from "../../numerics/simd/workspace.ts";

export interface Complex {
  readonly re: number;
  readonly im: number;
}

export const complex = (re: number, im = 0): Complex => ({ re, im });

export const times = (a: Complex, b: Complex): Complex => complex(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);

export function over(a: Complex, b: Complex): Complex {
  const norm = b.re * b.re + b.im * b.im;
  return times(a, complex(b.re / norm, -b.im / norm));
}

/**
 * A typed array's buffer would cost a small matrix more than its product does, so parts are a plain array. These zeros
 * start as fractions, so that V8 keeps them and their slices as doubles.
 */
let someZeros: number[] = [];

function zeros(length: number): number[] {
  if (someZeros.length < length) someZeros = Array.from(new Float64Array(length).fill(0.5)).fill(0);
  return someZeros.slice(0, length);
}

/** A dense complex matrix, row by row, with each entry's real and imaginary parts side by side. */
export class Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly parts: number[];

  constructor(rows: number, columns: number, parts = zeros(2 * rows * columns)) {
    this.rows = rows;
    this.columns = columns;
    this.parts = parts;
  }

  static of(rows: number, columns: number, entry: (row: number, column: number) => number): Matrix {
    const matrix = new Matrix(rows, columns);
    for (let i = 0; i < rows * columns; i++) matrix.parts[2 * i] = entry(Math.floor(i / columns), i % columns);
    return matrix;
  }

  static copiedFrom(heap: Float64Array, at: number, rows: number, columns: number): Matrix {
    const matrix = new Matrix(rows, columns);
    const { parts } = matrix;
    for (let i = 0; i < parts.length; i++) parts[i] = heap[at + i];
    return matrix;
  }

  plus({ parts: other }: Matrix, factor = 1): Matrix {
    const sum = new Matrix(this.rows, this.columns);
    const [own, out] = [this.parts, sum.parts];
    for (let i = 0; i < out.length; i++) out[i] = own[i] + factor * other[i];
    return sum;
  }

  scaled(factor: number): Matrix {
    const product = new Matrix(this.rows, this.columns);
    const [own, out] = [this.parts, product.parts];
    for (let i = 0; i < out.length; i++) out[i] = factor * own[i];
    return product;
  }

  /** Over the columns from `first` on. */
  rowSums(first: number): Matrix {
    const sums = new Matrix(this.rows, 1);
    const [own, out, width] = [this.parts, sums.parts, 2 * this.columns];
    for (let row = 0; row < this.rows; row++) {
      for (let i = 2 * first; i < width; i++) out[2 * row + (i & 1)] += own[row * width + i];
    }
    return sums;
  }

  /** The entry of a 1 × 1 matrix. */
  get value(): Complex {
    return complex(this.parts[0], this.parts[1]);
  }

  realParts(): Float64Array {
    return new Float64Array(this.rows * this.columns).map((_, i) => this.parts[2 * i]);
  }

  largest(): number {
    let largest = 0;
    for (let i = 0; i < this.parts.length; i++) largest = Math.max(largest, Math.abs(this.parts[i]));
    return largest;
  }

  copyTo(heap: Float64Array, at: number): void {
    const { parts } = this;
    for (let i = 0; i < parts.length; i++) heap[at + i] = parts[i];
  }

  plusDiagonal(value: number): Matrix {
    const sum = new Matrix(this.rows, this.columns, this.parts.slice());
    for (let own = 0; own < sum.parts.length; own += 2 * this.columns + 2) sum.parts[own] += value;
    return sum;
  }

  times(other: Matrix): Matrix {
    return this.addTimesTo(new Matrix(this.rows, other.columns), other);
  }

  /** base + factor · this · other */
  addTimesTo(base: Matrix, other: Matrix, factor = 1): Matrix {
    const [otherAt, outAt] = [this.parts.length, this.parts.length + other.parts.length];
    const end = outAt + base.parts.length;
    const { heap, kernels } = workspace(Math.ceil(end / STRIDE));
    this.copyTo(heap, 0);
    other.copyTo(heap, otherAt);
    heap.fill(0, outAt, end);
    kernels.addComplexProduct(8 * outAt, 0, this.rows, this.columns, 8 * otherAt, other.columns);
    const parts = base.parts.slice();
    for (let i = 0; i < parts.length; i++) parts[i] += factor * heap[outAt + i];
    return new Matrix(base.rows, base.columns, parts);
  }
}

/** A multiple of the identity, whose products are cheap. */
export class Scalar extends Matrix {
  constructor(size: number, value: number) {
    super(size, size);
    for (let own = 0; own < this.parts.length; own += 2 * size + 2) this.parts[own] = value;
  }

  override addTimesTo(base: Matrix, other: Matrix, factor = 1): Matrix {
    return base.plus(other, factor * this.parts[0]);
  }
}
