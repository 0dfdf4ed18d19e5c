/**
 * A segment is a run of spreads seen only from its two end levels: every path through the levels between them is
 * summed into one rate. Joining two segments removes the level that they share, so doubling spans N levels in log N
 * joins. With a discount rate s, each rate is the Laplace transform of the time that its paths take.
 */
import { type Complex, Matrix } from "./complex.ts";
import { sojourn } from "./sojourn.ts";

interface End {
  /** The rates of going inside and coming back to this end. */
  readonly loop: Matrix;
  /** The rates of going inside and being discounted there, as a column. */
  readonly lost: Matrix;
}

export interface Segment {
  readonly lower: End;
  readonly upper: End;
  /** The rates of crossing upwards are e^logUp times these. They can be far below the least double. */
  readonly up: Matrix;
  readonly logUp: number;
  readonly down: Matrix;
}

/** Two levels with nothing between them. */
export function adjacent(up: Matrix, down: Matrix): Segment {
  const end = (size: number): End => ({ loop: new Matrix(size, size), lost: new Matrix(size, 1) });
  return { lower: end(up.rows), upper: end(down.rows), up, logUp: 0, down };
}

export function join(below: Segment, above: Segment, s: Complex): Segment {
  const [belowScale, aboveScale] = [Math.exp(below.logUp), Math.exp(above.logUp)];
  const lost = below.upper.lost.plus(above.lower.lost).shifted(s);
  const exits = lost.plus(below.down.rowSums()).plus(above.up.rowSums(), aboveScale);
  const stay = sojourn(below.upper.loop.plus(above.lower.loop), exits);
  const [toTop, toBottom, toLoss] = [stay.times(above.up), stay.times(below.down), stay.times(lost)];
  const up = below.up.times(toTop);
  const largest = up.largest();
  return {
    lower: {
      loop: below.lower.loop.plus(below.up.times(toBottom), belowScale),
      lost: below.lower.lost.plus(below.up.times(toLoss), belowScale),
    },
    upper: {
      loop: above.upper.loop.plus(above.down.times(toTop), aboveScale),
      lost: above.upper.lost.plus(above.down.times(toLoss)),
    },
    up: up.scaled(1 / largest),
    logUp: below.logUp + above.logUp + Math.log(largest),
    down: above.down.times(toBottom),
  };
}
