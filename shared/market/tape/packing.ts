/**
 * Lossless packing of number columns. Market data are short decimals in a narrow range, so a column is stored as whole
 * steps of 10^-d above its minimum, in as few bytes as hold them, and as doubles only when that would lose something.
 */

/** Ahead of each column, as doubles: its length, bytes a value, 10^d, and the minimum in steps. */
const HEAD_BYTES = 32;
const FINEST_SCALE = 1e9;
const arrayOfWidth = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array, 8: Float64Array };
type Width = keyof typeof arrayOfWidth;

interface Packing {
  readonly width: Width | 0;
  readonly scale: number;
  readonly base: number;
}

const asDoubles: Packing = { width: 8, scale: 1, base: 0 };

const stepsIn = (value: number, scale: number): number => (scale === 1 ? value : Math.floor(value * scale + 0.5));

function isOnGrid(values: Float64Array, scale: number): boolean {
  for (let i = 0; i < values.length; i++) {
    if ((scale === 1 ? Math.floor(values[i]) : stepsIn(values[i], scale) / scale) !== values[i]) return false;
  }
  return true;
}

function packingOf(values: Float64Array): Packing {
  // Times are the usual case: in order, and too far apart.
  if (!(values[values.length - 1] - values[0] < 2 ** 32)) return asDoubles;
  let scale = 1;
  for (; !isOnGrid(values, scale); scale *= 10) if (scale === FINEST_SCALE) return asDoubles;
  let low = values[0];
  let high = values[0];
  for (let i = 1; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  const base = stepsIn(low, scale);
  const range = stepsIn(high, scale) - base;
  if (!(range < 2 ** 32 && Math.abs(base) + range <= Number.MAX_SAFE_INTEGER)) return asDoubles;
  return { width: range === 0 ? 0 : range < 2 ** 8 ? 1 : range < 2 ** 16 ? 2 : 4, scale, base };
}

const packedBytes = (length: number, width: number): number => HEAD_BYTES + 8 * Math.ceil((length * width) / 8);

function toSteps(values: Float64Array, { scale, base }: Packing, steps: Uint32Array): void {
  for (let i = 0; i < values.length; i++) steps[i] = stepsIn(values[i], scale) - base;
}

export function packColumns(columns: readonly Float64Array[]): Uint8Array {
  const packings = columns.map(packingOf);
  const buffer = new ArrayBuffer(
    columns.reduce((sum, { length }, j) => sum + packedBytes(length, packings[j].width), 0),
  );
  const steps = new Uint32Array(Math.max(...columns.map(({ length }) => length)));
  let offset = 0;
  columns.forEach((values, j) => {
    const { width, scale, base } = packings[j];
    new Float64Array(buffer, offset).set([values.length, width, scale, base]);
    if (width > 0 && width < 8) toSteps(values, packings[j], steps);
    const stored = width === 8 ? values : steps.subarray(0, values.length);
    if (width !== 0) new arrayOfWidth[width](buffer, offset + HEAD_BYTES).set(stored);
    offset += packedBytes(values.length, width);
  });
  return new Uint8Array(buffer);
}

function fromSteps(values: Float64Array, scale: number, base: number): void {
  if (scale !== 1) for (let i = 0; i < values.length; i++) values[i] = (values[i] + base) / scale;
  else if (base !== 0) for (let i = 0; i < values.length; i++) values[i] += base;
}

/** Unpacks one run of columns after another into the same arrays, so each result lasts until the next call. */
export class ColumnUnpacker {
  readonly #space: Float64Array[] = [];

  /** The columns at the places in `skipped` come back with no meaning. */
  unpack(packed: Uint8Array, skipped: readonly number[] = []): Float64Array[] {
    const { buffer, byteOffset, length: bytes } = packed.byteOffset % 8 === 0 ? packed : new Uint8Array(packed);
    const columns: Float64Array[] = [];
    for (let offset = byteOffset; offset < byteOffset + bytes; ) {
      const [length, width, scale, base] = new Float64Array(buffer, offset, 4);
      const j = columns.length;
      if (!(this.#space[j]?.length >= length)) this.#space[j] = new Float64Array(Math.ceil(1.25 * length));
      const values = this.#space[j].subarray(0, length);
      if (width === 0) values.fill(base / scale);
      else if (!skipped.includes(j)) {
        values.set(new arrayOfWidth[width as Width](buffer as ArrayBuffer, offset + HEAD_BYTES, length));
        fromSteps(values, scale, base);
      }
      columns.push(values);
      offset += packedBytes(length, width);
    }
    return columns;
  }
}
