/** X of Eq. 14 reaches infinity in finite time, after infinitely many events. The last stretch is taken in one stride. */
import { runAwayTime } from "../escape/potential.ts";
import { jumpMoment } from "../jumps.ts";
import { epsilonOf, type SpreadModel } from "./model.ts";

/** The X from which it cannot come back: far past the barrier, a hundred jumps high, and with closings left behind. */
export function pointOfNoReturn(model: SpreadModel): number {
  const { beta, lambdaMinus, jumps } = model;
  const epsilon = epsilonOf(model);
  if (epsilon === 0) return Infinity;
  const jump = jumpMoment(jumps?.opening, 1);
  const closings = lambdaMinus * jumpMoment(jumps?.closing, 1);
  const noise = (beta * jumpMoment(jumps?.opening, 2)) / jump;
  return Math.max(8 / (epsilon * jump), 100 * noise, Math.sqrt((100 * closings) / (epsilon * jump)));
}

/** The time that the spread then takes to open by `ticks` more, which adds β·ticks to X. */
export function timeToOpen(model: SpreadModel, alpha: number, x: number, ticks: number): number {
  // Counted in mean jumps, X moves as in the one-tick model.
  const jump = jumpMoment(model.jumps?.opening, 1);
  const { lambdaPlus, beta } = model;
  const rates = { lambdaPlus, beta, alpha: alpha * jump, epsilon: epsilonOf(model) * jump * jump };
  return Math.max(runAwayTime(rates, x / jump) - runAwayTime(rates, (x + beta * ticks) / jump), 0);
}
