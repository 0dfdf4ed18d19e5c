/** The columns of a penalised term: Z in Eq. 10, and the splines behind h in Eq. 11. A row has only a few that are not 0. */

export type Basis =
  /** Cubic B-splines on equal intervals (Eilers and Marx, 1996), continued as a straight line beyond them. */
  | { readonly kind: "pb"; readonly from: number; readonly to: number }
  /** An indicator for each group. */
  | { readonly kind: "random"; readonly groups: readonly string[] };

const INTERVALS = 20;

export const basisSize = (basis: Basis): number => (basis.kind === "pb" ? INTERVALS + 3 : basis.groups.length);

/** Rows of a basis. Row i holds `width` values from `values[width · i]` on, the first of them in column `starts[i]`. */
export class BasisRows {
  readonly basis: Basis;
  readonly width: number;
  readonly starts: Int32Array;
  readonly values: Float64Array;

  constructor(basis: Basis, capacity: number) {
    this.basis = basis;
    this.width = basis.kind === "pb" ? 4 : 1;
    this.starts = new Int32Array(capacity);
    this.values = new Float64Array(capacity * this.width);
  }

  /** `inputs` are a spline's x, or indices of groups, where −1 stands for the average group. */
  load(inputs: Float64Array, part: "value" | "slope" = "value"): this {
    const { basis, starts, values } = this;
    for (let i = 0; i < inputs.length; i++) {
      if (basis.kind === "random") {
        starts[i] = Math.max(inputs[i], 0);
        values[i] = part === "value" && inputs[i] >= 0 ? 1 : 0;
        continue;
      }
      const perUnit = INTERVALS / (basis.to - basis.from);
      const position = (inputs[i] - basis.from) * perUnit;
      const inside = Math.min(Math.max(position, 0), INTERVALS);
      starts[i] = Math.min(Math.floor(inside), INTERVALS - 1);
      const t = inside - starts[i];
      const u = 1 - t;
      const byValue = part === "value" ? 1 / 6 : 0;
      const bySlope = (part === "value" ? position - inside : perUnit) / 2;
      values[4 * i] = byValue * u * u * u - bySlope * u * u;
      values[4 * i + 1] = byValue * (4 + t * t * (3 * t - 6)) + bySlope * t * (3 * t - 4);
      values[4 * i + 2] = byValue * (4 + u * u * (3 * u - 6)) - bySlope * u * (3 * u - 4);
      values[4 * i + 3] = byValue * t * t * t + bySlope * t * t;
    }
    return this;
  }

  /** into ← into + Z γ */
  addTimes(gamma: ArrayLike<number>, into: Float64Array, count: number): void {
    const { width, starts, values } = this;
    for (let i = 0; i < count; i++) {
      for (let a = 0; a < width; a++) into[i] += values[width * i + a] * gamma[starts[i] + a];
    }
  }

  /** sums ← sums + Zᵀ (v ∘ x), or Zᵀ v without x */
  addTransposeTimes(v: Float64Array, sums: Float64Array, count: number, x?: Float64Array): void {
    const { width, starts, values } = this;
    for (let i = 0; i < count; i++) {
      const factor = x ? v[i] * x[i] : v[i];
      for (let a = 0; a < width; a++) sums[starts[i] + a] += values[width * i + a] * factor;
    }
  }

  /** sums ← sums + Zᵀ diag(w) Z′, row-major */
  addCross(other: BasisRows, w: Float64Array, sums: Float64Array, count: number): void {
    const { width, starts, values } = this;
    const stride = basisSize(other.basis);
    for (let i = 0; i < count; i++) {
      for (let a = 0; a < width; a++) {
        const factor = w[i] * values[width * i + a];
        const at = (starts[i] + a) * stride + other.starts[i];
        for (let b = 0; b < other.width; b++) sums[at + b] += factor * other.values[other.width * i + b];
      }
    }
  }
}
