/**
 * The order flow of section 2.3 on a regular clock, which stands still while the book is unobserved. Sampling by the
 * clock is what weights each state by the time spent in it.
 */
import { decay } from "../../numerics/decay.ts";
import { type Events, LIMIT, RESUMED } from "../events/events.ts";
import { type HawkesModel, HawkesProcess } from "../hawkes/process.ts";

/** A longer pause, such as a night, starts a new session, which no average reaches across. */
const PAUSE_SECONDS = 60;

export interface FluxGrid {
  readonly step: number;
  /** Where each cell starts, on the events' own clock. */
  readonly times: Float64Array;
  /** The first cell of each session, then the number of cells. */
  readonly sessions: readonly number[];
  /** In each cell: the realized flux dI and the Hawkes flux λᴴdt, total (b+a) and signed (b−a). */
  readonly total: Float64Array;
  readonly totalHawkes: Float64Array;
  readonly signed: Float64Array;
  readonly signedHawkes: Float64Array;
}

const endsSession = ({ times, fired }: Events, row: number): boolean =>
  (fired[row] & RESUMED) !== 0 && times[row] - times[row - 1] > PAUSE_SECONDS;

export function longestSession(events: Events): number {
  let [longest, seconds] = [0, 0];
  for (let row = 1; row < events.times.length; row++) {
    if (endsSession(events, row)) seconds = 0;
    if ((events.fired[row] & RESUMED) === 0) seconds += events.times[row] - events.times[row - 1];
    longest = Math.max(longest, seconds);
  }
  return longest;
}

/** dJ = dN^LO − dN^MO − dN^C on each side. */
function addFlux(total: Float64Array, signed: Float64Array, cell: number, type: number, amount: number): void {
  const net = type === LIMIT || type === 5 - LIMIT ? amount : -amount;
  total[cell] += net;
  signed[cell] += type < 3 ? net : -net;
}

export function fluxGrid(events: Events, model: HawkesModel, step: number): FluxGrid {
  const [{ fired }, { layout }] = [events, model];
  const length = Math.floor(events.duration / step) + 2;
  const [times, total, totalHawkes, signed, signedHawkes] = [0, 1, 2, 3, 4].map(() => new Float64Array(length));
  const process = new HawkesProcess(model);
  const sessions = [0];
  let [cell, room] = [-1, 0];
  const expect = (seconds: number): void => {
    process.lookAhead(seconds);
    process.integrate();
    for (let type = 0; type < layout.types; type++)
      addFlux(totalHawkes, signedHawkes, cell, type, process.integralOf(type));
  };
  for (let row = 0; row < fired.length; row++) {
    let left = row > 0 ? events.times[row] - events.times[row - 1] : 0;
    process.setClock(events.times[row] - left, events.times[row]);
    if (fired[row] & RESUMED) {
      if (endsSession(events, row)) sessions.push(cell + 1);
      process.lookAhead(left);
    } else {
      for (; left > room; room = step) {
        if (room > 0) expect(room);
        if (room > 0) process.advance(0, 0);
        left -= room;
        times[++cell] = events.times[row] - left;
      }
      expect(left);
      room -= left;
      for (let type = 0; type < layout.types; type++)
        if ((fired[row] >> type) & 1) addFlux(total, signed, cell, type, 1);
    }
    process.pass(events, row);
  }
  sessions.push(cell + 1);
  return { step, times: times.subarray(0, cell + 1), sessions, total, totalHawkes, signed, signedHawkes };
}

/** Writes √β·R_β and 2β·Σ²_β at the start of each cell. */
export function priceAverages(
  { times, midChanges }: Events,
  grid: FluxGrid,
  beta: number,
  trend: Float64Array,
  volatility: Float64Array,
): void {
  for (let cell = 0, row = 0, r = 0, sigma2 = 0; cell < trend.length; cell++) {
    const now = grid.times[cell];
    const factor = cell > 0 && sigma2 > 1e-100 ? decay(beta * (now - grid.times[cell - 1])) : 0;
    r *= factor;
    sigma2 *= factor * factor;
    for (; times[row] <= now; row++) {
      if (midChanges[row] === 0) continue;
      const move = midChanges[row] * decay(beta * (now - times[row]));
      r += move;
      sigma2 += move * move;
    }
    trend[cell] = Math.sqrt(beta) * r;
    volatility[cell] = 2 * beta * sigma2;
  }
}

/** β′∫ e^(−β′(s − t)) dI_s from the start t of each cell, with the weight averaged over each later cell. */
export function forwardFlux(
  { step, sessions }: FluxGrid,
  flux: Float64Array,
  betaPrime: number,
  into: Float64Array,
): Float64Array {
  const factor = Math.exp(-betaPrime * step);
  const weight = (1 - factor) / step;
  for (let session = 1; session < sessions.length; session++) {
    const first = sessions[session - 1];
    // Two cells at a time, as each step must wait for the last. 1e-200 keeps a long silence clear of the slow subnormals.
    for (let cell = sessions[session] - 1, sum = 0; cell >= first; cell -= 2) {
      const inflow = weight * flux[cell] + 1e-200;
      into[cell] = factor * sum + inflow;
      if (cell === first) break;
      sum = factor * factor * sum + (factor * inflow + weight * flux[cell - 1]);
      into[cell - 1] = sum;
    }
  }
  return into;
}
