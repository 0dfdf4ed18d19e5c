/**
 * A segment is a run of spreads seen only from its two end levels: every path through the levels between them is
 * summed into one rate. Joining two segments removes the level that they share, so doubling spans N levels in log N
 * joins. With a discount rate s, each rate is the Laplace transform of the time that its paths take.
 */
import { type Complex, Matrix } from "./complex.ts";
import { sojourn } from "./sojourn.ts";

export interface End {
  /** The rates of going inside and coming back to this end. An upper end's are less those of leaving its level. */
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

/** Two levels with nothing between them. `leaving` is the upper one's generator, which has only its losses. */
export function adjacent(up: Matrix, down: Matrix, leaving: Matrix): Segment {
  const lower = { loop: new Matrix(up.rows, up.rows), lost: new Matrix(up.rows, 1) };
  return { lower, upper: { loop: leaving, lost: new Matrix(down.rows, 1) }, up, logUp: 0, down };
}

/** `lost` and the discount itself. */
export function discounted(lost: Matrix, { re, im }: Complex, firstSummed: number): Matrix {
  const all = lost.scaled(1);
  for (let i = 2 * firstSummed; i < all.parts.length; i++) all.parts[i] += i % 2 === 0 ? re : im;
  return all;
}

export function join(below: Segment, above: Segment, s: Complex, firstSummed: number): Segment {
  const [belowScale, aboveScale] = [Math.exp(below.logUp), Math.exp(above.logUp)];
  const lost = discounted(below.upper.lost.plus(above.lower.lost), s, firstSummed);
  const exits = lost.plus(below.down.rowSums(firstSummed)).plus(above.up.rowSums(firstSummed), aboveScale);
  const shared = { moves: below.upper.loop.plus(above.lower.loop), exits, firstSummed };
  const [toTop, toBottom, toLoss] = sojourn(shared, s, above.up, below.down, lost);
  const up = below.up.times(toTop);
  const largest = up.largest();
  return {
    lower: {
      loop: below.up.addTimesTo(below.lower.loop, toBottom, belowScale),
      lost: below.up.addTimesTo(below.lower.lost, toLoss, belowScale),
    },
    upper: {
      loop: above.down.addTimesTo(above.upper.loop, toTop, aboveScale),
      lost: above.down.addTimesTo(above.upper.lost, toLoss),
    },
    up: up.scaled(1 / largest),
    logUp: below.logUp + above.logUp + Math.log(largest),
    down: above.down.times(toBottom),
  };
}
