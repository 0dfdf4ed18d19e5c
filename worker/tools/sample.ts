/** The sample day of the examples: a Santa Fe book with feedback, in LOBSTER's format, so that it is nobody's data. */
import { mkdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { randomNormal } from "d3-random";
import { openStream } from "../../shared/numerics/random.ts";
import { LobsterDay } from "../../shared/santa-fe/lobster-day.ts";

const FOLDER = ".build/public/sample";
const SEED = 1;
const SPELLS = 4096;

/** The model keeps an even pace. A market is busiest near the open and the close, and has bursts and lulls between. */
function tradingClock(): (share: number) => number {
  const noise = randomNormal.source(openStream(SEED, 0, 2))();
  const ends = [0];
  for (let spell = 0, lull = 0; spell < SPELLS; spell++) {
    lull = 0.98 * lull + 0.16 * noise();
    const fromNoon = (2 * spell) / SPELLS - 1;
    // Whole numbers, so that the last bit of a machine's exponential cannot change the files.
    ends.push(ends[spell] + Math.ceil((1000 * Math.exp(lull)) / (1 + 2 * fromNoon * fromNoon)));
  }
  return (share) => {
    const spell = Math.floor(share * SPELLS);
    return (ends[spell] + (share * SPELLS - spell) * (ends[spell + 1] - ends[spell])) / ends[SPELLS];
  };
}

export async function build(): Promise<void> {
  const model = { type: "santa-fe", ticks: 300, lambda: 10, nu0: 1, mu: 18.5, alphaK: 0.2, beta: 0.5 } as const;
  const pieces = [...new LobsterDay({ model, horizon: 440, seed: SEED, levels: 5, clock: tradingClock() }).rows()];
  mkdirSync(FOLDER, { recursive: true });
  for (const file of ["messages", "orderbook"] as const) {
    writeFileSync(`${FOLDER}/${file}.csv.gz`, gzipSync(Buffer.concat(pieces.map((piece) => piece[file]))));
  }
}
