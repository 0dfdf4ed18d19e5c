/** All that the regressions of Eqs. 2 and 3 need from a day, at every (β, β′). The sums of several days add up. */
import type { Steps } from "../../memory.ts";
import { addScaled, rowOf } from "../../numerics/dense.ts";
import { NANOSECOND } from "../../work.ts";
import type { Events } from "../events/events.ts";
import { type FluxGrid, forwardFlux, priceAverages } from "./grid.ts";
import { LEAD_IN, LEAD_OUT, type Scales } from "./scales.ts";

/** A sample's variables: 1, 2βR², 2βΣ², √β·R, β′(F − H) of b+a and of b−a, and β′F of b+a. */
export const [ONE, TREND, VOLATILITY, DIRECTION, TOTAL, SIGNED, REALIZED] = [0, 1, 2, 3, 4, 5, 6];
export const VARIABLES = 7;

/** Fig. 4 bins the samples by the rank within their day of each of these, finely in the tails. */
export const curves = [TREND, VOLATILITY, DIRECTION];
const RANKS = [0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 0.99];
const CURVE_BINS = RANKS.length + 1;
/** The blocks that the errors come from, however many days there are. */
const LEAST_BLOCKS = 20;

/** At one (β, β′). */
const CELL_WORK = 15 * NANOSECOND;

export interface FluxSums {
  /** For each block of time and each (β, β′), the upper triangle of Σ vvᵀ as far as it is needed, each sample weighted by its seconds. */
  readonly blocks: Float64Array[];
  /** For each (β, β′), curve and bin, Σ v in the variables of the curve's equation. */
  readonly bins: Float64Array;
  /** The time that the Hawkes model was fitted to. */
  readonly seconds: number;
}

const firstBin = (pair: number, curve: number): number => (pair * curves.length + curve) * CURVE_BINS;

export const binsOf = (bins: Float64Array, pair: number, curve: number): Float64Array[] =>
  Array.from({ length: CURVE_BINS }, (_, bin) => rowOf(bins, VARIABLES, firstBin(pair, curve) + bin));

function rankBins(values: Float64Array, bins: Uint8Array): void {
  const stride = Math.ceil(values.length / 2000);
  const length = Math.floor(values.length / stride);
  const sample = Float64Array.from({ length }, (_, k) => values[k * stride]).sort();
  const edges = Float64Array.of(-Infinity, ...RANKS.map((rank) => sample[Math.floor(rank * length)]), Infinity);
  // A cell's bin is seldom far from that of the one before.
  for (let cell = 0, bin = 0; cell < values.length; cell++) {
    while (values[cell] > edges[bin + 1]) bin++;
    while (values[cell] <= edges[bin]) bin--;
    bins[cell] = bin;
  }
}

/** Every `stride`-th cell from `first` to before `end`, each of which stands for so many `seconds`. */
type Samples = Record<"first" | "end" | "stride" | "seconds", number>;

/** Σx, Σx², Σy, Σy² and Σxy over the samples. */
function momentsOf(xs: Float64Array, ys: Float64Array, { first, end, stride }: Samples): number[] {
  // biome-ignore format: one sum each
  let x = 0, xx = 0, y = 0, yy = 0, xy = 0;
  for (let cell = first; cell < end; cell += stride) {
    x += xs[cell];
    xx += xs[cell] * xs[cell];
    y += ys[cell];
    yy += ys[cell] * ys[cell];
    xy += xs[cell] * ys[cell];
  }
  return [x, xx, y, yy, xy];
}

/** The pairs of variables that meet in Eq. 2, Eq. 3 or a correlation. */
const PAIRS = [
  [TREND, VOLATILITY],
  [TREND, TOTAL],
  [VOLATILITY, TOTAL],
  [DIRECTION, SIGNED],
  [TREND, REALIZED],
];

function productsOf(columns: readonly Float64Array[], samples: Samples): Float64Array {
  const products = new Float64Array(VARIABLES ** 2);
  products[ONE] = Math.ceil((samples.end - samples.first) / samples.stride);
  for (const [k, l] of PAIRS) {
    const entries = [k, k * VARIABLES + k, l, l * VARIABLES + l, k * VARIABLES + l];
    momentsOf(columns[k], columns[l], samples).forEach((sum, at) => {
      products[entries[at]] = sum;
    });
  }
  return products;
}

/** Adds to each curve's bins the variables of its equation. */
function addToBins(
  columns: readonly Float64Array[],
  ranks: readonly Uint8Array[],
  samples: Samples,
  bins: Float64Array,
) {
  const { first, end, stride, seconds } = samples;
  const [, trend, volatility, direction, total, signed] = columns;
  const [byTrend, byVolatility, byDirection] = ranks;
  const addEquation2 = (at: number, cell: number): void => {
    bins[at + ONE] += seconds;
    bins[at + TREND] += seconds * trend[cell];
    bins[at + VOLATILITY] += seconds * volatility[cell];
    bins[at + TOTAL] += seconds * total[cell];
  };
  for (let cell = first; cell < end; cell += stride) {
    addEquation2(byTrend[cell] * VARIABLES, cell);
    addEquation2((CURVE_BINS + byVolatility[cell]) * VARIABLES, cell);
    const at = (2 * CURVE_BINS + byDirection[cell]) * VARIABLES;
    bins[at + ONE] += seconds;
    bins[at + DIRECTION] += seconds * direction[cell];
    bins[at + SIGNED] += seconds * signed[cell];
  }
}

/** For one of so many `days`. */
export function* fluxSums(events: Events, grid: FluxGrid, { betas, betaPrimes }: Scales, days = 1): Steps<FluxSums> {
  const blockCount = Math.ceil(LEAST_BLOCKS / days);
  const { step, sessions } = grid;
  const [cells, pairs] = [grid.times.length, betas.length * betaPrimes.length];
  const blocks = Array.from({ length: blockCount }, () => new Float64Array(pairs * VARIABLES ** 2));
  const bins = new Float64Array(pairs * curves.length * CURVE_BINS * VARIABLES);
  const excess = addScaled(grid.total.slice(), -1, grid.totalHawkes);
  const signedExcess = addScaled(grid.signed.slice(), -1, grid.signedHawkes);
  const columns = Array.from({ length: VARIABLES }, (_, k) => new Float64Array(k === ONE ? 0 : cells));
  const [, trend, volatility, direction] = columns;
  const ranks = curves.map(() => new Uint8Array(cells));

  for (const [i, beta] of betas.entries()) {
    yield CELL_WORK * cells * betaPrimes.length;
    priceAverages(events, grid, beta, direction, volatility);
    for (let cell = 0; cell < cells; cell++) trend[cell] = 2 * direction[cell] * direction[cell];
    for (const [curve, variable] of curves.entries()) rankBins(columns[variable], ranks[curve]);
    betaPrimes.forEach((betaPrime, j) => {
      const pair = i * betaPrimes.length + j;
      forwardFlux(grid, excess, betaPrime, columns[TOTAL]);
      forwardFlux(grid, signedExcess, betaPrime, columns[SIGNED]);
      forwardFlux(grid, grid.total, betaPrime, columns[REALIZED]);
      // Samples much closer than both time scales would only repeat each other.
      const stride = Math.max(1, Math.floor(0.25 / (Math.max(beta, betaPrime) * step)));
      for (let session = 1; session < sessions.length; session++) {
        const last = Math.ceil(sessions[session] - LEAD_OUT / (betaPrime * step));
        for (let first = sessions[session - 1] + Math.ceil(LEAD_IN / (beta * step)); first < last; ) {
          const block = Math.floor((first * blockCount) / cells);
          const end = Math.min(Math.ceil(((block + 1) * cells) / blockCount), last);
          const samples = { first, end, stride, seconds: stride * step };
          addScaled(rowOf(blocks[block], VARIABLES ** 2, pair), samples.seconds, productsOf(columns, samples));
          addToBins(columns, ranks, samples, bins.subarray(firstBin(pair, 0) * VARIABLES));
          first += stride * Math.ceil((end - first) / stride);
        }
      }
    });
  }
  return { blocks, bins, seconds: events.duration };
}
