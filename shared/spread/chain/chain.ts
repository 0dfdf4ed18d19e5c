/**
 * Eqs. 8 and 13 as a Markov chain on (S, K), where K counts the openings that past ones have begotten and that are still
 * to come. Openings come at the rate λ₀⁺ + βK, and each begets Poisson(α) more. This has the same law as the Hawkes
 * process. The only approximation is to keep K in a finite number of phases.
 */

import { type Note, warning } from "../../notes.ts";
import { MULTIPLY_ADD, type WorkMeter } from "../../work.ts";
import type { SpreadParameters } from "../parameters.ts";
import { climb, type Transform } from "./climb.ts";
import { type Complex, Matrix, Scalar } from "./complex.ts";
import type { Phases } from "./phases.ts";
import { adjacent, type End, join, type Segment } from "./segment.ts";
import { sojourn } from "./sojourn.ts";

const MAX_DOUBLINGS = 100;
const MAX_SQUARINGS = 64;
/** Rows of 256 would all fall in the same sets of the cache. */
export const MOST_PHASES = 260;

/** The most memory that a join and the segments around it keep alive: 24 complex matrices. */
export const CHAIN_BYTES = 24 * 16 * MOST_PHASES ** 2;

/** The work of a product or a solve with matrices of this size, with the copying around it. Large ones outgrow the cache. */
export const matrixWork = (size: number): number =>
  ((0.33 + size / 300) * size ** 3 + 22 * size ** 2 + 1200) * MULTIPLY_ADD;

/** Of two spans, and of the path from the source and a span. */
const JOIN_MATRICES = { spans: 6.5, entry: 3 };

/** Of one spread of the stabilized model, which copies nothing. */
const climbWork = (size: number): number => (size ** 3 + 20 * size ** 2 + 700) * MULTIPLY_ADD;

export class Chain {
  readonly model: SpreadParameters;
  readonly phases: Phases;
  readonly budget: WorkMeter;

  constructor(model: SpreadParameters, phases: Phases, budget: WorkMeter) {
    this.model = model;
    this.phases = phases;
    this.budget = budget;
  }

  closingRate(spread: number): number {
    return this.model.lambdaMinus * (this.model.type === "stabilized" ? spread - 1 : Number(spread > 1));
  }

  /** The chance or rate that a row holds in all. */
  total(row: Matrix): Complex {
    return row.rowSums(this.phases.firstSummed).value;
  }

  /** The mean discounted time in each phase of a spread, from each, given the rates of going higher and coming back. */
  timesAt(spread: number, loop: Matrix, exits: Matrix, s: Complex): Matrix {
    const { size, losses, firstSummed } = this.phases;
    const moves = loop.plus(losses).plusDiagonal(-this.closingRate(spread));
    return sojourn({ moves, exits, firstSummed }, s, new Scalar(size, 1))[0];
  }

  /** From a spread to the next, in the linear model. */
  #step(): Segment {
    const { size, openings, losses } = this.phases;
    const closing = this.model.lambdaMinus;
    return adjacent(openings, new Scalar(size, closing), losses.plusDiagonal(-closing));
  }

  #join(below: Segment, above: Segment, s: Complex, kind: keyof typeof JOIN_MATRICES = "spans"): Segment {
    this.budget.spend(JOIN_MATRICES[kind] * matrixWork(this.phases.size));
    return join(below, above, s, this.phases.firstSummed);
  }

  /** Of the time τ from S = 1 and K = 0 to S = barrier + 1. */
  passage(barrier: number, s: Complex): Transform {
    const { model, phases } = this;
    if (model.type === "stabilized") {
      this.budget.spend(passageWork(model, barrier, phases.size));
      return climb(phases, model.lambdaMinus, barrier, s);
    }
    // From a source that feeds the start.
    let path = adjacent(phases.start, new Matrix(phases.size, 1), phases.losses);
    for (let left = barrier, span = this.#step(); ; span = this.#join(span, span, s)) {
      if (left % 2 === 1) path = this.#join(path, span, s, "entry");
      left = Math.floor(left / 2);
      if (left === 0) return { phi: this.total(path.up), logScale: path.logUp, lost: path.lower.lost.value };
    }
  }

  /** All that is above S = 1, as far as a spread that no path reaches and returns from. For the linear model. */
  halfLine(s: Complex): End {
    let span = this.#step();
    const negligible = Math.log(1e-18 * Math.min(this.model.lambdaPlus, Math.hypot(s.re, s.im) || Infinity));
    const roundTrip = ({ logUp, down }: Segment): number => logUp + Math.log(down.largest() / this.model.lambdaMinus);
    for (let count = 0; count < MAX_DOUBLINGS && roundTrip(span) > negligible; count++)
      span = this.#join(span, span, s);
    const { lower, up, logUp } = span;
    return { loop: lower.loop, lost: lower.lost.plus(up.rowSums(this.phases.firstSummed), Math.exp(logUp)) };
  }

  /**
   * For the linear model: the R that takes each level's chances to the next, from a half-line's `loop`, and
   * I + R + R² + …, as the product (I + R)(I + R²)(I + R⁴)…, which has no subtraction.
   */
  levelRatio(loop: Matrix): { ratio: Matrix; powers: Matrix } {
    const ratio = loop.scaled(1 / this.model.lambdaMinus);
    let powers: Matrix = new Scalar(this.phases.size, 1);
    for (let count = 0, power = ratio; count < MAX_SQUARINGS && power.largest() > 1e-18; count++) {
      this.budget.spend(2 * matrixWork(this.phases.size));
      powers = powers.plus(powers.times(power));
      power = power.times(power);
    }
    return { ratio, powers };
  }
}

export function passageWork({ type }: SpreadParameters, barrier: number, size: number): number {
  if (type === "stabilized") return barrier * climbWork(size);
  const { spans, entry } = JOIN_MATRICES;
  const bits = barrier.toString(2);
  return ((bits.length - 1) * spans + (bits.split("1").length - 1) * entry) * matrixWork(size);
}

/** Without feedback the price has no part in the spread, and Eq. 25 is Eq. 8. */
export const hasChain = ({ type, alpha }: SpreadParameters): boolean => type !== "price-feedback" || alpha === 0;

const PAST_LIMIT = "The exact answer is past the work limit.";

export const whyNotExact = (model: SpreadParameters): Note =>
  warning("not-exact", hasChain(model) ? PAST_LIMIT : "Price feedback has no exact solution.");

/** What an answer is called, and what is said of it, when its phases leave this relative error. */
export function withError(error: number, tolerance: number): { method: "exact" | "truncated"; notes: Note[] } {
  if (error < tolerance) return { method: "exact", notes: [] };
  const message = `${PAST_LIMIT} This one is coarser, and errs by about ${error.toExponential(0)}.`;
  return { method: "truncated", notes: [warning("truncated", message)] };
}
