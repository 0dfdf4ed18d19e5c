import compiled from "#kernels";

/** The functions of assembly/index.ts, steps.ts, cholesky.ts and complex.ts. */
interface Kernels {
  standardize(x: number, bytes: number, centre: number, scale: number): void;
  times(x: number, columns: number, bytes: number, beta: number, out: number): void;
  rowSquares(x: number, columns: number, bytes: number, out: number): void;
  transposeTimes(x: number, columns: number, bytes: number, v: number, out: number): void;
  exp(x: number, bytes: number, taylor: number): void;
  weighFour(x: number, bytes: number, w: number, out: number): void;
  crossFour(a: number, b: number, columns: number, bytes: number, out: number): void;
  boundSteps(x: number, bytes: number, scale: number, out: number): number;
  toSteps(x: number, bytes: number, scale: number, base: number, width: number): void;
  liesWithin(x: number, bytes: number, least: number, most: number): number;
  dropRepeats(x: number, bytes: number): number;
  toGaps(x: number, bytes: number, gaps: number): number;
  fromGaps(x: number, bytes: number, base: number, gaps: number): void;
  toSpreads(asks: number, bytes: number, bids: number, shown: number, both: number): void;
  spanChanges(x: number, bytes: number, place: number, starts: number, ends: number): void;
  markCrossings(x: number, bytes: number, level: number, marks: number): void;
  fromSteps(x: number, bytes: number, scale: number, base: number, width: number, steps: number): void;
  factorise(n: number, tolerance: number, stops: boolean): number;
  invertFactor(n: number): void;
  addComplexProduct(out: number, a: number, rows: number, inner: number, b: number, columns: number): void;
  removeStates(rates: number, exits: number, size: number, firstSummed: number): void;
  restoreStates(rates: number, size: number, x: number, columns: number): void;
}

/** Doubles from one column to the next, as the kernels are compiled. */
export const STRIDE = 1032;

export interface Workspace {
  readonly kernels: Kernels;
  readonly heap: Float64Array;
  /** The same memory. */
  readonly bytes: Uint8Array;
}

const PAGE_BYTES = 65_536;

/** Gives scratch memory for the kernels, of at least so many columns. It holds nothing between calls. */
export function scratchMemory(): (columns: number) => Workspace {
  let current: Workspace | undefined;
  return (columns) => {
    if (current && current.heap.length >= columns * STRIDE) return current;
    const memory = new WebAssembly.Memory({ initial: Math.ceil((Math.max(columns, 64) * STRIDE * 8) / PAGE_BYTES) });
    const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
    current = {
      kernels: exports as unknown as Kernels,
      heap: new Float64Array(memory.buffer),
      bytes: new Uint8Array(memory.buffer),
    };
    return current;
  };
}

/** It holds one block of rows, so all fits share it and it stays small however long their tables are. */
export const workspace = scratchMemory();
