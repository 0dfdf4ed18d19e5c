/**
 * Makes a design's columns fit for the normal equations: centred, scaled, and orthogonalised where one is nearly a
 * combination of those before it. A column that is such a combination, to within rounding, is aliased and dropped.
 */
import { InputError } from "../../errors.ts";
import type { Reserve } from "../../memory.ts";
import { solveCholesky, solveLower } from "../../numerics/cholesky.ts";
import { addScaled, dot, submatrix } from "../../numerics/dense.ts";
import { type ColumnSource, eachBlock, readColumn, type Scaling, TallMatrix } from "../../numerics/tall-matrix.ts";
import type { Conditioning } from "./coding.ts";

/**
 * The normal equations lose as many digits as pivot², over the square of the combination's size, has leading zeros.
 * Orthogonalising costs a column of memory and several passes, so a long table accepts a loss of six and a short one two.
 */
const illConditioned = (rowCount: number): number => (rowCount > 1000 ? 1e-6 : 1e-2);

/** What is left of an aliased column: this share of its spread, or this share of the sizes that were rounded. */
const ALIASED = 1e-9;
const ROUNDING = 1e-14;

export const UNSCALED: Scaling = { centre: 0, scale: 1 };

export interface Conditioned {
  readonly matrix: TallMatrix;
  /** Zᵀ W Z, and its Cholesky factor. */
  readonly gram: Float64Array;
  readonly factor: Float64Array;
  /** For each column given, how it became a working one, or undefined where it is aliased. */
  readonly recipes: readonly (Conditioning | undefined)[];
}

export interface Columns {
  readonly raw: TallMatrix;
  readonly names: readonly string[];
  /** Whether the first column is all ones. */
  readonly intercept: boolean;
  readonly weights?: Float64Array;
}

function centresOf({ raw, intercept, weights }: Columns): Float64Array {
  const sums = new Float64Array(raw.columnCount);
  if (!intercept) return sums;
  eachBlock([raw], ([x], first, count) =>
    x.addTransposeTimes(weights?.subarray(first, first + count) ?? x.column(0), sums),
  );
  return sums.map((sum, j) => (j === 0 ? 0 : sum / sums[0]));
}

class Conditioner {
  readonly #input: Columns;
  readonly #size: number;
  readonly #total: number;
  /** Every column, as it now stands: an orthogonalised one replaces its source. */
  readonly #sources: ColumnSource[];
  readonly #scalings: Scaling[];
  /** Their mean products, so that the diagonal is 1. */
  readonly #products: Float64Array;
  /** Of the kept columns: their indices, the factor of their products, and what each is made of. */
  readonly #kept: number[] = [];
  readonly #factor: Float64Array;
  readonly #makeUps: Float64Array[] = [];
  /** Each column's size before centring, in units of its spread. Its rounding is in proportion. */
  readonly #magnitudes: number[];

  constructor(input: Columns) {
    const { raw, names, weights } = input;
    const size = raw.columnCount;
    const centres = [...centresOf(input)];
    const gram = new TallMatrix(
      raw.rowCount,
      raw.columns,
      centres.map((centre) => ({ centre, scale: 1 })),
    ).gram(weights);
    const total = weights?.reduce((sum, weight) => sum + weight, 0) ?? raw.rowCount;
    const scales = centres.map((_, j) => {
      const square = gram[j * size + j] / total;
      if (square < 1e200) return square > 1e-200 && !(input.intercept && j === 0) ? 1 / Math.sqrt(square) : 1;
      throw new InputError(`The values of ${names[j]} are too large to square. Rescale them.`, { column: names[j] });
    });
    this.#input = input;
    this.#size = size;
    this.#total = total;
    this.#sources = [...raw.columns];
    this.#scalings = centres.map((centre, j) => ({ centre, scale: scales[j] }));
    this.#products = gram.map((sum, at) => (sum / total) * scales[Math.floor(at / size)] * scales[at % size]);
    this.#factor = new Float64Array(size * size);
    this.#magnitudes = centres.map((centre, j) => 1 + Math.abs(centre * scales[j]));
  }

  /** Takes the columns in order. Gives undefined for one that is aliased. */
  admit(j: number): Conditioning | undefined {
    const { centre, scale } = this.#scalings[j];
    if (this.#products[j * this.#size + j] < 0.5) return undefined;
    const combination = solveCholesky(this.#factor, this.#productsWithKept(j));
    const least = Math.max(ALIASED, ROUNDING * dot(this.#makeUp(j, combination).map(Math.abs), this.#magnitudes));
    const { pivot } = this.#factorRow(j);
    if (pivot ** 2 > illConditioned(this.#input.raw.rowCount) * (1 + dot(combination, combination))) {
      if (pivot <= least) return undefined;
      this.#keep(j, this.#makeUp(j, []));
      return { centre, scale };
    }
    const { residual, spread } = this.#residualOf(j, combination);
    if (!(spread > least)) return undefined;
    const shrunk = (values: Float64Array): Float64Array => values.map((value) => value / spread);
    this.#replace(j, shrunk(residual));
    this.#keep(j, shrunk(this.#makeUp(j, combination)));
    return { centre, scale: scale / spread, less: [...shrunk(combination)] };
  }

  result(): Omit<Conditioned, "recipes"> {
    const total = this.#total;
    return {
      matrix: this.#matrixOf(this.#kept),
      gram: submatrix(this.#products, this.#kept).map((product) => product * total),
      factor: submatrix(this.#factor, [...this.#kept.keys()]).map((entry) => entry * Math.sqrt(total)),
    };
  }

  #matrixOf(indices: readonly number[]): TallMatrix {
    const [sources, scalings] = [indices.map((j) => this.#sources[j]), indices.map((j) => this.#scalings[j])];
    return new TallMatrix(this.#input.raw.rowCount, sources, scalings);
  }

  #productsWithKept(j: number): number[] {
    return this.#kept.map((k) => this.#products[j * this.#size + k]);
  }

  #factorRow(j: number): { row: Float64Array; pivot: number } {
    const row = solveLower(this.#factor, this.#productsWithKept(j));
    return { row, pivot: Math.sqrt(Math.max(0, this.#products[j * this.#size + j] - dot(row, row))) };
  }

  /** Column j less a combination of the kept ones, in terms of the columns as they were before any was replaced. */
  #makeUp(j: number, combination: ArrayLike<number>): Float64Array {
    const makeUp = new Float64Array(this.#size);
    makeUp[j] = 1;
    for (let k = 0; k < combination.length; k++) addScaled(makeUp, -combination[k], this.#makeUps[k]);
    return makeUp;
  }

  #keep(j: number, makeUp: Float64Array): void {
    const { row, pivot } = this.#factorRow(j);
    this.#factor.set([...row, pivot], this.#kept.length * this.#size);
    this.#kept.push(j);
    this.#makeUps.push(makeUp);
  }

  /** Wv over the sum of the weights. */
  #weighted(v: Float64Array): Float64Array {
    const { weights } = this.#input;
    return v.map((value, i) => (value * (weights ? weights[i] : 1)) / this.#total);
  }

  /** Gram–Schmidt, done twice because once leaves rounding of the size that is at stake. Refines `combination`. */
  #residualOf(j: number, combination: Float64Array): { residual: Float64Array; spread: number } {
    const kept = this.#matrixOf(this.#kept);
    const { centre, scale } = this.#scalings[j];
    const column = readColumn(this.#sources[j], 0, new Float64Array(kept.rowCount));
    const residual = addScaled(
      column.map((x) => (x - centre) * scale),
      -1,
      kept.times(combination, column.slice()),
    );
    const correction = solveCholesky(this.#factor, kept.transposeTimes(this.#weighted(residual)));
    addScaled(combination, 1, correction);
    addScaled(residual, -1, kept.times(correction, column));
    return { residual, spread: Math.sqrt(dot(residual, this.#weighted(residual))) };
  }

  #replace(j: number, column: Float64Array): void {
    this.#sources[j] = column;
    this.#scalings[j] = UNSCALED;
    const products = this.#matrixOf([...this.#sources.keys()]).transposeTimes(this.#weighted(column));
    for (const [k, product] of products.entries()) {
      this.#products[j * this.#size + k] = product;
      this.#products[k * this.#size + j] = product;
    }
  }
}

export async function condition(input: Columns, reserve: Reserve): Promise<Conditioned> {
  const conditioner = new Conditioner(input);
  const recipes: (Conditioning | undefined)[] = [];
  for (let j = 0; j < input.raw.columnCount; j++) {
    recipes.push(conditioner.admit(j));
    if (recipes[j]?.less) await reserve(8 * input.raw.rowCount);
  }
  return { ...conditioner.result(), recipes };
}
