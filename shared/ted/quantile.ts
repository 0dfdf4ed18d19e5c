/**
 * The time-weighted quantile of a step function, exact and in bounded memory. A spread takes few values, and one pass
 * counts them all. A continuous measure may take millions: then a pass only finds the narrow band that holds the
 * quantile, and the next counts inside that band.
 */

const MOST_BANDS = 16_384;
const bits = new DataView(new ArrayBuffer(8));

type Held = Map<number, { nanos: number }>;

export interface QuantileSearch {
  readonly quantile: number;
  /** Nanoseconds spent in each band during this pass. */
  held: Held;
  /** The low bits of a double that this pass's bands ignore. */
  blur: number;
  /** The band that the last pass found, and the nanoseconds spent below it and in all. */
  within?: { readonly band: number; readonly blur: number; readonly below: number; readonly total: number };
  /** NaN if nothing was observed. */
  found?: number;
}

export const startSearch = (quantile: number): QuantileSearch => ({ quantile, held: new Map(), blur: 0 });

function bandOf(value: number, blur: number): number {
  if (blur === 0) return value;
  bits.setFloat64(0, value);
  if (blur > 32) bits.setUint32(0, bits.getUint32(0) & (-1 << (blur - 32)));
  bits.setUint32(4, blur >= 32 ? 0 : bits.getUint32(4) & (-1 << blur));
  return bits.getFloat64(0);
}

function add(held: Held, band: number, nanos: number): void {
  const known = held.get(band);
  if (known) known.nanos += nanos;
  else held.set(band, { nanos });
}

export function hold(search: QuantileSearch, value: number, nanos: number): void {
  const { within } = search;
  if (search.found !== undefined || (within && bandOf(value, within.blur) !== within.band)) return;
  add(search.held, bandOf(value, search.blur), nanos);
  while (search.held.size > MOST_BANDS) {
    const finer = search.held;
    search.held = new Map();
    search.blur += 4;
    for (const [band, time] of finer) add(search.held, bandOf(band, search.blur), time.nanos);
  }
}

/** Time at each small whole value, such as a spread, is summed here before it goes into a search's map. */
const SMALL = 256;
/** Even and odd steps have a sum each, so that one addition need not wait for the last. */
const tally = new Float64Array(2 * SMALL);

/** Gives the first step that is not at a small whole value. */
function tallySmall(times: Float64Array, values: Float64Array, from: number, end: number): number {
  const sums = tally;
  for (let k = from; k < end; k++) {
    const small = values[k] & (SMALL - 1);
    if (small !== values[k]) return k;
    sums[2 * small + (k & 1)] += times[k + 1] - times[k];
  }
  return end;
}

/** Each value but the last holds until the next time. Gives the time from `start` on at values that are not NaN. */
export function holdSteps(
  searches: readonly QuantileSearch[],
  times: Float64Array,
  values: Float64Array,
  count: number,
  start: number,
): number {
  let total = 0;
  const holdInAll = (value: number, nanos: number): void => {
    if (!(nanos > 0) || Number.isNaN(value)) return;
    for (const search of searches) hold(search, value, nanos);
    total += nanos;
  };
  for (let k = 0; k < count - 1; k++) {
    if (times[k] >= start) k = tallySmall(times, values, k, count - 1);
    if (k < count - 1) holdInAll(values[k], times[k + 1] - Math.max(times[k], start));
  }
  for (let value = 0; value < SMALL; value++) {
    const nanos = tally[2 * value] + tally[2 * value + 1];
    if (nanos > 0) holdInAll(value, nanos);
  }
  tally.fill(0);
  return total;
}

/** Sets `found` to the smallest value at or below which the share `quantile` of the time is spent, or narrows to it. */
export function endSearchPass(search: QuantileSearch): void {
  if (search.found !== undefined) return;
  const { held, blur, within } = search;
  const total = within?.total ?? [...held.values()].reduce((sum, { nanos }) => sum + nanos, 0);
  // In whole numbers, so that a share of exactly 0.95 counts as reaching 0.95.
  const needed = BigInt(Math.round(search.quantile * 1e12)) * BigInt(total);
  search.held = new Map();
  search.blur = 0;
  let below = within?.below ?? 0;
  for (const band of Float64Array.from(held.keys()).sort()) {
    const through = below + (held.get(band)?.nanos ?? 0);
    if (BigInt(through) * 10n ** 12n >= needed) {
      if (blur === 0) search.found = band;
      else search.within = { band, blur, below, total };
      return;
    }
    below = through;
  }
  search.found = Number.NaN;
}
