/** Order statistics in linear time. */

/** Hoare's selection: reorders `values` so that the k-th smallest, from 0, is at index k with none larger before it. */
export function select(values: Float64Array, k: number): number {
  let [low, high] = [0, values.length - 1];
  for (let round = 0; low < high; round++) {
    // An order that keeps defeating the pivot would take quadratic time.
    if (round === 100) return values.subarray(low, high + 1).sort()[k - low];
    const pivot = values[k];
    let i = low;
    let j = high;
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i > j) break;
      const swapped = values[i];
      values[i++] = values[j];
      values[j--] = swapped;
    }
    if (j < k) low = i;
    if (k < i) high = j;
  }
  return values[k];
}

/** The values that a sample places near the middle, and how many lie below them. The loop has no branch to mispredict. */
function middleOf(values: Float64Array): { middle: Float64Array; below: number } {
  const sample = spacedSample(values, 1000);
  const [low, high] = [select(sample, 445), select(sample, 555)];
  const middle = new Float64Array(values.length >> 2);
  let [count, below] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    if (count === middle.length) return { middle: values, below: 0 };
    middle[count] = values[i];
    count += Number(values[i] >= low) & Number(values[i] <= high);
    below += Number(values[i] < low);
  }
  const holdsMedian = 2 * below + 1 < values.length && values.length + 1 < 2 * (below + count);
  return holdsMedian ? { middle: middle.subarray(0, count), below } : { middle: values, below: 0 };
}

/** May reorder `values`. */
export function median(values: Float64Array): number {
  const { middle, below } = values.length > 4000 ? middleOf(values) : { middle: values, below: 0 };
  const k = (values.length >> 1) - below;
  const upper = select(middle, k);
  return values.length % 2 === 1 ? upper : (upper + extent(middle.subarray(0, k))[1]) / 2;
}

/** Linear between order statistics, as R and NumPy have it by default. */
export function sampleQuantile(sorted: Float64Array, quantile: number): number {
  const place = quantile * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (place - Math.floor(place)) * (above - below);
}

/** The least and the greatest. */
export function extent(values: Float64Array): [number, number] {
  let [least, greatest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < least) least = values[i];
    if (values[i] > greatest) greatest = values[i];
  }
  return [least, greatest];
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The fraction of the golden ratio's k-th multiple. These fall evenly on (0, 1) along any arithmetic run of k. */
export const evenShare = (k: number): number => k * GOLDEN - Math.floor(k * GOLDEN);

/** A copy of up to `size` values spread over the whole, for a rough quantile. */
export function spacedSample(values: Float64Array, size = 2048): Float64Array {
  if (values.length <= size) return values.slice();
  const sample = new Float64Array(size);
  for (let i = 0; i < size; i++) sample[i] = values[Math.floor(evenShare(i) * values.length)];
  return sample;
}

/** In order, one row from each of `size` equal stretches, at a place that follows no period of the data. */
export const spacedRows = (rowCount: number, size: number): Int32Array =>
  Int32Array.from({ length: size }, (_, i) => Math.floor((i + ((i * Math.SQRT2) % 1)) * (rowCount / size)));

/** How many of the sorted values are below `value`, or with `orEqual` at most it. */
export function countBelow(sorted: ArrayLike<number>, value: number, orEqual = false): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}
