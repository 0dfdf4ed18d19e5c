/**
 * The mean explosion time T(0) of Eq. 14 solves βxT′(x) + λT(x) = 1 + λT(x + β), with T(∞) = 0. X falls smoothly and
 * rises by β, so the cells [kβ, (k + 1)β] are solved in turn, from far beyond the barrier down to 0.
 */
import { findRoot } from "../../numerics/roots.ts";
import type { QuadraticRates } from "../parameters.ts";
import { interpolate, LAST, NODE_COUNT, nodes, Panel } from "./collocation.ts";
import { intensity, runAwayStart, runAwayTime } from "./potential.ts";

/** With this many jumps expected, the chance of none no longer counts. */
const CERTAIN = 25;

export const cellCount = (rates: QuadraticRates): number => Math.ceil(runAwayStart(rates, 2.5e-3) / rates.beta);

/** Divides by the largest size, and returns its logarithm. */
function normalize(values: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < NODE_COUNT; i++) largest = Math.max(largest, Math.abs(values[i]));
  for (let i = 0; i < NODE_COUNT; i++) values[i] /= largest;
  return Math.log(largest);
}

/**
 * The share of the lowest cell that X can fall through from β, before a jump is all but certain. Under violent feedback
 * the rest must be left out: T rises there to 1/λ₀⁺, too steeply for the nodes.
 */
function reachedShare({ alpha, beta, epsilon }: QuadraticRates): number {
  const jumpsOnTheWay = (share: number): number => alpha * share + epsilon * beta * share * (1 - share / 2);
  return jumpsOnTheWay(1) < CERTAIN ? 1 : findRoot((share) => jumpsOnTheWay(share) - CERTAIN, 0, 1);
}

/**
 * From each node of a cell, X either comes back to the cell's left end or explodes first. The chance of each, and the
 * mean time until one of them, are carried down from cell to cell. The chance of exploding is never formed as 1 minus
 * the other, and it and the time keep their scales as logarithms.
 */
class Descent {
  readonly #rates: QuadraticRates;
  readonly #panel = new Panel(4);
  #logTime = 0;
  #logExplodes = 0;

  constructor(rates: QuadraticRates, topCell: number) {
    this.#rates = rates;
    const [time, , explodes] = this.#panel.values;
    time.set(nodes.map((node) => runAwayTime(rates, (topCell + node) * rates.beta)));
    explodes.fill(1);
  }

  /** Follows X on [left, left + width]·β until it falls to the left end, explodes, or jumps and comes back. */
  #solve(left: number, width: number): void {
    const { p, q, values } = this.#panel;
    const [time, comesBack, explodes, falls] = values;
    const timeUnit = Math.exp(-this.#logTime);
    for (let i = 0; i < NODE_COUNT; i++) {
      const x = (left + width * nodes[i]) * this.#rates.beta;
      p[i] = x / width;
      q[i] = intensity(this.#rates, x);
      time[i] = timeUnit + q[i] * time[i];
      comesBack[i] *= q[i];
      explodes[i] *= q[i];
      falls[i] = 0;
    }
    // At 0 there is no falling further: X waits 1/λ₀⁺ for a jump.
    [time[0], comesBack[0], explodes[0], falls[0]] = left === 0 ? [timeUnit / q[0], 1, 0, 0] : [0, 0, 0, 1];
    this.#panel.solve();
  }

  descendTo(cell: number): void {
    this.#solve(cell, 1);
    // A path that jumps to the cell above and comes back starts again from this cell's right end.
    const [time, comesBack, explodes, falls] = this.#panel.values;
    const [timeAtEnd, explodesAtEnd, fallsAtEnd] = [time[LAST], explodes[LAST], falls[LAST]];
    const finishes = fallsAtEnd + explodesAtEnd * Math.exp(this.#logExplodes);
    for (let i = 0; i < NODE_COUNT; i++) {
      const restarts = comesBack[i] / finishes;
      time[i] += restarts * timeAtEnd;
      explodes[i] += restarts * explodesAtEnd;
      comesBack[i] = falls[i] + restarts * fallsAtEnd;
    }
    this.#logTime += normalize(time);
    this.#logExplodes += normalize(explodes);
  }

  /** ln T(β), once cell 1 is done: the mean time of a try, over the chance that it ends in an explosion. */
  logTimeAfterFirstJump(): number {
    const share = reachedShare(this.#rates);
    const { values } = this.#panel;
    for (const source of values) source.set(nodes.map((node) => interpolate(source, 1 - share + share * node)));
    this.#solve(1 - share, share);
    const [time, , explodes] = values;
    return this.#logTime - this.#logExplodes + Math.log(Math.abs(time[LAST] / explodes[LAST]));
  }
}

export function exactLogEscapeTime(rates: QuadraticRates): number {
  const cells = cellCount(rates);
  const descent = new Descent(rates, cells);
  for (let cell = cells - 1; cell > 0; cell--) descent.descendTo(cell);
  const logTime = descent.logTimeAfterFirstJump();
  return logTime + Math.log1p(Math.exp(-logTime) / rates.lambdaPlus);
}
