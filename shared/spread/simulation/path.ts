/**
 * Eqs. 8, 13, 14 and 25 with no time step. Between events the rate of openings only falls, so candidates are drawn at
 * the last known total rate and thinned.
 */
import { Path, type PathRequest, type Phase, type SavedPath } from "../../crisis/path.ts";
import { decay } from "../../numerics/decay.ts";
import type { Random } from "../../numerics/random.ts";
import { discrete, exponential } from "../../numerics/samplers.ts";
import { PAPER_PRICE_STEP } from "../parameters.ts";
import { pointOfNoReturn, timeToOpen } from "./explosion.ts";
import { epsilonOf, phasesOf, type SpreadModel } from "./model.ts";

interface SpreadState {
  readonly alpha: number;
  readonly spread: number;
  readonly mid: number;
  /** X, or for Eq. 25 the price trend R, as it stood at `memoryTime`. */
  readonly memory: number;
  readonly memoryTime: number;
}

/** What a model's paths share, and what would cost each of them time in the number of jump sizes. */
interface Laws {
  /** Each draws a jump's size less one. */
  readonly opening?: (random: Random) => number;
  readonly closing?: (random: Random) => number;
  readonly noReturn: number;
}

const lawsByModel = new WeakMap<SpreadModel, Laws>();

function lawsOf(model: SpreadModel): Laws {
  const { opening, closing } = model.jumps ?? {};
  const laws = lawsByModel.get(model) ?? {
    opening: opening && opening.length > 1 ? discrete(opening) : undefined,
    closing: closing && closing.length > 1 ? discrete(closing) : undefined,
    noReturn: pointOfNoReturn(model),
  };
  lawsByModel.set(model, laws);
  return laws;
}

export class SpreadPath extends Path<SpreadState> {
  private readonly model: SpreadModel;
  private readonly barriers: readonly number[];
  private current: SpreadState;

  constructor(request: PathRequest<SpreadModel>, saved?: SavedPath<SpreadState>) {
    super(request, phasesOf(request.model), saved);
    this.model = request.model;
    this.barriers = request.sizes ?? [request.model.barrier];
    this.current = saved?.state ?? { alpha: 0, spread: 1, mid: 0, memory: 0, memoryTime: 0 };
  }

  protected state(): SpreadState {
    return this.current;
  }

  protected enter({ time, alpha }: Phase): number {
    const { spread, mid, memory: before, memoryTime } = this.current;
    const memory = before * decay(this.model.beta * (time - memoryTime));
    this.current = { alpha, spread, mid, memory, memoryTime: time };
    const { lambdaPlus, linear, quadratic, lambdaMinus, steps } = termsOf(this.model, alpha);
    const opening = lambdaPlus + memory * (linear + quadratic * memory);
    this.next = time + exponential(this.random) / (opening + lambdaMinus * Math.min(spread - 1, steps));
    this.watch?.(time, spread, mid, memory, opening);
    return 1;
  }

  protected run(budget: number, until: number): number {
    const { random, watch } = this;
    const { opening: openingSize, closing: closingSize, noReturn } = lawsOf(this.model);
    const { alpha } = this.current;
    const { lambdaPlus, linear, quadratic, lambdaMinus, steps, beta, priceStep } = termsOf(this.model, alpha);
    const kick = Math.sqrt(2 * beta);
    const barrier = this.barriers[this.crisisTimes.length];
    let { spread, mid, memory, memoryTime } = this.current;
    let next = this.next;
    let closing = lambdaMinus * Math.min(spread - 1, steps);
    let total = lambdaPlus + memory * (linear + quadratic * memory) + closing;
    let work = 0;
    while (next <= until && work < budget && spread <= barrier && memory < noReturn) {
      work++;
      memory *= decay(beta * (next - memoryTime));
      memoryTime = next;
      const u = random() * total;
      let change = 0;
      if (u < closing) change = closingSize ? -Math.min(1 + closingSize(random), spread - 1) : -1;
      else if (u < closing + lambdaPlus + memory * (linear + quadratic * memory)) {
        change = openingSize ? 1 + openingSize(random) : 1;
        if (priceStep === 0) memory += beta * change;
      }
      if (priceStep > 0) {
        const move = (random() < 0.5 ? priceStep : -priceStep) * change;
        mid += move;
        memory += kick * move;
      }
      spread += change;
      closing = lambdaMinus * Math.min(spread - 1, steps);
      const opening = lambdaPlus + memory * (linear + quadratic * memory);
      total = opening + closing;
      next += exponential(random) / total;
      if (watch && change !== 0) watch(memoryTime, spread, mid, memory, opening);
    }
    this.current = { alpha, spread, mid, memory, memoryTime };
    this.next = next;
    this.recordCrises(memory >= noReturn);
    return work;
  }

  private recordCrises(exploded: boolean): void {
    const { alpha, spread, memory, memoryTime } = this.current;
    for (const barrier of this.barriers.slice(this.crisisTimes.length)) {
      if (spread > barrier) this.crisisTimes.push(memoryTime);
      else if (exploded)
        this.crisisTimes.push(memoryTime + timeToOpen(this.model, alpha, memory, barrier + 1 - spread));
      else return;
    }
    if (this.crisisTime(this.barriers.length - 1) === Infinity) this.ending = "horizon";
    else this.ending = spread > this.barriers[this.barriers.length - 1] ? "crisis" : "explosion";
  }
}

function termsOf(model: SpreadModel, alpha: number) {
  const { type, lambdaPlus, lambdaMinus, beta } = model;
  const onPrice = type === "price-feedback";
  return {
    lambdaPlus,
    lambdaMinus,
    beta,
    linear: onPrice ? 0 : alpha,
    quadratic: onPrice ? alpha : epsilonOf(model),
    /** Closings come at λ₀⁻·min(S − 1, steps): λ₀⁻(S − 1) in Eq. 13, and λ₀⁻ while the spread is open in the others. */
    steps: type === "stabilized" ? Infinity : 1,
    priceStep: onPrice ? (model.priceStep ?? PAPER_PRICE_STEP) : 0,
  };
}
