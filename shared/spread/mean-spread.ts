/** The mean spread at a time t: Eqs. 9 and 26, and the like for Eq. 13. */
import type { WorkMeter } from "../work.ts";
import { type Chain, matrixWork } from "./chain/chain.ts";
import { type Complex, complex, over, times } from "./chain/complex.ts";
import { invertLaplace, toleranceFor, USUAL_TERMS } from "./chain/inversion.ts";
import { discounted } from "./chain/segment.ts";
import { EXACT_TOLERANCE, settle } from "./chain/settle.ts";
import { closedForms } from "./closed-forms.ts";
import { jumpMoment } from "./jumps.ts";
import type { SpreadParameters } from "./parameters.ts";

/** (e^q − e^p)/(q − p), for p ≤ q. */
const expSlope = (p: number, q: number): number => Math.exp(q) * (p === q ? 1 : Math.expm1(p - q) / (p - q));

/** The second divided difference of exp at 0, x and y. Written so, the means below hold through α = 1 and λ₀⁻ = (1 − α)β. */
function expCurvature(x: number, y: number): number {
  const [p, q, r] = [0, x, y].sort((a, b) => a - b);
  if (r > 709) return Infinity;
  if (r - p > 1e-3) return (expSlope(q, r) - expSlope(p, q)) / (r - p);
  const centre = (x + y) / 3;
  return (Math.exp(centre) / 2) * (1 + (centre ** 2 + (x - centre) ** 2 + (y - centre) ** 2) / 24);
}

/** The mean number of ticks opened by time t, counting each with the weight e^(−fading·age). */
export function meanOpenings({ lambdaPlus, alpha, beta, jumps }: SpreadParameters, t: number, fading = 0): number {
  const jump = jumpMoment(jumps?.opening, 1);
  const begotten = alpha * jump * beta * t * expCurvature((alpha * jump - 1) * beta * t, -fading * t);
  return lambdaPlus * jump * t * (expSlope(-fading * t, 0) + begotten);
}

/** Eq. 9, or Eq. 26 with its sign repaired, for a spread that stays open: the mean change by time t. */
export function openMeanChange(model: SpreadParameters, t: number): number {
  const { type, lambdaPlus, lambdaMinus, alpha, beta, jumps } = model;
  if (type === "stabilized") return Number.NaN;
  if (type === "linear") return meanOpenings(model, t) - lambdaMinus * jumpMoment(jumps?.closing, 1) * t;
  const c = alpha / closedForms(model).alphaStar;
  const begotten = 2 * beta * c * (lambdaPlus + lambdaMinus) * t * expCurvature(-2 * beta * (1 - c) * t, 0);
  return (lambdaPlus - lambdaMinus + begotten) * t;
}

/**
 * The transform of what Eq. 9 lacks in closed form. A spread that grows owes λ₀⁻∫P[S = 1] to the wall. For one that
 * does not, adding that to Eq. 9 would cancel, so this is the transform of E[S − 1] itself.
 */
function wallTransform(chain: Chain, s: Complex, grows: boolean): Complex {
  const { loop, lost } = chain.halfLine(s);
  const { start, firstSummed } = chain.phases;
  const atWall = start.times(chain.timesAt(1, loop, discounted(lost, s, firstSummed), s));
  if (grows) return times(chain.total(atWall), over(complex(chain.model.lambdaMinus), s));
  const { ratio, powers } = chain.levelRatio(loop);
  return chain.total(atWall.times(ratio).times(powers).times(powers));
}

/** E[S] at time t for the linear model with jumps of one tick, or NaN when it would take more than the budget. */
export function exactMeanSpread(model: SpreadParameters, t: number, budget: WorkMeter): number {
  if (t === 0) return 1;
  const grows = closedForms(model).drift > 0;
  const levels = Math.log2(2 + (model.lambdaPlus + model.lambdaMinus) * t) + 6;
  const transformWork = (size: number): number => 9 * levels * matrixWork(size);
  // Where the spread grows, only paths that closings can bring back count, and their part of the mean may be small.
  const [open, mostTurnedAway] = [grows ? openMeanChange(model, t) : 0, model.lambdaMinus * t];
  const tolerance = EXACT_TOLERANCE * Math.max(1, open / mostTurnedAway);
  if (tolerance > 1) return 1 + open;
  const settled = settle<number>(
    model,
    {
      time: t,
      barrier: grows ? 1 + mostTurnedAway : Infinity,
      tolerance,
      work: (size) => USUAL_TERMS * transformWork(size),
      probe: (chain) => wallTransform(chain, complex(2 / t), grows).re,
      change: (now, before) => Math.abs(now / before - 1),
    },
    budget,
  );
  if (!settled || settled.error >= tolerance) return Number.NaN;
  const { chain, error } = settled;
  const integrand = (s: Complex): Complex[] => {
    const growth = complex(Math.exp(s.re * t) * Math.cos(s.im * t));
    return [times(wallTransform(chain, s, grows), growth)];
  };
  const affordable = budget.left / transformWork(chain.phases.size);
  const [part] = invertLaplace(integrand, { tilt: 0, span: t, tolerance: toleranceFor(error) }, affordable) ?? [
    Number.NaN,
  ];
  return 1 + part + open;
}
