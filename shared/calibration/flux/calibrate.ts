/** The protocol of section 2.3: fit Eq. 1 without its price terms, and see what the price explains of the rest. */
import { InputError } from "../../errors.ts";
import { Table } from "../../table/table.ts";
import type { EventSample, Events } from "../events/events.ts";
import { decaysOf, sampleOf } from "../hawkes/calibrate.ts";
import { type CheckOptions, checkHawkes } from "../hawkes/checks.ts";
import { fitHawkes, type HawkesOptions } from "../hawkes/fit.ts";
import { type FluxGrid, fluxGrid, forwardFlux, longestSession, priceAverages } from "./grid.ts";
import { reportFlux } from "./report.ts";
import { MOST_CELLS, type ScaleOptions, type Scales, scalesOf, stepOf } from "./scales.ts";
import { fluxSums } from "./sums.ts";

export type DayOptions = Pick<HawkesOptions, "decays" | "exponentials"> & CheckOptions;

/** The blocks that the errors come from, however many days there are. */
export const LEAST_BLOCKS = 20;
export const GRID_BYTES = 15 * 8 * MOST_CELLS;
const SERIES_ROWS = 500;

export function fluxOfDay(events: Events, scales: Scales, blockCount: number, options: DayOptions, work: number) {
  if (events.moves === 0) {
    throw new InputError(
      "The mid-price never changes, so there is no trend to regress on. A table of events needs type and midChange.",
    );
  }
  const fit = fitHawkes(events, { decays: options.decays, exponentials: options.exponentials, price: false }, work);
  const grid = fluxGrid(events, fit, stepOf(scales, events.duration));
  return { fit, grid, sums: fluxSums(events, grid, scales, blockCount), checks: checkHawkes(events, fit, options) };
}

function seriesTable(events: Events, grid: FluxGrid, beta: number, betaPrime: number): Table {
  const cells = grid.times.length;
  const stride = Math.ceil(cells / SERIES_ROWS);
  const thinned = (values: Float64Array): Float64Array =>
    Float64Array.from({ length: Math.ceil(cells / stride) }, (_, k) => values[k * stride]);
  const [scratch, trend, volatility] = [0, 1, 2].map(() => new Float64Array(cells));
  const forward = (flux: Float64Array): Float64Array => thinned(forwardFlux(grid, flux, betaPrime, scratch));
  priceAverages(events, grid, beta, trend, volatility);
  return Table.of({
    time: thinned(grid.times),
    direction: thinned(trend),
    volatility: thinned(volatility),
    total: forward(grid.total),
    totalHawkes: forward(grid.totalHawkes),
    signed: forward(grid.signed),
    signedHawkes: forward(grid.signedHawkes),
  });
}

export function calibrateFlux(sample: EventSample, options: DayOptions & ScaleOptions, work: number) {
  const { events } = sample;
  const { duration } = events;
  const scales = scalesOf(options, {
    total: duration,
    session: longestSession(events),
    gridded: duration,
    rows: events.times.length,
  });
  const { fit, grid, sums, checks } = fluxOfDay(events, scales, LEAST_BLOCKS, options, work);
  const { verdict, converged, negativeShares, notes, ...tables } = checks;
  const report = reportFlux(sums, scales, options.seed);
  return {
    verdict,
    converged,
    ...report,
    fluxes: seriesTable(events, grid, report.beta, report.betaPrime),
    decays: decaysOf(fit),
    ...tables,
    sample: sampleOf(sample),
    notes: [...report.notes, ...notes],
    options: { ...options, exponentials: fit.layout.decays, beta: scales.betas, betaPrime: scales.betaPrimes },
  };
}
