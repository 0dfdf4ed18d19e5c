/** Long-run results of sections 4.1 to 4.5 and appendices C and D. Infinite values are ∞, and undefined ones NaN. */
import { isOneTick, jumpMoment, requireOneTick } from "./jumps.ts";
import { PAPER_PRICE_STEP, type SpreadParameters } from "./parameters.ts";

export type Regime = "stable" | "critical" | "growing" | "explosive";

export interface ClosedForms {
  readonly regime: Regime;
  /** Above α_c the spread has no stationary law. */
  readonly alphaC: number;
  /** From α* on, the rate of events has none either. */
  readonly alphaStar: number;
  /** V = lim E[S]/t, which is 0 in the stable regime. */
  readonly drift: number;
  /** The signed drift of an open spread. */
  readonly openDrift: number;
  /** D = lim Var[S]/t of an open spread. */
  readonly diffusion: number;
  /** P[S ≥ 2] in the long run. Eq. 13 has no closed form for it, nor have closings of several ticks. */
  readonly probabilityOpen: number;
  /** X is the moving average of openings, or in Eq. 25 the price trend. */
  readonly meanX: number;
  readonly varianceX: number;
  /** Eq. 13 only. */
  readonly stationaryMean?: number;
  readonly stationaryVariance?: number;
  /** Eq. 25 only: D_P, and κ of P[S ≥ n] ~ n^−κ. */
  readonly priceDiffusion?: number;
  readonly tailExponent?: number;
}

/** α_c is a difference of rounded numbers: 1 − 0.7 must count as 0.3. */
const ROUNDING = 4 * Number.EPSILON;

function regimeOf(alpha: number, alphaC: number, alphaStar: number): Regime {
  if (alpha >= alphaStar * (1 - ROUNDING)) return "explosive";
  if (Math.abs(alpha - alphaC) <= ROUNDING * alphaStar) return "critical";
  return alpha < alphaC ? "stable" : "growing";
}

function linear(model: SpreadParameters): ClosedForms {
  const { lambdaPlus, lambdaMinus, alpha, beta, jumps: { opening, closing } = {} } = model;
  const [jump, squaredJump] = [jumpMoment(opening, 1), jumpMoment(opening, 2)];
  const closingSpeed = lambdaMinus * jumpMoment(closing, 1);
  const [alphaC, alphaStar] = [1 / jump - lambdaPlus / closingSpeed, 1 / jump];
  const regime = regimeOf(alpha, alphaC, alphaStar);
  // 1 − α for jumps of one tick. At 0 it makes each rate below infinite.
  const slack = regime === "explosive" ? 0 : 1 - alpha * jump;
  const meanX = (lambdaPlus * jump) / slack;
  const openDrift = regime === "critical" ? 0 : meanX - closingSpeed;
  const busyShare = isOneTick(closing) ? meanX / lambdaMinus : Number.NaN;
  return {
    regime,
    alphaC,
    alphaStar,
    drift: Math.max(openDrift, 0),
    openDrift,
    diffusion: lambdaMinus * jumpMoment(closing, 2) + (lambdaPlus * squaredJump) / slack ** 3,
    probabilityOpen: regime === "stable" ? busyShare : 1,
    meanX,
    varianceX: (beta * lambdaPlus * squaredJump) / (2 * slack ** 2),
  };
}

/** The first two moments of (S, X) obey closed linear equations, solved here at rest. */
function stabilized(model: SpreadParameters): ClosedForms {
  requireOneTick(model, "Each closed form of the stabilized model", ["closing"]);
  const { lambdaMinus, alpha, beta } = model;
  const { regime, alphaStar, meanX, varianceX } = linear(model);
  const isExplosive = regime === "explosive";
  const branching = alpha / alphaStar;
  const covariance = ((2 - branching) * varianceX) / (lambdaMinus + beta * (1 - branching));
  const shotNoise = ((1 - branching) * varianceX) / beta;
  return {
    regime: isExplosive ? regime : "stable",
    alphaC: alphaStar,
    alphaStar,
    drift: isExplosive ? Infinity : 0,
    openDrift: Number.NaN,
    diffusion: Number.NaN,
    probabilityOpen: isExplosive ? 1 : Number.NaN,
    meanX,
    varianceX,
    stationaryMean: 1 + meanX / lambdaMinus,
    stationaryVariance: isExplosive ? Infinity : (branching * covariance + shotNoise + meanX / 2) / lambdaMinus,
  };
}

/**
 * D of Eq. 25, which the paper does not give. Each event moves the spread by ±1, and moves R² and so the openings that
 * are still to come. D is the mean square of the two together. It needs E[R⁴], which is finite only for αh² < 1/3.
 */
function priceFeedbackDiffusion({ lambdaPlus, lambdaMinus, beta }: SpreadParameters, c: number): number {
  if (3 * c >= 1 - ROUNDING) return Infinity;
  const events = (lambdaPlus + lambdaMinus) / (1 - c);
  const feedback = c * events;
  const squaredFeedback = (c * feedback * (3 * (lambdaPlus + lambdaMinus) + beta)) / (1 - 3 * c);
  const trendNoise = (2 * c * ((lambdaPlus + lambdaMinus) * feedback + squaredFeedback)) / beta;
  return (lambdaPlus + feedback + lambdaMinus * (1 - 2 * c) ** 2 + trendNoise) / (1 - c) ** 2;
}

/** Appendix D for any price step h. An event begets c = αh² openings. */
function priceFeedback(model: SpreadParameters): ClosedForms {
  requireOneTick(model, "Each closed form of the price-feedback model");
  const { lambdaPlus, lambdaMinus, alpha, priceStep = PAPER_PRICE_STEP } = model;
  const alphaStar = priceStep === PAPER_PRICE_STEP ? 2 : 1 / priceStep ** 2;
  const alphaC = ((1 - lambdaPlus / lambdaMinus) * alphaStar) / 2;
  const regime = regimeOf(alpha, alphaC, alphaStar);
  const c = regime === "explosive" ? 1 : alpha / alphaStar;
  const openDrift = regime === "critical" ? 0 : (lambdaPlus + c * lambdaMinus) / (1 - c) - lambdaMinus;
  const probabilityOpen = regime === "stable" ? lambdaPlus / (lambdaMinus * (1 - 2 * c)) : 1;
  const priceDiffusion = (lambdaPlus + lambdaMinus * probabilityOpen) / (alphaStar * (1 - c));
  return {
    regime,
    alphaC,
    alphaStar,
    drift: Math.max(openDrift, 0),
    openDrift,
    diffusion: priceFeedbackDiffusion(model, c),
    probabilityOpen,
    meanX: 0,
    varianceX: priceDiffusion,
    priceDiffusion,
    tailExponent: regime === "stable" ? 1 / (2 * c) - 1 / 2 : Number.NaN,
  };
}

const byType = { linear, stabilized, "price-feedback": priceFeedback };

export const closedForms = (model: SpreadParameters): ClosedForms => byType[model.type](model);
