/** A sweep's stored crisis times, cell by cell. */
import { sizeName } from "../../../shared/crisis/models.ts";
import type { Outputs } from "../kind.ts";
import { cellsPerPoint, pointCount, ratesAt, type Sweep } from "./grid.ts";
import type { BlockOutput } from "./paths.ts";

export interface Cell {
  /** Cells are numbered by point, then size, then horizon. */
  readonly index: number;
  /** The varied rates, the size under the model's name for it, and `horizon`. */
  readonly place: Readonly<Record<string, number>>;
  /** One for each replica that has been run, in order. */
  readonly times: Float64Array;
}

function* cellsAt(sweep: Sweep, point: number, times: Float64Array): Generator<Cell> {
  const { sizes, horizons, model } = sweep;
  const rates = ratesAt(sweep, point);
  let index = point * cellsPerPoint(sweep);
  for (const [at, size] of sizes.entries()) {
    const ofSize = new Float64Array(times.length / sizes.length);
    for (let replica = 0; replica < ofSize.length; replica++) ofSize[replica] = times[replica * sizes.length + at];
    for (const horizon of horizons) {
      yield { index: index++, place: { ...rates, [sizeName(model)]: size, horizon }, times: ofSize };
    }
  }
}

/** The cells that have any replicas yet, in order, from the point `from` on. One point's times are held at a time. */
export async function* cellsOf(sweep: Sweep, outputs: Outputs<BlockOutput>, from = 0): AsyncGenerator<Cell> {
  const { replicas, sizes, blocks } = sweep;
  // The point's times, one size's copy, and the statistics' copy of that.
  await outputs.reserve(8 * replicas * (sizes.length + 2));
  const times = new Float64Array(replicas * sizes.length);
  let [point, filled] = [from, 0];
  for await (const { task, value } of outputs.read("times", from * blocks, pointCount(sweep) * blocks)) {
    if (Math.floor(task / blocks) !== point) {
      if (filled > 0) yield* cellsAt(sweep, point, times.subarray(0, filled));
      [point, filled] = [Math.floor(task / blocks), 0];
    }
    times.set(value, filled);
    filled += value.length;
  }
  if (filled > 0) yield* cellsAt(sweep, point, times.subarray(0, filled));
}
