/** Arithmetic that keeps what rounding takes, for results as good as if worked in twice a double's precision. */

/** What rounding took from a · b (Dekker, 1971). */
export function productError(a: number, b: number): number {
  const aHigh = 134_217_729 * a - (134_217_729 * a - a);
  const bHigh = 134_217_729 * b - (134_217_729 * b - b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

/** Many sums of products at once (Ogita, Rump and Oishi, 2005). */
export class ExactSums {
  readonly #sums: Float64Array;
  readonly #errors: Float64Array;

  constructor(starts: Float64Array) {
    this.#sums = starts.slice();
    this.#errors = new Float64Array(starts.length);
  }

  addProduct(index: number, a: number, b: number): void {
    const before = this.#sums[index];
    const sum = before + a * b;
    const added = sum - before;
    this.#sums[index] = sum;
    this.#errors[index] += before - (sum - added) + (a * b - added) + productError(a, b);
  }

  values(): Float64Array {
    return this.#sums.map((sum, index) => sum + this.#errors[index]);
  }
}
