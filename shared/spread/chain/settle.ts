/** The fewest phases that answer a question: their number is raised until the answer stops moving. */
import type { WorkMeter } from "../../work.ts";
import type { SpreadParameters } from "../parameters.ts";
import { Chain, MOST_PHASES } from "./chain.ts";
import { cappedPhases, modalPhases, phasesWork, reachOf } from "./phases.ts";

/** An answer is exact when the phases leave less than this relative error, and is of no use with more than that. */
export const EXACT_TOLERANCE = 1e-8;
export const TRUNCATION_TOLERANCE = 1e-2;

const SIZES = [4, 7, 10, 13, 16, 20, 24, 28, 32, 40, 48, 56, 68, 80, 100, 128, 160, 200, MOST_PHASES];
const MOST_MODES = 100;
/** Modes sum over every size of brood, which past this α outweighs their price. A cap lumps the large broods. */
const MOST_MODAL_ALPHA = 50;
/** From so many on, modes must gain at each size, and a cap that still moves by so much is given up. */
const MANY_PHASES = 48;
const HOPELESS_CHANGE = 12;
/** A cap that large takes seconds, which only a greater error than this merits. */
const WORTH_A_CAP = 1e-4;
/** With a smaller scale, a cap does as well. */
const LEAST_SCALE = 0.25;
const MOST_FIRST_SCALE = 60;
/** From one scale to the next that is tried. */
const SCALE_STEP = 1.5;
/** The most numbers in the modes of one chain. */
const MOST_MODE_VALUES = 250_000;

export interface Question<Value> {
  /** The time over which K counts, and the spread past which it does not. */
  readonly time: number;
  readonly barrier: number;
  readonly tolerance: number;
  /** Of spreads, each with modes of its own. By default there is one. */
  readonly bands?: number;
  /** What must be left for so many phases to be worth a try. */
  work(size: number): number;
  /** A part of the answer that shows its error. Undefined where memory is too short. */
  probe(chain: Chain): Value | undefined;
  /** The relative change from one probe to the next. */
  change(now: Value, before: Value): number;
  /** For how long the paths that make up a probe last, where that is not `time`. */
  duration?(value: Value): number;
}

export interface Settled<Value> {
  /** The smallest that is known to give the value within the error. */
  readonly chain: Chain;
  readonly value: Value;
  readonly error: number;
  /** That of its modes, which is under `LEAST_SCALE` for a cap. */
  readonly scale: number;
}

/** A guess, to a factor of two or so, at the K over which the weight of the paths that count falls by e. */
function likelyScale(model: SpreadParameters, time: number, barrier: number): number {
  const { type, lambdaPlus, lambdaMinus, alpha, beta } = model;
  const generations = alpha === 1 ? beta * time : Math.expm1((alpha - 1) * beta * time) / (alpha - 1);
  const ofBursts = 1 / Math.hypot(2 / generations, Math.sqrt(14 / barrier), Math.max(0, -Math.log(alpha) + 1 - alpha));
  const usual = Math.min((alpha * lambdaPlus * generations) / beta, alpha * barrier);
  // From α = 1 on, a stabilized spread gets to the barrier when K has grown to match its closings there.
  const grows = type === "stabilized" && alpha >= 1;
  const matching = grows ? lambdaMinus * barrier * Math.min(1 / beta, time / 50) : 0;
  const scale = Math.max(ofBursts, usual / 20, matching / 130);
  return Math.min(Math.max(scale, LEAST_SCALE / SCALE_STEP), MOST_FIRST_SCALE);
}

/** With a slow β the phases can end far below the usual K at this time, and yet a few more move nothing. */
const fallsShort = ({ lambdaPlus, alpha, beta }: SpreadParameters, reach: number, time: number): boolean =>
  alpha * lambdaPlus * Math.min(time, 1 / beta) > reach && alpha * beta * time > 1e-10;

/** Changes below this that no longer shrink are rounding. */
const MOST_ROUNDING = 1e-3;

/** Chains that agree better than this do not do so by luck. */
const LUCKIEST_CHANGE = 1e-5;

/** The error left after a relative change, if changes go on shrinking as the last two did. */
function errorAfter(change: number, previousChange: number): number {
  if (change < 1e-12) return change;
  // Modes err to either side, so a change that shrinks too suddenly may be luck.
  const likely = Math.max(change, 1e-3 * previousChange);
  const ratio = Math.max(0.05, likely / previousChange);
  if (ratio < 0.9) return (likely * ratio) / (1 - ratio);
  return previousChange >= 0 && change < MOST_ROUNDING ? 10 * change : Infinity;
}

/** A scale is good enough while every four phases gain a digit. Below 12, they show too little to judge it. */
const isBehind = (change: number, size: number): boolean => size >= 12 && !(change < 10 ** (1 - size / 4));

const canTry = (size: number, scale: number): boolean =>
  scale === 0 || (size <= MOST_MODES && size * reachOf(size, scale) <= MOST_MODE_VALUES);

/** It is telling if its phases reach the usual K. */
type Probed<Value> = Omit<Settled<Value>, "error"> & { readonly isTelling: boolean };

/** Undefined when memory or the budget is too short. */
function probeWith<Value>(
  model: SpreadParameters,
  question: Question<Value>,
  [size, scale]: [number, number],
  budget: WorkMeter,
): Probed<Value> | undefined {
  // At one scale all sizes would share their rounding errors, and no change would show them.
  const modal = scale < LEAST_SCALE ? 0 : scale * (1 + size / 1e4);
  const { bands = 1 } = question;
  const work = phasesWork(size, modal, bands);
  if (!canTry(size, modal) || !budget.affords(work + question.work(size))) return undefined;
  budget.spend(work);
  const chain = new Chain(
    model,
    modal > 0 ? modalPhases(model, size, modal, bands) : cappedPhases(model, size),
    budget,
  );
  const value = question.probe(chain);
  if (value === undefined) return undefined;
  const isTelling = !fallsShort(model, reachOf(size, modal), question.duration?.(value) ?? question.time);
  return { chain, value, scale, isTelling };
}

/** The chains that have been tried on a question, and the best of them. */
class Trials<Value> {
  best?: Settled<Value>;
  readonly sizes: readonly number[];
  readonly #question: Question<Value>;
  readonly #probe: (size: number, scale: number) => Probed<Value> | undefined;
  /** The last that was tried at each scale. */
  readonly #latest = new Map<number, { index: number; chain: Chain; value: Value; change: number }>();

  constructor(model: SpreadParameters, question: Question<Value>, budget: WorkMeter, sizes: readonly number[]) {
    this.sizes = sizes;
    this.#question = question;
    this.#probe = (size, scale) => probeWith(model, question, [size, scale], budget);
  }

  get error(): number {
    return this.best?.error ?? Infinity;
  }

  get areDone(): boolean {
    return this.error < this.#question.tolerance;
  }

  /** Noisy chains can agree by luck. One that strays from the best at another scale errs by as much. */
  #doubt({ value, scale }: Probed<Value>, change: number): number {
    const { best } = this;
    if (!best || best.error >= TRUNCATION_TOLERANCE || best.scale === scale || change < LUCKIEST_CHANGE) return 0;
    return this.#question.change(value, best.value) - best.error;
  }

  /** From the size before. It is ∞ where that tells nothing, and undefined where this one cannot be tried. */
  changeAt(scale: number, index: number): number | undefined {
    const now = this.#probe(this.sizes[index], scale);
    if (!now) return undefined;
    const latest = this.#latest.get(scale);
    const tried = latest?.index === index - 1 ? latest : undefined;
    const before = tried ?? (index > 0 ? this.#probe(this.sizes[index - 1], scale) : undefined);
    const change = before && now.isTelling ? this.#question.change(now.value, before.value) : Number.NaN;
    const error = Math.max(errorAfter(change, tried?.change ?? Number.NaN), this.#doubt(now, change));
    this.#latest.set(scale, { index, chain: now.chain, value: now.value, change });
    // A larger chain of the best one's scale knows better what error is left.
    if (error < this.error || (this.best?.scale === scale && error < Infinity)) this.best = { ...now, error };
    // What follows costs the cube of the size, and this chain may have shown that the one before it will do.
    if (before && change + error < Math.min(this.#question.tolerance, EXACT_TOLERANCE))
      this.best = { ...now, chain: before.chain, error: change + error };
    return change >= 0 ? change : Infinity;
  }
}

/** The best scale depends on the question, so one that is slow to settle gives way to a neighbour that does better. */
function tryModes<Value>(trials: Trials<Value>, firstScale: number): void {
  const scaleAt = (rung: number): number => firstScale * SCALE_STEP ** rung;
  let [rung, stalls] = [0, 0];
  for (const [index, size] of trials.sizes.entries()) {
    const before = trials.error;
    // A smaller scale takes less memory.
    let least = trials.changeAt(scaleAt(rung), index) ?? trials.changeAt(scaleAt(--rung), index);
    if (least === undefined || trials.areDone) return;
    if (index === 0 || !isBehind(least, size)) continue;
    for (const rival of scaleAt(rung) < LEAST_SCALE ? [rung + 1] : [rung + 1, rung - 1]) {
      const change = trials.changeAt(scaleAt(rival), index) ?? Infinity;
      if (trials.areDone) return;
      if (change < least) [rung, least] = [rival, change];
    }
    const gains = trials.error < before / 2 || (trials.error >= 1 && least < 0.1);
    stalls = size >= MANY_PHASES && !gains ? stalls + 1 : 0;
    if (stalls === 2) return;
  }
}

/** Rounding can swamp modes in a very rare crisis, and never swamps a cap. */
function tryLargeCaps<Value>(trials: Trials<Value>): void {
  for (const [index, size] of trials.sizes.entries()) {
    if (size < MANY_PHASES) continue;
    const change = trials.changeAt(0, index);
    if (change === undefined || trials.areDone || (change > HOPELESS_CHANGE && change < Infinity)) return;
  }
}

/**
 * The first chain within the tolerance, or else the best that the budget allows. The search may go on `from` a chain
 * that answered a like question.
 */
export function settle<Value>(
  model: SpreadParameters,
  question: Question<Value>,
  budget: WorkMeter,
  from?: Settled<unknown>,
): Settled<Value> | undefined {
  if (model.alpha === 0) {
    // Without feedback K stays 0.
    const only = probeWith(model, question, [1, 0], budget);
    return only && { ...only, error: 0 };
  }
  // It takes three sizes to tell an error, and a search that stops short only takes work from a simulation.
  if (!budget.affords(1.5 * question.work(SIZES[2]))) return undefined;
  const first = from ? Math.max(SIZES.indexOf(from.chain.phases.size) - 1, 0) : 0;
  const trials = new Trials(model, question, budget, SIZES.slice(first));
  const scale =
    model.alpha > MOST_MODAL_ALPHA ? 0 : (from?.scale ?? likelyScale(model, question.time, question.barrier));
  if (scale > 0) tryModes(trials, scale);
  if (!trials.areDone && trials.error >= WORTH_A_CAP) tryLargeCaps(trials);
  return trials.best;
}
