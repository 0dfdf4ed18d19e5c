import alea from "seedrandom/lib/alea.js";

/** Uniform draws on [0, 1), whose position can be saved as JSON. */
export interface Random {
  (): number;
  state(): RandomState;
}

export interface RandomState {
  readonly c: number;
  readonly s0: number;
  readonly s1: number;
  readonly s2: number;
}

/** The finalizer of MurmurHash3: each input bit flips each output bit about half the time. */
function mix(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

/**
 * The stream of one replica. Generators seeded from similar strings start alike, so (seed, replica, purpose) is hashed
 * into the whole state. A different `purpose` gives a side stream, whose use leaves the path itself unchanged.
 */
export function openStream(seed: number, replica = 0, purpose = 0): Random {
  const words = [seed >>> 0, Math.floor(seed / 2 ** 32), replica, purpose];
  const fraction = (lane: number): number => words.reduce((hash, word) => mix(hash ^ mix(word + 1)), lane) / 2 ** 32;
  return resumeStream({ c: 1, s0: fraction(0x9e3779b9), s1: fraction(0x3c6ef372), s2: fraction(0xdaa66d2b) });
}

export function resumeStream(state: RandomState): Random {
  return alea("", { state });
}
