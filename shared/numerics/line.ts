import { dot } from "./dense.ts";

export interface Line {
  readonly slope: number;
  readonly squaredError: number;
}

/** The least-squares line through a few points. */
export function fitLine(xs: readonly number[], ys: readonly number[]): Line {
  const centred = (values: readonly number[]): number[] => {
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return values.map((value) => value - mean);
  };
  const [x, y] = [centred(xs), centred(ys)];
  const slope = dot(x, y) / dot(x, x);
  return { slope, squaredError: dot(y, y) - slope * dot(x, y) };
}
