/**
 * A least-squares fit from which columns can be dropped without going back to the rows. With A Aᵀ = (XᵀWX)⁻¹ and aⱼ the
 * rows of A, dropping column j adds βⱼ²/|aⱼ|² to the residual sum of squares and projects aⱼ out of the other rows.
 * Working on A and not on the inverse itself keeps the accuracy of a QR factorisation.
 */
export class Submodel {
  rss = 0;
  /** For each column, aⱼ and then βⱼ. */
  readonly #rows: Float64Array;
  readonly #size: number;

  constructor(size: number) {
    this.#size = size;
    this.#rows = new Float64Array(size * (size + 1));
  }

  set(column: number, root: ArrayLike<number>, estimate: number): void {
    this.#rows.set(root, column * (this.#size + 1));
    this.#rows[column * (this.#size + 1) + this.#size] = estimate;
  }

  copy(from: Submodel): this {
    this.#rows.set(from.#rows);
    this.rss = from.rss;
    return this;
  }

  estimate(column: number): number {
    return this.#rows[column * (this.#size + 1) + this.#size];
  }

  /** The estimate's variance, in units of σ². */
  variance(column: number): number {
    return this.#product(column, column);
  }

  /** Drops the columns of one term. Only the `followed` terms are brought up to date. */
  drop(term: readonly number[], followed: readonly (readonly number[])[]): this {
    for (let k = 0; k < term.length; k++) {
      const variance = this.variance(term[k]);
      this.rss += this.estimate(term[k]) ** 2 / variance;
      for (let later = k + 1; later < term.length; later++) this.#project(term[later], term[k], variance);
      for (const other of followed) for (const column of other) this.#project(column, term[k], variance);
    }
    return this;
  }

  /** What dropping a term would add to the residual sum of squares. `spare` is overwritten. */
  costOf(term: readonly number[], spare: Submodel): number {
    if (term.length === 1) return this.estimate(term[0]) ** 2 / this.variance(term[0]);
    const width = this.#size + 1;
    spare.#rows.set(this.#rows.subarray(term[0] * width, (term[0] + term.length) * width), term[0] * width);
    spare.rss = 0;
    return spare.drop(term, []).rss;
  }

  #product(i: number, j: number): number {
    const rows = this.#rows;
    const size = this.#size;
    let sum = 0;
    for (let k = 0, a = i * (size + 1), b = j * (size + 1); k < size; k++) sum += rows[a + k] * rows[b + k];
    return sum;
  }

  #project(column: number, dropped: number, variance: number): void {
    const rows = this.#rows;
    const width = this.#size + 1;
    const share = this.#product(column, dropped) / variance;
    for (let k = 0, a = column * width, b = dropped * width; k < width; k++) rows[a + k] -= share * rows[b + k];
  }
}
