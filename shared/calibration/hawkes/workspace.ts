/**
 * The SIMD kernels of shared/numerics/simd/assembly/hawkes/, and their memory. It holds one model, so a pass over the
 * events must end before the next begins.
 */
import compiled from "#kernels";
import { TAYLOR } from "../../numerics/simd/exp.ts";
import type { ParameterLayout } from "./layout.ts";

interface Kernels {
  weighQueues(bidQueue: number, askQueue: number): void;
  tabulate(fastestRate: number): void;
  lookAhead(gap: number): void;
  integrateGap(gap: number, copies: number): number;
  rateBound(): number;
  advanceProcess(gap: number, fired: number): void;
  raiseFeature(group: number, feature: number, by: number, primeBy: number): void;
  scoreGap(): void;
  scoreEvent(lane: number, gap: number, value: number, scale: number, gain: number): void;
  multiplyWaiting(lane: number): void;
  nextEdge(edges: number): number;
  runClocks(seconds: number): void;
  changeCount(feature: number, by: number): void;
  passEdge(seconds: number, entered: number, passings: number): void;
  scoreCounts(lane: number): void;
}

// biome-ignore format: one list
type Address =
  | "SIZES" | "TAYLOR" | "TINY" | "GROUP_ENDS" | "SLOWEST_FIRST" | "RATES" | "LIFETIMES" | "FACTORS" | "EXPONENTS"
  | "QUEUES" | "VALUES" | "INTEGRALS" | "AREAS" | "Z" | "BOOK" | "KAPPAS" | "WEIGHTS" | "SCORES" | "LEVELS"
  | "DUE" | "ZEROS" | "STATE_END" | "PRODUCTS";

/** A row has a double for each type, with each of the bid's beside its mirror. */
export const ROW = 6;
export const placeOf = (type: number): number => (type < 3 ? 2 * type : 11 - 2 * type);
export const laneOf = (type: number): number => 8 * placeOf(type);

const PAGES = 32;
let instance: { exports: WebAssembly.Exports; buffer: ArrayBuffer } | undefined;

function instantiate() {
  const memory = new WebAssembly.Memory({ initial: PAGES });
  return { exports: new WebAssembly.Instance(compiled, { env: { memory } }).exports, buffer: memory.buffer };
}

export class Workspace {
  readonly kernels: Kernels;
  readonly #exports: WebAssembly.Exports;
  readonly #buffer: ArrayBuffer;
  readonly #width: number;

  /** Clears the memory, for a model of this layout whose types each sum vectors of this `width`. */
  constructor({ groups, decays, types, features, groupStarts }: ParameterLayout, bookTerms: number, width: number) {
    instance ??= instantiate();
    [this.#exports, this.#buffer, this.#width] = [instance.exports, instance.buffer, width];
    this.kernels = instance.exports as unknown as Kernels;
    new Uint8Array(this.#buffer).fill(0, 0, this.addressOf("STATE_END"));
    this.doubles("PRODUCTS").fill(0, 0, ROW * this.#productLength);
    this.doubles("TAYLOR").set(TAYLOR);
    this.doubles("TINY").set([1e-100, 1e-100]);
    this.integers("SIZES").set([groups, decays, types, features, bookTerms, width]);
    this.integers("GROUP_ENDS").set(groupStarts.subarray(1));
  }

  addressOf(name: Address): number {
    return (this.#exports[name] as WebAssembly.Global).value;
  }

  doubles(name: Address, length?: number): Float64Array {
    return new Float64Array(this.#buffer, this.addressOf(name), length);
  }

  integers(name: Address): Int32Array {
    return new Int32Array(this.#buffer, this.addressOf(name));
  }

  get #productLength(): number {
    return this.#width * (this.#width + 3);
  }

  /** So many zeros, past all else. */
  spare(length: number): Float64Array {
    return this.doubles("PRODUCTS")
      .subarray(ROW * this.#productLength)
      .subarray(0, length)
      .fill(0);
  }

  /** Σ vvᵀ over a type's vectors. */
  productsOf(type: number): Float64Array {
    this.kernels.multiplyWaiting(laneOf(type));
    const width = this.#width;
    const tiles = this.doubles("PRODUCTS").subarray(placeOf(type) * this.#productLength);
    const products = new Float64Array(width * width);
    for (let j = 0; j < width; j++) {
      for (let k = j, first = (j - (j % 4)) * width + (j % 4); k < width; k++)
        products[j * width + k] = products[k * width + j] = tiles[first + 4 * k];
    }
    return products;
  }
}
