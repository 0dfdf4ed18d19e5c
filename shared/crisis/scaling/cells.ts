import { InputError } from "../../errors.ts";

/** A grid of results, a row for each (α, N, T). A row whose χ is NaN is left out. */
export interface Cells {
  readonly alpha: Float64Array;
  /** N: the book's ticks, or the spread's barrier. */
  readonly size: Float64Array;
  readonly horizon: Float64Array;
  readonly susceptibility: Float64Array;
  readonly probability?: Float64Array;
  /** Of χ. */
  readonly standardError?: Float64Array;
}

/** The rows of one N and T, by rising α. */
export interface Curve {
  readonly size: number;
  readonly horizon: number;
  readonly rows: readonly number[];
}

/** The curves, by rising N and then T. */
export function curvesOf({ alpha, size, horizon, susceptibility }: Cells): Curve[] {
  const order = [...alpha.keys()]
    .filter((row) => !Number.isNaN(susceptibility[row]))
    .sort((a, b) => size[a] - size[b] || horizon[a] - horizon[b] || alpha[a] - alpha[b]);
  const curves: { size: number; horizon: number; rows: number[] }[] = [];
  for (const row of order) {
    const curve = curves.at(-1);
    if (curve?.size !== size[row] || curve.horizon !== horizon[row]) {
      curves.push({ size: size[row], horizon: horizon[row], rows: [row] });
    } else if (alpha[curve.rows[curve.rows.length - 1]] === alpha[row]) {
      const cell = `feedback ${alpha[row]}, size ${size[row]} and horizon ${horizon[row]}`;
      throw new InputError(`Two rows have ${cell}. Keep one value of every other parameter, such as beta.`);
    } else curve.rows.push(row);
  }
  return curves;
}
