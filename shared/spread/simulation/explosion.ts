/** X of Eq. 14 reaches infinity in finite time, after infinitely many events. The last stretch is taken in one stride. */
import { runAwayTime } from "../escape/potential.ts";
import { jumpMoment } from "../jumps.ts";
import { epsilonOf, type SpreadModel } from "./model.ts";

export interface Explosion {
  /** The X from which there is no way back: far past the barrier, a hundred jumps high, and with closings outrun. */
  readonly noReturn: number;
  /** The time that the spread then takes to open by `ticks` more, which adds β·ticks to X. */
  timeToOpen(alpha: number, x: number, ticks: number): number;
}

export function explosionOf(model: SpreadModel): Explosion {
  const { lambdaPlus, lambdaMinus, beta, jumps } = model;
  const jump = jumpMoment(jumps?.opening, 1);
  const noise = (beta * jumpMoment(jumps?.opening, 2)) / jump;
  const closings = lambdaMinus * jumpMoment(jumps?.closing, 1);
  const curvature = epsilonOf(model) * jump;
  return {
    noReturn: curvature > 0 ? Math.max(8 / curvature, 100 * noise, Math.sqrt((100 * closings) / curvature)) : Infinity,
    timeToOpen(alpha, x, ticks) {
      // Counted in mean jumps, X moves as in the one-tick model.
      const rates = { lambdaPlus, beta, alpha: alpha * jump, epsilon: curvature * jump };
      return Math.max(runAwayTime(rates, x / jump) - runAwayTime(rates, (x + beta * ticks) / jump), 0);
    },
  };
}
