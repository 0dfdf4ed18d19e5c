/** τ is the first time that the spread reaches barrier + 1. */
export interface Crossing {
  readonly barrier: number;
  readonly horizon: number;
}

export interface Passage {
  /** P[τ ≤ T] */
  readonly probability: number;
  /** The mean of min(τ, T). */
  readonly meanTime: number;
  /** χ, the variance of min(τ, T). */
  readonly susceptibility: number;
}

export const never = ({ horizon }: Crossing): Passage => ({ probability: 0, meanTime: horizon, susceptibility: 0 });
