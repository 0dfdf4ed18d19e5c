/** The four spread models as one family, driven by a memory that decays at β: X, or for Eq. 25 the price trend R. */
import { PAPER_PRICE_STEP } from "../parameters.ts";
import { epsilonOf, type SpreadModel } from "./model.ts";

export class Rates {
  /** 0 where the memory is X. */
  readonly priceStep: number;
  private readonly lambdaPlus: number;
  private readonly lambdaMinus: number;
  private readonly linear: number;
  private readonly quadratic: number;
  private readonly isStabilized: boolean;

  constructor(model: SpreadModel, alpha: number) {
    const onPrice = model.type === "price-feedback";
    this.priceStep = onPrice ? (model.priceStep ?? PAPER_PRICE_STEP) : 0;
    this.lambdaPlus = model.lambdaPlus;
    this.lambdaMinus = model.lambdaMinus;
    this.linear = onPrice ? 0 : alpha;
    this.quadratic = onPrice ? alpha : epsilonOf(model);
    this.isStabilized = model.type === "stabilized";
  }

  /** λ₀⁺ + αX (Eq. 8), λ₀⁺ + αX + εX² (Eq. 14) or λ₀⁺ + αR² (Eq. 25). */
  opening(memory: number): number {
    return this.lambdaPlus + this.linear * memory + this.quadratic * memory * memory;
  }

  /** λ₀⁻(S − 1) in Eq. 13. In the others, λ₀⁻ while the spread is open. */
  closing(spread: number): number {
    return this.lambdaMinus * (this.isStabilized ? spread - 1 : +(spread > 1));
  }
}
