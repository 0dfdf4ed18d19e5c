/**
 * The orders at the best quotes, on the market's own clock. A busy hour speeds up everything, the fading of the trend
 * included, so the time of day is a change of clock. It is read from limit and market orders, which have no feedback.
 */
import { DailyShape, DayTally } from "../daily-shape.ts";
import { type Events, LIMIT, MARKET, RESUMED } from "../events/events.ts";
import { type Queues, queuesOf } from "./queues.ts";

/** Row r tells of the time since row r − 1, and of the events that end it. */
export interface Flow extends Queues {
  readonly events: Events;
  /** On the market's clock, which keeps pace with real seconds over the whole sample. */
  readonly elapsed: Float32Array;
  /** Each step of the daily shape is cut into `blocksInStep` blocks, whose scatter gives the errors. */
  readonly blocks: Uint16Array;
  readonly blocksInStep: number;
  readonly steps: number;
}

export const FLOW_ROW_BYTES = 14;
const [LEAST_BLOCKS, LEAST_BLOCKS_IN_STEP] = [48, 4];

/** How many of the two sides had an event of this kind. */
export const sidesWith = (kind: number, fired: number): number =>
  fired & RESUMED ? 0 : ((fired >> kind) & 1) + ((fired >> (5 - kind)) & 1);

/** The prices at which the flow counts limit or market orders. Limit orders also land one tick inside an open spread. */
export function pricesOpenTo(kind: number, { fired, spreads }: Events, row: number): number {
  if (fired[row] & RESUMED) return 0;
  return kind === LIMIT && spreads[row - 1] > 1 ? 4 : 2;
}

function shapeOf(events: Events): DailyShape {
  const { times, fired } = events;
  const tally = new DayTally(times[times.length - 1] - times[0]);
  const [lambda, mu] = [LIMIT, MARKET].map((kind) => {
    let [orders, exposure] = [0, 0];
    for (let row = 1; row < times.length; row++) {
      orders += sidesWith(kind, fired[row]);
      exposure += pricesOpenTo(kind, events, row) * (times[row] - times[row - 1]);
    }
    return orders / exposure;
  });
  for (let row = 1; row < times.length; row++) {
    const rate = lambda * pricesOpenTo(LIMIT, events, row) + mu * pricesOpenTo(MARKET, events, row);
    tally.expose(times[row - 1] - times[0], times[row] - times[0], rate);
    const orders = sidesWith(LIMIT, fired[row]) + sidesWith(MARKET, fired[row]);
    for (let order = 0; order < orders; order++) tally.count(times[row] - times[0]);
  }
  return tally.shape();
}

export function flowOf(events: Events, timeOfDay: boolean): Flow {
  const { times } = events;
  const shape = timeOfDay ? shapeOf(events) : new DailyShape();
  const edges = [...shape.starts, times[times.length - 1] - times[0]];
  const steps = shape.starts.length;
  const blocksInStep = Math.max(LEAST_BLOCKS_IN_STEP, Math.ceil(LEAST_BLOCKS / steps));
  const elapsed = new Float32Array(times.length);
  const blocks = new Uint16Array(times.length);
  for (let row = 1, step = 0; row < times.length; row++) {
    const from = times[row - 1] - times[0];
    while (step + 1 < steps && from >= edges[step + 1]) step++;
    const within = (from - edges[step]) / (edges[step + 1] - edges[step]);
    blocks[row] = step * blocksInStep + Math.min(Math.floor(within * blocksInStep), blocksInStep - 1);
    elapsed[row] = shape.integral(from, times[row] - times[0]);
  }
  return { events, elapsed, ...queuesOf(events), blocks, blocksInStep, steps };
}

/** The sums over each step of values for each block. */
export function byStep({ steps, blocksInStep }: Flow, values: Float64Array): Float64Array {
  const sums = new Float64Array(steps);
  for (let block = 0; block < values.length; block++) sums[Math.floor(block / blocksInStep)] += values[block];
  return sums;
}

/** The variance of a sum, from its terms in each block, which are centred within each step. */
export function blockVariance(flow: Flow, terms: Float64Array): number {
  const filled = byStep(
    flow,
    terms.map((term) => Number(term !== 0)),
  );
  return terms.reduce((sum, term, block) => {
    const count = filled[Math.floor(block / flow.blocksInStep)];
    return count > 1 ? sum + (term * term * count) / (count - 1) : sum;
  }, 0);
}

/** The variance of a total count, from how its blocks scatter about the rate of their step. */
export function countVariance(flow: Flow, counts: Float64Array, exposures: Float64Array): number {
  const [stepCounts, stepExposures] = [byStep(flow, counts), byStep(flow, exposures)];
  const residuals = counts.map((count, block) => {
    const step = Math.floor(block / flow.blocksInStep);
    return count - (exposures[block] * stepCounts[step]) / stepExposures[step] || 0;
  });
  return blockVariance(flow, residuals);
}
