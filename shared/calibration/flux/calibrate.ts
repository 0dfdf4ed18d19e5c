/** The protocol of section 2.3: fit Eq. 1 without its price terms, and see what the price explains of the rest. */

import { InputError } from "../../errors.ts";
import type { Steps } from "../../memory.ts";
import { Table } from "../../table/table.ts";
import type { EventSample, Events } from "../events/events.ts";
import { describeSample, type HawkesLimits, hawkesBytes, kernelShapeOf } from "../hawkes/calibrate.ts";
import { checkHawkes } from "../hawkes/checks.ts";
import { fitHawkes, type HawkesFit, type HawkesOptions } from "../hawkes/fit.ts";
import type { CheckOptions } from "../spread-profile.ts";
import { type FluxGrid, fluxGrid, forwardFlux, longestSession, priceAverages } from "./grid.ts";
import { reportFlux } from "./report.ts";
import { MOST_CELLS, type ScaleOptions, scalesOf, stepOf } from "./scales.ts";
import { fluxSums } from "./sums.ts";

export type DayOptions = Omit<HawkesOptions, "price" | "beta"> & CheckOptions;

const GRID_BYTES = 16 * 8 * MOST_CELLS;
const SERIES_ROWS = 500;

/** Beside the events. */
export const fluxBytes = (events: Events): number => GRID_BYTES + hawkesBytes(events);

/** The Hawkes fit behind H. */
export function fitWithoutPrice(events: Events, options: DayOptions, work: number): Steps<HawkesFit> {
  if (events.moves === 0) {
    throw new InputError(
      "The mid-price never changes, so there is no trend to regress on. A table of events needs type and midChange.",
    );
  }
  return fitHawkes(events, { ...options, beta: undefined, price: false }, work);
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

export function* calibrateFlux(sample: EventSample, options: DayOptions & ScaleOptions, limits: HawkesLimits) {
  const { events } = sample;
  const extent = { total: events.duration, session: longestSession(events), gridded: events.duration };
  const scales = scalesOf(options, { ...extent, rows: events.times.length });
  const fit = yield* fitWithoutPrice(events, options, limits.fitWork);
  const grid = fluxGrid(events, fit, stepOf(scales, events.duration));
  const { verdict, converged, negativeShares, notes, ...tables } = yield* checkHawkes(events, fit, options, limits);
  const report = reportFlux(yield* fluxSums(events, grid, scales), scales, options.seed);
  return {
    verdict,
    converged,
    ...report,
    fluxes: seriesTable(events, grid, report.beta, report.betaPrime),
    ...kernelShapeOf(fit),
    ...tables,
    sample: describeSample(sample),
    notes: [...sample.notes, ...report.notes, ...notes],
    options: {
      ...options,
      exponentials: fit.powerLaw ? undefined : fit.layout.decays,
      beta: scales.betas,
      betaPrime: scales.betaPrimes,
    },
  };
}
