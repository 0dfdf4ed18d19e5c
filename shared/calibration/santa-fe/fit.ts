/** The parameters of the Santa Fe book, and the test that it has no feedback. */
import { mapSteps, type Steps } from "../../memory.ts";
import { type Estimate, positive } from "../../numerics/estimate.ts";
import { minimize } from "../../numerics/minimize.ts";
import { expandRange } from "../../numerics/range.ts";
import { sum } from "../../numerics/sums.ts";
import { twoSidedP } from "../../numerics/test-distributions.ts";
import { NANOSECOND } from "../../work.ts";
import { LIMIT, MARKET } from "../events/events.ts";
import { bestStrength, type Cancellations, cancellationsOf, type Strength, trendsAt } from "./cancellations.ts";
import { errorsOf, type FeedbackErrors } from "./errors.ts";
import { countVariance, type Flow, pricesOpenTo, sidesWith } from "./flow.ts";

/**
 * The memory 1/β is sought from a tenth of the time between price changes, up to half an hour or the whole sample. A
 * crisis may end a sample within a few memories, and a β that is held too high then makes α_K too low.
 */
const [LONGEST_MEMORY, MEMORIES_BETWEEN_MOVES] = [1800, 10];
const LOG_TOLERANCE = 0.02;
const ROW_WORK = 50 * NANOSECOND;
/** Feedback is claimed, and its β fitted, below this p-value. */
export const CLAIM_LEVEL = 0.05;
/** β/ν₀ of Fig. 7. */
const PAPER_BETA = 0.5;

export interface Feedback extends Strength {
  readonly beta: number;
  /** The width of the range of ln β that was searched, and the end of it at which the best lies, if any. */
  readonly searched: number;
  readonly edge?: "slowest" | "fastest";
}

/** The best θ and β. The likelihood may have several peaks in β, so a grid comes first. */
export function* findFeedback(data: Cancellations, given?: number): Steps<Feedback> {
  const values = new Float32Array(data.weights.length);
  const strengthAt = (beta: number): Strength => bestStrength(data, trendsAt(data, beta, values));
  if (given !== undefined) return { ...strengthAt(given), beta: given, searched: 0 };

  const { duration, moves } = data.flow.events;
  const from = -Math.log(Math.min(LONGEST_MEMORY, duration));
  const to = Math.max(Math.log((MEMORIES_BETWEEN_MOVES * moves) / duration), from + 1);
  const grid = expandRange({ from, to, count: Math.ceil(to - from) + 1 });
  const loss = (logBeta: number): number => -strengthAt(Math.exp(logBeta)).gain;
  const losses = yield* mapSteps(grid, function* (logBeta) {
    yield data.end * ROW_WORK;
    return loss(logBeta);
  });
  const best = losses.indexOf(Math.min(...losses));
  const { x } = minimize(loss, grid[best - 1] ?? from, grid[best + 1] ?? to, LOG_TOLERANCE);
  const edge = x - from < 2 * LOG_TOLERANCE ? "slowest" : to - x < 2 * LOG_TOLERANCE ? "fastest" : undefined;
  return { ...strengthAt(Math.exp(x)), beta: Math.exp(x), searched: to - from, edge };
}

/**
 * The chance, without feedback, of so large a signed root of the likelihood ratio at some β (Davies, 1987). Two squared
 * trends have the correlation sech²(Δ ln β/2), so by Rice's formula it rises through z at the rate e^(−z²/2)/(2π√2).
 */
function searchedP(z: number, searched: number): number {
  if (!(z > 0)) return 1;
  return Math.min(1, twoSidedP(z) / 2 + (searched * Math.exp(-(z * z) / 2)) / (2 * Math.PI * Math.SQRT2));
}

/** λ or μ: orders for each price that is open to them, in a second. */
function rateOf(flow: Flow, kind: number): Estimate {
  const { events, elapsed, blocks } = flow;
  const [counts, exposures] = [0, 1].map(() => new Float64Array(flow.steps * flow.blocksInStep));
  for (let row = 1; row < elapsed.length; row++) {
    counts[blocks[row]] += sidesWith(kind, events.fired[row]);
    exposures[blocks[row]] += pricesOpenTo(kind, events, row) * elapsed[row];
  }
  const [count, exposure] = [sum(counts), sum(exposures)];
  return positive(count / exposure, Math.sqrt(Math.max(count, countVariance(flow, counts, exposures))) / exposure);
}

export interface SantaFeFit {
  readonly estimates: FeedbackErrors["estimates"] & Readonly<Record<"lambda" | "mu", Estimate>>;
  readonly test: { readonly statistic: number; readonly pValue: number };
  readonly betaSource: "given" | "fitted" | "slowest" | "fastest" | "paper";
  readonly converged: boolean;
}

export function* fitSantaFe(flow: Flow, givenBeta?: number): Steps<SantaFeFit> {
  const data = cancellationsOf(flow);
  const best = yield* findFeedback(data, givenBeta);
  const atBest = errorsOf(data, best.theta, best.beta, givenBeta === undefined && !best.edge);
  const statistic = Math.sqrt((2 * Math.max(best.gain, 0)) / atBest.dispersion);
  const pValue = searchedP(statistic, best.searched);
  const isClaimed = pValue < CLAIM_LEVEL;

  // Without feedback the best β is that of the luckiest noise, and its α_K would be too large.
  const isHeld = givenBeta === undefined && !isClaimed;
  const kept = isHeld ? yield* findFeedback(data, (PAPER_BETA * sum(data.counts)) / sum(data.exposures)) : best;
  const { alphaK, beta, nu0, feedbackShare } = (isHeld ? errorsOf(data, kept.theta, kept.beta, false) : atBest)
    .estimates;
  const tested = (estimate: Estimate): Estimate => (isClaimed ? estimate : { ...estimate, low: 0 });
  const rates = { nu0, mu: rateOf(flow, MARKET), lambda: rateOf(flow, LIMIT) };
  return {
    estimates: { alphaK: tested(alphaK), beta, ...rates, feedbackShare: tested(feedbackShare) },
    test: { statistic, pValue },
    betaSource: givenBeta !== undefined ? "given" : isHeld ? "paper" : (best.edge ?? "fitted"),
    converged: kept.converged,
  };
}
