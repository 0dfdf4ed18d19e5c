/** What a simulation will cost. A unit of work is about one event of a spread model. */
import { burnInOf } from "../santa-fe/model.ts";
import { meanFieldWork } from "../spread/simulation/mean-field.ts";
import { type Model, startPath } from "./models.ts";
import { START_WORK } from "./path.ts";

/** On one core of a current server. */
export const WORK_PER_SECOND = 40_000_000;

const PILOT_SEED = -1;
const PILOT_STEP = 5000;
const PILOT_SHARE = 0.01;
const ENOUGH_PATHS = 30;

/**
 * The work of `replicas` paths. No formula tells when a crisis will end a path, so a pilot runs a few, for a hundredth
 * of the estimate and `pilotLimit` at most. If it sees none end, the estimate is that of paths with no chance crisis.
 */
export function estimateWork(model: Model, horizon: number, replicas = 1, pilotLimit = 500_000): number {
  const meanField = model.type === "santa-fe" ? undefined : START_WORK + meanFieldWork(model, horizon);
  const burnIn = model.type === "santa-fe" ? burnInOf(model) : 0;
  let [work, ended, endedWork] = [0, 0, 0];
  let path = startPath({ model, horizon, seed: PILOT_SEED, replica: 0 });
  for (;;) {
    work += path.advance(PILOT_STEP);
    if (path.ending) {
      endedWork = work;
      path = startPath({ model, horizon, seed: PILOT_SEED, replica: ++ended });
    }
    const whole = (): number => meanField ?? (work * (horizon + burnIn)) / Math.max(path.time + burnIn, 1e-12 * burnIn);
    const perPath = ended > 0 ? (endedWork + work) / (2 * ended) : Math.max(work, whole());
    const allowance = Math.min(Math.max(PILOT_SHARE * perPath * replicas, 4 * PILOT_STEP), pilotLimit);
    if (ended >= ENOUGH_PATHS || work >= allowance) return Math.ceil(perPath * replicas);
  }
}
