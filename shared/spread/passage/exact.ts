/** The first passage of the jump process itself, from the Laplace transform φ(s) = E[e^(−sτ)] of its chain. */
import { findRoot } from "../../numerics/roots.ts";
import type { WorkMeter } from "../../work.ts";
import { type Chain, passageWork } from "../chain/chain.ts";
import { type Complex, complex, over, times } from "../chain/complex.ts";
import { invertLaplace, toleranceFor, USUAL_MARGIN, USUAL_TERMS } from "../chain/inversion.ts";
import { EXACT_TOLERANCE, type Question, type Settled, settle } from "../chain/settle.ts";
import type { SpreadParameters } from "../parameters.ts";
import { BOUND_WORK, chernoffBound } from "../simulation/chernoff.ts";
import { type Crossing, never, type Passage } from "./passage.ts";

/** A step along the imaginary axis gives derivatives with no subtraction, so it can be this small. */
const COMPLEX_STEP = 1e-8;
const ROUGH_TOLERANCE = 0.03;
/** The stabilized model gets a band of modes for so many spreads, and for a fall of so much in ln of the chance. */
const [BAND_SPREADS, BAND_RARITY, MOST_BANDS] = [8, 6, 6];
/** The most that noise may raise the tolerance of an inversion to. */
const COARSEST = 1e-6;
const MOST_ROUNDS = 4;
const MOST_LOG_TILT = 60;
/** ln of a rare chance, and of one that is 0 in doubles. */
const [RARE, UNDERFLOW] = [-6, -750];

type AtSaddle = Settled<Tilted> & { readonly tilt: number; readonly isNil: boolean };

/** ln φ(σ), and the mean of τ when paths are weighted by e^(−στ). */
type Tilted = Record<"logPhi" | "mean", number>;

function tilted(chain: Chain, { barrier, horizon }: Crossing, tilt: number): Tilted {
  const step = COMPLEX_STEP / horizon;
  const { phi, logScale, lost } = chain.passage(barrier, complex(tilt, step));
  const logPhi = Math.abs(lost.re) < 0.5 ? Math.log1p(-lost.re) : logScale + Math.log(phi.re);
  return { logPhi, mean: -phi.im / phi.re / step };
}

/** ln of the time that a tilt favours, over the horizon. It is 0 at the saddle. */
const surplusAt = ({ mean }: Tilted, tilt: number, { horizon }: Crossing): number =>
  Math.log((mean + 1 / tilt) / horizon);

/** The least point of e^(σT)·φ(σ)/σ, sought from `near`. A contour through it keeps the digits of a probability of 1e-200. */
function saddle({ chain, value }: Settled<Tilted>, crossing: Crossing, near: number): number {
  const known = new Map([[0, surplusAt(value, near, crossing)]]);
  const surplus = (logRise: number): number => {
    const tilt = near * Math.exp(logRise);
    // Too few modes can make φ negative where it is tiny, which is past any tilt that they can vouch for.
    if (!known.has(logRise)) known.set(logRise, surplusAt(tilted(chain, crossing, tilt), tilt, crossing) || -1);
    return known.get(logRise) as number;
  };
  if (Math.abs(surplus(0)) < Math.min(0.05, 1 / (near * crossing.horizon))) return near;
  // A chain is sound only near its own tilt, so a small surplus takes small steps at first.
  const atMostOne = (rise: number): number => Math.max(-1, Math.min(rise, 1));
  let [from, step] = [0, atMostOne(4 * surplus(0))];
  while (surplus(from + step) * step > 0 && Math.abs(from) < MOST_LOG_TILT)
    [from, step] = [from + step, atMostOne(2 * step)];
  if (surplus(from + step) * step > 0) return near;
  return Math.max(near * Math.exp(findRoot(surplus, from, from + step, 0.02)), 1 / crossing.horizon);
}

/** At the saddle, the tilt is about the rate at which the log of the chance grows with the horizon. */
function likelyTilt(model: SpreadParameters, { barrier, horizon }: Crossing): number {
  const [sooner, later] = [0.9, 1.1].map((share) => chernoffBound({ ...model, barrier }, share * horizon));
  // Past α = 1 the bound can be infinite, and then tells nothing.
  const growth = Number.isFinite(later - sooner) ? (later - sooner) / 0.2 : 0;
  // The saddle of a sure crisis is at 1/T, and that of a rare one with a steady hazard at 2/T.
  return Math.max(growth, later < RARE ? 2 : 1) / horizon;
}

/** e^(σT)·φ(σ) bounds the chance, and one that underflows has no digits to settle. */
const boundsToNil = ({ logPhi }: Tilted, tilt: number, { horizon }: Crossing): boolean =>
  logPhi + tilt * horizon < UNDERFLOW;

/** The bound ignores the wall, so it holds for the linear model only with no closings. */
function underflows(model: SpreadParameters, { barrier, horizon }: Crossing): boolean {
  const lambdaMinus = model.type === "stabilized" ? model.lambdaMinus : 0;
  return chernoffBound({ ...model, lambdaMinus, barrier }, horizon) < UNDERFLOW;
}

function bandsFor(model: SpreadParameters, { barrier, horizon }: Crossing, budget: WorkMeter): number {
  if (model.type !== "stabilized") return 1;
  budget.spend(BOUND_WORK);
  const rarity = Math.max(1, -chernoffBound({ ...model, barrier }, horizon));
  return Math.ceil(Math.min(barrier / BAND_SPREADS, rarity / BAND_RARITY, MOST_BANDS));
}

/** A chain that has settled at its own saddle. Each needs the other, so a rough chain finds the saddle first. */
function settleAtSaddle(model: SpreadParameters, crossing: Crossing, budget: WorkMeter): AtSaddle | undefined {
  const { barrier, horizon } = crossing;
  let [tilt, tolerance] = [likelyTilt(model, crossing), ROUGH_TOLERANCE];
  const bands = bandsFor(model, crossing, budget);
  let best: AtSaddle | undefined;
  let settled: Settled<Tilted> | undefined;
  const change = (now: Tilted, before: Tilted): number => {
    const step = Math.abs((now.logPhi - before.logPhi) / Math.min(1, Math.abs(now.logPhi)));
    return boundsToNil(now, tilt, crossing) && step < 1 ? step * EXACT_TOLERANCE : step;
  };
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const question: Question<Tilted> = {
      time: horizon,
      barrier,
      tolerance,
      bands,
      work: (size) => (USUAL_TERMS + 2) * passageWork(model, barrier, size),
      probe: (chain) => tilted(chain, crossing, tilt),
      change,
      duration: ({ mean }) => mean,
    };
    settled = settle(model, question, budget, settled);
    // What cannot be settled roughly at one tilt cannot be settled at another.
    if (!settled || settled.error >= ROUGH_TOLERANCE) break;
    const isNil = boundsToNil(settled.value, tilt, crossing);
    const found = isNil ? tilt : saddle(settled, crossing, tilt);
    if (Math.abs(Math.log(found / tilt)) < 0.2) {
      best = { ...settled, tilt: found, isNil };
      if (tolerance === EXACT_TOLERANCE || settled.error < EXACT_TOLERANCE) break;
    }
    [tilt, tolerance] = [found, EXACT_TOLERANCE];
  }
  return best;
}

/** The mean and variance of τ, from 1 − φ(iω) = iω·E[τ] + ω²·E[τ²]/2. They are NaN where τ is far beyond T. */
function moments(chain: Chain, { barrier, horizon }: Crossing): { mean: number; variance: number } {
  const omega = COMPLEX_STEP / horizon;
  const { re, im } = chain.passage(barrier, complex(0, omega)).lost;
  const mean = Math.hypot(re, im) < 10 * COMPLEX_STEP ? im / omega : Number.NaN;
  return { mean, variance: (2 * re) / omega ** 2 - mean ** 2 };
}

/** The relative rounding error of φ near a contour: by how much a tiny real step differs from an imaginary one. */
function noiseAt(chain: Chain, { barrier, horizon }: Crossing, tilt: number): number {
  const [re, step] = [tilt + USUAL_MARGIN / horizon, COMPLEX_STEP / horizon];
  const [here, on] = [complex(re, step), complex(re + step)].map((s) => chain.passage(barrier, s));
  return Math.abs((Math.exp(on.logScale - here.logScale) * on.phi.re - here.phi.im) / here.phi.re - 1);
}

function invert({ chain, tilt, error, isNil }: AtSaddle, crossing: Crossing): Passage | undefined {
  const { barrier, horizon } = crossing;
  if (isNil) return never(crossing);
  const { mean, variance } = moments(chain, crossing);
  const certain = { probability: 1, meanTime: mean, susceptibility: variance };
  const deviation = Math.sqrt(variance);
  if (horizon > mean + 40 * deviation) return certain;

  // φ/s, φ/s² and φ/s³ are the transforms of P[τ ≤ T], E[(T − τ)⁺] and half the mean square of (T − τ)⁺.
  const integrands = (s: Complex): Complex[] => {
    const { phi, logScale } = chain.passage(barrier, s);
    const size = Math.exp(logScale + s.re * horizon);
    const growth = complex(size * Math.cos(s.im * horizon), size * Math.sin(s.im * horizon));
    const once = over(times(phi, growth), s);
    const twice = over(once, s);
    return [once, twice, over(twice, s)];
  };
  const earliest = Math.max(0, Math.min(horizon, mean) - 12 * deviation) || 0;
  // A contour's margin amplifies noise by 1/√tolerance, unless the tilt is larger still.
  const noise = tilt * horizon < USUAL_MARGIN ? noiseAt(chain, crossing, tilt) : 0;
  const tolerance = Math.max(toleranceFor(error), Math.min(noise ** (2 / 3), COARSEST) || 0);
  const affordable = chain.budget.left / passageWork(chain.model, barrier, chain.phases.size);
  const inverted = invertLaplace(integrands, { tilt, span: horizon - earliest, tolerance }, affordable);
  if (!inverted) return undefined;
  const [probability, shortfall, halfSquare] = inverted.map((value) => Math.max(value, 0));
  if (probability > 1 - 1e-9 - tolerance) return certain;
  return { probability, meanTime: horizon - shortfall, susceptibility: Math.max(0, 2 * halfSquare - shortfall ** 2) };
}

/** With the relative error that its phases leave. Undefined when the budget cannot bring that below the tolerance. */
export function chainPassage(
  model: SpreadParameters,
  crossing: Crossing,
  budget: WorkMeter,
  tolerance: number,
): { passage: Passage; error: number } | undefined {
  if (!budget.affords(3 * BOUND_WORK)) return undefined;
  budget.spend(3 * BOUND_WORK);
  if (underflows(model, crossing)) return { passage: never(crossing), error: 0 };
  const settled = settleAtSaddle(model, crossing, budget);
  if (!settled || settled.error >= tolerance) return undefined;
  const passage = invert(settled, crossing);
  return passage && { passage, error: settled.error };
}

export const exactPassage = (model: SpreadParameters, crossing: Crossing, budget: WorkMeter): Passage | undefined =>
  chainPassage(model, crossing, budget, EXACT_TOLERANCE)?.passage;
