/** The check loss along a line is convex and piecewise linear: its slope rises wherever a residual passes zero. */

/** Where a fit stands: each row's residual, and its side of the fit as 1, −1 or, for a row on it, 0. */
export interface Standing {
  readonly residuals: Float64Array;
  readonly sides: Float64Array;
  readonly weights: Float64Array;
}

export class LineSearch {
  /** After `find`: the rows that are passed, and then the one at the lowest point. */
  readonly rows: Int32Array;
  readonly #steps: Float64Array;
  readonly #kinks: Float64Array;
  /** Only crossings before this are looked at, until they prove too few. */
  #horizon = Number.POSITIVE_INFINITY;
  /** After `find`: how far along the line the lowest point is. */
  step = 0;

  constructor(rowCount: number) {
    this.rows = new Int32Array(rowCount);
    this.#steps = new Float64Array(rowCount);
    this.#kinks = new Float64Array(rowCount);
  }

  /**
   * Residuals fall by `rates` for each unit of step, and the loss at first by `fall`. Rates under `noise` count as 0.
   * Gives how many rows are passed before the lowest point, or −1 if the loss falls for ever.
   */
  find(standing: Standing, rates: Float64Array, fall: number, noise: number): number {
    for (const horizon of [this.#horizon, 10 * this.#horizon, Number.POSITIVE_INFINITY]) {
      const passed = this.#weightedQuantile(this.#collect(standing, rates, horizon, noise), fall);
      if (passed < 0) continue;
      this.step = this.#steps[passed];
      this.#horizon = 4 * this.step + (horizon < Number.POSITIVE_INFINITY ? horizon / 2 : 0);
      return passed;
    }
    return -1;
  }

  #collect({ residuals, sides, weights }: Standing, rates: Float64Array, horizon: number, noise: number): number {
    const [rows, steps, kinks] = [this.rows, this.#steps, this.#kinks];
    let count = 0;
    for (let i = 0; i < residuals.length; i++) {
      const closing = sides[i] * rates[i];
      const gap = sides[i] * residuals[i];
      if (!(gap <= horizon * closing && closing > noise)) continue;
      rows[count] = i;
      steps[count] = Math.max(0, gap / closing);
      kinks[count++] = weights[i] * closing;
    }
    return count;
  }

  /** Orders the crossings just enough to find the first at which the kinks add up to `fall`. */
  #weightedQuantile(count: number, fall: number): number {
    const [steps, kinks] = [this.#steps, this.#kinks];
    let [low, high, left] = [0, count, fall];
    while (low < high) {
      this.#swap((low + high) >>> 1, high - 1);
      const pivot = steps[high - 1];
      let [split, sum] = [low, 0];
      for (let i = low; i < high - 1; i++) {
        // Equal steps go to each side in turn, which keeps many ties from taking quadratic time.
        if (steps[i] > pivot || (steps[i] === pivot && i % 2 === 0)) continue;
        sum += kinks[i];
        this.#swap(i, split++);
      }
      this.#swap(split, high - 1);
      if (split > low && sum >= left) high = split;
      else if (sum + kinks[split] >= left) return split;
      else [low, left] = [split + 1, left - sum - kinks[split]];
    }
    // Rounding may leave a hair of `fall` over, though the crossings held enough.
    return high < count ? high - 1 : -1;
  }

  #swap(i: number, j: number): void {
    const { rows } = this;
    const steps = this.#steps;
    const kinks = this.#kinks;
    const row = rows[i];
    const step = steps[i];
    const kink = kinks[i];
    rows[i] = rows[j];
    steps[i] = steps[j];
    kinks[i] = kinks[j];
    rows[j] = row;
    steps[j] = step;
    kinks[j] = kink;
  }
}

export function takeSides<Rows extends Standing>(rows: Rows): Rows {
  const { residuals, sides } = rows;
  // Arithmetic, since a branch on the sign of a residual cannot be predicted.
  for (let i = 0; i < sides.length; i++) sides[i] = 2 * Number(residuals[i] >= 0) - 1;
  return rows;
}

/** Each row's pull on the fit, w (u − 1{r < 0}): minus the slope of its check loss. A row on the fit has none. */
export function pullsOf({ sides, weights }: Standing, level: number, into: Float64Array): Float64Array {
  for (let i = 0; i < sides.length; i++) into[i] = weights[i] * sides[i] * (0.5 + sides[i] * (level - 0.5));
  return into;
}

/** ρᵤ(r) of Eq. 23. */
export const checkLoss = (residual: number, level: number): number =>
  (level - 0.5) * residual + 0.5 * Math.abs(residual);

export function totalLoss(residuals: Float64Array, weights: Float64Array, level: number): number {
  let sum = 0;
  for (let i = 0; i < residuals.length; i++) sum += weights[i] * checkLoss(residuals[i], level);
  return sum;
}
