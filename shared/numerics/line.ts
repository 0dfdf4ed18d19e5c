import { dot } from "./dense.ts";
import { mean } from "./sums.ts";

export interface Line {
  readonly slope: number;
  readonly squaredError: number;
}

/** The least-squares line through a few points. */
export function fitLine(xs: readonly number[], ys: readonly number[]): Line {
  const centred = (values: readonly number[]): number[] => {
    const centre = mean(values);
    return values.map((value) => value - centre);
  };
  const [x, y] = [centred(xs), centred(ys)];
  const slope = dot(x, y) / dot(x, x);
  return { slope, squaredError: dot(y, y) - slope * dot(x, y) };
}
