/**
 * Lossless packing of number columns. Market data are short decimals in a narrow range, so a column is stored as whole
 * steps of 10^-d from a base, in as few bytes as hold them, and as doubles only when that would lose something.
 */
import { load, paddedBytes, RESULTS, RUN, runWorkspace } from "../../numerics/simd/columns.ts";
import { inTicks } from "./tick.ts";

/** Ahead of each column, as doubles: its length, bytes a value, 10^d, and the base in steps. */
const HEAD_BYTES = 32;
const FINEST_SCALE = 1e9;
/** In place of a scale: each value is the one before, or at first the base, plus a gap of four bytes. */
const GAPS = 0;

/** A column's values, or how many zeros it has. */
export type Packable = Float64Array | number;

interface Packing {
  readonly length: number;
  /** 0 for a constant, and 8 for doubles. */
  readonly width: number;
  readonly scale: number;
  readonly base: number;
}

function risesByGaps(values: Float64Array, gaps?: Uint32Array): boolean {
  const { kernels, heap } = runWorkspace();
  for (let from = 0; from + 1 < values.length; from += RUN - 1) {
    const length = load(values, from);
    if (!kernels.toGaps(0, paddedBytes(length), 8 * RESULTS)) return false;
    gaps?.set(new Uint32Array(heap.buffer, 8 * RESULTS, length - 1), from + 1);
  }
  return true;
}

function packingOf(values: Packable): Packing {
  if (typeof values === "number") return { length: values, width: 0, scale: 1, base: 0 };
  const { length } = values;
  const asDoubles: Packing = { length, width: 8, scale: 1, base: 0 };
  // Times are the usual case: in order, and too far apart.
  if (!(values[length - 1] - values[0] < 2 ** 32))
    return risesByGaps(values) ? { length, width: 4, scale: GAPS, base: values[0] } : asDoubles;
  const { kernels, heap } = runWorkspace();
  let [scale, base, top] = [1, Infinity, -Infinity];
  for (let from = 0; from < length; from += RUN) {
    const [bytes, scaleBefore] = [paddedBytes(load(values, from)), scale];
    for (; !kernels.boundSteps(0, bytes, scale, 8 * RESULTS); scale *= 10) if (scale === FINEST_SCALE) return asDoubles;
    if (from > 0 && scale > scaleBefore) [from, base, top] = [-RUN, Infinity, -Infinity];
    else [base, top] = [Math.min(base, heap[RESULTS]), Math.max(top, heap[RESULTS + 1])];
  }
  const range = top - base;
  if (!(range < 2 ** 32 && Math.abs(base) + range <= Number.MAX_SAFE_INTEGER)) return asDoubles;
  return { length, width: range === 0 ? 0 : range < 2 ** 8 ? 1 : range < 2 ** 16 ? 2 : 4, scale, base };
}

const packedBytes = (length: number, width: number): number => HEAD_BYTES + 8 * Math.ceil((length * width) / 8);

function toSteps(values: Float64Array, { width, scale, base }: Packing, steps: Uint8Array): void {
  const { kernels, bytes } = runWorkspace();
  for (let from = 0; from < values.length; from += RUN) {
    const length = load(values, from);
    kernels.toSteps(0, paddedBytes(length), scale, base, width);
    steps.set(bytes.subarray(0, length * width), from * width);
  }
}

export function packColumns(columns: readonly Packable[]): Uint8Array {
  const packings = columns.map(packingOf);
  const buffer = new ArrayBuffer(packings.reduce((sum, { length, width }) => sum + packedBytes(length, width), 0));
  let offset = 0;
  for (const [j, packing] of packings.entries()) {
    const { length, width, scale, base } = packing;
    const values = columns[j] as Float64Array;
    new Float64Array(buffer, offset).set([length, width, scale, base]);
    if (width === 8) new Float64Array(buffer, offset + HEAD_BYTES).set(values);
    else if (scale === GAPS) risesByGaps(values, new Uint32Array(buffer, offset + HEAD_BYTES));
    else if (width !== 0) toSteps(values, packing, new Uint8Array(buffer, offset + HEAD_BYTES));
    offset += packedBytes(length, width);
  }
  return new Uint8Array(buffer);
}

function unpackInto(values: Float64Array, stored: Uint8Array, { width, scale, base }: Packing): void {
  const { kernels, heap, bytes } = runWorkspace();
  for (let from = 0; from < values.length; from += RUN) {
    const length = Math.min(RUN, values.length - from);
    bytes.set(stored.subarray(from * width, (from + length) * width), 8 * RESULTS);
    if (scale === GAPS) kernels.fromGaps(0, paddedBytes(length), from === 0 ? base : values[from - 1], 8 * RESULTS);
    else kernels.fromSteps(0, paddedBytes(length), scale, base, width, 8 * RESULTS);
    values.set(heap.subarray(0, length), from);
  }
}

function toTicks(prices: Float64Array, tick: number): void {
  for (let i = 0; i < prices.length; i++) prices[i] = inTicks(prices[i], tick);
}

/** One column of a packed run, which is decoded only if it is read. */
export class PackedColumn {
  #packing: Packing = packingOf(0);
  #stored: Uint8Array = new Uint8Array();
  #space = new Float64Array();
  /** What the space is full of, if the last values were a constant. */
  #constant?: number;

  get isZero(): boolean {
    return this.#packing.width === 0 && this.#packing.base === 0;
  }

  /** Gives the offset of the next column. */
  load(buffer: ArrayBuffer, offset: number): number {
    const head = new Float64Array(buffer, offset, 4);
    const [length, width] = [head[0], head[1]];
    this.#packing = { length, width, scale: head[2], base: head[3] };
    this.#stored = new Uint8Array(buffer, offset + HEAD_BYTES, length * width);
    return offset + packedBytes(length, width);
  }

  /**
   * They are not to be changed, and last until the next load. Given a tick, they are prices and come in ticks. Those
   * before `from` may have no meaning.
   */
  values(tick?: number, from = 0): Float64Array {
    const { length, width, scale, base } = this.#packing;
    const doubles = width === 8 ? new Float64Array(this.#stored.buffer, this.#stored.byteOffset, length) : undefined;
    if (doubles && tick === undefined) return doubles;
    if (this.#space.length < length) [this.#space, this.#constant] = [new Float64Array(Math.ceil(1.25 * length)), 0];
    const values = this.#space.subarray(0, length);
    const constant = width > 0 ? undefined : tick === undefined ? base / scale : inTicks(base / scale, tick);
    const stepsAreTicks = !doubles && tick === 1 / scale;
    const first = scale === GAPS ? 0 : from;
    const packing = stepsAreTicks ? { length, width, scale: 1, base } : this.#packing;
    if (doubles) values.set(doubles);
    else if (constant === undefined) unpackInto(values.subarray(first), this.#stored.subarray(first * width), packing);
    else if (constant !== this.#constant) this.#space.fill(constant);
    if (width > 0 && tick !== undefined && !stepsAreTicks) toTicks(values, tick);
    this.#constant = constant;
    return values;
  }
}

/** Opens one run of columns after another in the same memory, so each result lasts until the next call. */
export class ColumnUnpacker {
  readonly #columns: PackedColumn[] = [];

  unpack(packed: Uint8Array): PackedColumn[] {
    const { buffer, byteOffset, length: bytes } = packed.byteOffset % 8 === 0 ? packed : new Uint8Array(packed);
    let count = 0;
    for (let offset = byteOffset; offset < byteOffset + bytes; count++) {
      this.#columns[count] ??= new PackedColumn();
      offset = this.#columns[count].load(buffer as ArrayBuffer, offset);
    }
    return this.#columns.slice(0, count);
  }
}
