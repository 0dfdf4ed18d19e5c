/** From the events at the best quotes to the Santa Fe book of section 3.1, the verdict on it, and its place on Fig. 6. */
import { InputError } from "../../errors.ts";
import { info, type Note, notesAmong, warning } from "../../notes.ts";
import type { Estimate, Interval } from "../../numerics/estimate.ts";
import type { SantaFeModel } from "../../santa-fe/model.ts";
import { percent } from "../../spelling.ts";
import { CANCEL, type EventSample, type Events, eventTypes, LIMIT, MARKET } from "../events/events.ts";
import { describeSample } from "../hawkes/calibrate.ts";
import { residualTable } from "../rescaling.ts";
import { twoDigits } from "../spread/sample.ts";
import { type Verdict, verdictOf } from "../verdict.ts";
import { CLAIM_LEVEL, fitSantaFe, type SantaFeFit } from "./fit.ts";
import { FLOW_ROW_BYTES, flowOf } from "./flow.ts";
import { heldOutResiduals, heldOutTests } from "./held-out.ts";
import { type MapOptions, type StabilityMap, stabilityMap } from "./map.ts";

export interface SantaFeOptions extends Partial<MapOptions> {
  readonly beta?: number;
  readonly ticks: number;
  readonly timeOfDay: boolean;
  readonly significance: number;
  readonly seed: number;
}

export const regimes = ["stable", "near-crossover", "unstable"] as const;

/** Tν₀ of Fig. 6. */
const PAPER_HORIZON = 200;
const [LEAST_ORDERS, LEAST_MOVES] = [30, 10];
/** A weight, a block and three trends. */
const CANCELLATION_BYTES = 18;

const countOf = ({ counts }: Events, kind: number): number => counts[kind] + counts[5 - kind];

/** Beside the events. */
export const santaFeBytes = (events: Events): number =>
  1e6 + FLOW_ROW_BYTES * events.times.length + CANCELLATION_BYTES * (countOf(events, CANCEL) || 0);

function checkEvents(events: Events): void {
  if (events.types.length < eventTypes.length || !events.spreads.some(Number.isFinite)) {
    throw new InputError(
      "The Santa Fe book needs each event's type, queues, midChange and spread. Add those columns, or send a market's own file as orders.",
    );
  }
  const [cancellations, limitOrders] = [CANCEL, LIMIT].map((kind) => countOf(events, kind));
  if (Math.min(cancellations, limitOrders) < LEAST_ORDERS || events.moves < LEAST_MOVES) {
    throw new InputError(
      `The best quotes have ${cancellations} cancellations, ${limitOrders} limit orders and ${events.moves} changes of ` +
        `price, and a fit needs ${LEAST_ORDERS}, ${LEAST_ORDERS} and ${LEAST_MOVES}. Send more data, or widen start and end.`,
    );
  }
  if (countOf(events, MARKET) === 0) {
    throw new InputError(
      "These events have no market orders. Trades move the price, so taken for cancellations they would pass for " +
        "feedback. Send a feed that marks its executions.",
      { remedy: "risk-forecast" },
    );
  }
}

interface Position {
  readonly regime: (typeof regimes)[number];
  readonly crossover: Interval & { readonly estimate: number };
  readonly margin: Interval & { readonly estimate: number };
}

/** Where α_K stands against the crossover at the market's β. The margin's interval takes the worst ends of both. */
function positionOf(alphaK: Estimate, beta: number, map?: StabilityMap): Position | null {
  const own = map?.crossover.find((row) => row.beta === beta);
  if (!own || Number.isNaN(own.alphaM + own.alphaMLow + own.alphaMHigh + alphaK.high)) return null;
  const crossover = { estimate: own.alphaM, low: own.alphaMLow, high: own.alphaMHigh };
  const margin = {
    estimate: 1 - alphaK.estimate / crossover.estimate,
    low: 1 - alphaK.high / crossover.low,
    high: 1 - alphaK.low / crossover.high,
  };
  return { regime: margin.low > 0 ? "stable" : margin.high < 0 ? "unstable" : "near-crossover", crossover, margin };
}

function describeFeedback({ estimates, test, betaSource }: SantaFeFit): string {
  if (!(test.pValue < CLAIM_LEVEL)) return "Cancellations at the best quotes show no clear response to price trends.";
  const { estimate, low, high } = estimates.feedbackShare;
  const share = `${percent(estimate, 2)} of what is cancelled at the best quotes (${percent(low, 2)} to ${percent(high, 2)})`;
  const memory = twoDigits(1 / estimates.beta.estimate);
  return betaSource === "fastest"
    ? `Bursts within about ${memory} s of a change of price account for ${share}. That is a reflex, too quick to be the paper's response to a trend.`
    : `Price trends over about ${memory} s account for ${share}.`;
}

function summaryOf(fit: SantaFeFit, { outcome }: Verdict, position: Position | null): string {
  const feedback = describeFeedback(fit);
  if (outcome === "rejected") {
    return `${feedback} The Santa Fe book does not describe this market, so its map cannot say how near a crisis is.`;
  }
  if (!position) return `${feedback} This sample gives no distance to a crisis.`;
  const side = { stable: "on the stable side of", "near-crossover": "too near to tell from", unstable: "past" };
  const reached = `${percent(1 - position.margin.high, 2)} to ${percent(1 - position.margin.low, 2)}`;
  return `${feedback} The market is ${side[position.regime]} the crossover, with ${reached} of the feedback that makes a crisis as likely as not.`;
}

function notesOn({ betaSource }: SantaFeFit, { outcome }: Verdict, map: StabilityMap | undefined): Note[] {
  return notesAmong(
    outcome === "rejected" &&
      warning(
        "model-rejected",
        "The market has no position. The estimates and the test allow for bursts, and still say how cancellations follow trends. " +
          "The map and simulations of the model are of a book that this market does not resemble.",
        "risk-forecast",
      ),
    betaSource === "paper" &&
      warning(
        "beta-not-identified",
        "There is too little feedback to fit beta. It was held at half the rate of cancellation, as in the paper's " +
          "Fig. 7, and alphaK is the strength at that memory. The p-value covers every memory.",
      ),
    (betaSource === "fastest" || betaSource === "slowest") &&
      warning(
        "beta-at-edge",
        `beta is the ${betaSource} that was tried, and has no standard error. Give beta to measure another memory.`,
      ),
    map?.cells.every(({ probability }) => probability < 0.5) &&
      warning(
        "no-crossover",
        "The model's price moves too seldom within the horizon for any feedback to make a crisis likely.",
      ),
    betaSource === "given" && info("decay-given", "A decay that was given has no standard error."),
    !map &&
      warning(
        "no-map",
        "The map and its crossover are left out: they are past the work limit. Lower horizon or replicas.",
        "sweep",
      ),
  );
}

export function* calibrateSantaFe(sample: EventSample, options: SantaFeOptions, limits: { simulationWork: number }) {
  checkEvents(sample.events);
  const flow = flowOf(sample.events, options.timeOfDay);
  const fit = yield* fitSantaFe(flow, options.beta);
  const residuals = yield* heldOutResiduals(flow, options.beta);
  const tests = residuals.flatMap(heldOutTests);
  const verdict = verdictOf(tests, fit.converged, options.significance);

  const { alphaK, beta, nu0, mu, lambda } = fit.estimates;
  const model: SantaFeModel = {
    type: "santa-fe",
    ticks: options.ticks,
    lambda: lambda.estimate,
    nu0: nu0.estimate,
    mu: mu.estimate,
    alphaK: alphaK.estimate,
    beta: beta.estimate,
  };
  const horizon = options.horizon ?? PAPER_HORIZON / model.nu0;
  const map = yield* stabilityMap(model, { ...options, horizon }, limits.simulationWork);
  const position = verdict.outcome === "not-rejected" ? positionOf(alphaK, model.beta, map) : null;
  return {
    verdict,
    converged: fit.converged,
    summary: summaryOf(fit, verdict, position),
    estimates: fit.estimates,
    tests: { alphaK: fit.test },
    model,
    position,
    map: map?.cells ?? null,
    crossover: map?.crossover ?? null,
    residuals: residualTable(residuals.filter(({ count }) => count > 0)),
    sample: describeSample(sample),
    notes: [...sample.notes, ...notesOn(fit, verdict, map)],
    options: { ...options, horizon, replicas: map?.replicas ?? options.replicas },
  };
}
