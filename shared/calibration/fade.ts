import { decay } from "../numerics/decay.ts";

/** e^(−x), with what is too small to matter as zero: subnormal numbers are slow. */
export const fade = (x: number): number => (x < 40 ? decay(x) : 0);
