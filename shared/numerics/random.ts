import alea from "seedrandom/lib/alea.js";

/** Uniform draws on (0, 1), 32 bits each, whose position can be saved as JSON. */
export interface Random {
  (): number;
  state(): RandomState;
}

export type RandomState = readonly number[];

/**
 * The stream of one replica. seedrandom's Alea hashes (seed, replica, purpose) into 128 bits of state, so neighbouring
 * seeds share nothing. A different `purpose` gives a side stream, whose use leaves the path itself unchanged.
 */
export function openStream(seed: number, replica = 0, purpose = 0): Random {
  const { int32 } = alea(`${seed}/${replica}/${purpose}`);
  return resumeStream([int32(), int32(), int32(), int32()]);
}

/** Blackman and Vigna's xoshiro128++, of period 2¹²⁸ − 1. Being all integer, it outruns seedrandom's own generators. */
export function resumeStream(state: RandomState): Random {
  const words = Int32Array.from(state);
  const random = (): number => {
    const a = words[0];
    const b = words[1];
    const c = words[2] ^ a;
    const d = words[3] ^ b;
    const sum = (a + words[3]) | 0;
    words[0] = a ^ d;
    words[1] = b ^ c;
    words[2] = c ^ (b << 9);
    words[3] = (d << 11) | (d >>> 21);
    // 2⁻³² and ½ + 2⁻³³ map the signed word into the open interval.
    return ((((sum << 7) | (sum >>> 25)) + a) | 0) * 2.3283064365386963e-10 + 0.5000000001164153;
  };
  random.state = (): RandomState => [...words];
  return random;
}
