export interface Minimum {
  readonly x: number;
  readonly value: number;
}

const GOLDEN = (3 - Math.sqrt(5)) / 2;
const MAX_STEPS = 200;

/** The step from `best` to the vertex of the parabola through three points. */
function parabolicStep(best: Minimum, second: Minimum, third: Minimum): number {
  const r = (best.x - second.x) * (best.value - third.value);
  const q = (best.x - third.x) * (best.value - second.value);
  return ((best.x - second.x) * r - (best.x - third.x) * q) / (2 * (q - r));
}

/** A local minimum of f in [from, to], to within `tolerance` in x. Brent's method: parabolas, else golden sections. */
export function minimize(f: (x: number) => number, from: number, to: number, tolerance = 1e-8): Minimum {
  const at = (x: number): Minimum => ({ x, value: f(x) });
  let [low, high] = [from, to];
  let best = at(low + GOLDEN * (high - low));
  let [second, third] = [best, best];
  let [step, earlierStep] = [0, 0];
  for (let count = 0; count < MAX_STEPS; count++) {
    const least = tolerance / 2 + Number.EPSILON * Math.abs(best.x);
    const widerSide = best.x < (low + high) / 2 ? high - best.x : low - best.x;
    if (Math.abs(widerSide) <= 2 * least) break;

    const proposed = parabolicStep(best, second, third);
    if (Math.abs(proposed) < Math.abs(earlierStep) / 2 && best.x + proposed > low && best.x + proposed < high) {
      const isAtEdge = Math.min(best.x + proposed - low, high - best.x - proposed) < 2 * least;
      [step, earlierStep] = [isAtEdge ? Math.sign(widerSide) * least : proposed, step];
    } else [step, earlierStep] = [GOLDEN * widerSide, widerSide];

    const trial = at(best.x + (Math.abs(step) >= least ? step : Math.sign(step || widerSide) * least));
    const isBetter = trial.value <= best.value;
    const [kept, rejected] = isBetter ? [trial, best] : [best, trial];
    if (rejected.x < kept.x) low = rejected.x;
    else high = rejected.x;
    if (isBetter) [best, second, third] = [trial, best, second];
    else if (trial.value <= second.value || second === best) [second, third] = [trial, second];
    else if (trial.value <= third.value || third === best || third === second) third = trial;
  }
  return best;
}

/** The least of several minima: f is tried on a rising grid, and the best point is refined between its neighbours. */
export function minimizeOnGrid(f: (x: number) => number, grid: readonly number[], tolerance = 1e-8): Minimum {
  const values = grid.map((x) => f(x));
  const index = values.reduce((least, value, i) => (value < values[least] ? i : least), 0);
  const refined = minimize(f, grid[Math.max(index - 1, 0)], grid[Math.min(index + 1, grid.length - 1)], tolerance);
  return refined.value < values[index] ? refined : { x: grid[index], value: values[index] };
}
