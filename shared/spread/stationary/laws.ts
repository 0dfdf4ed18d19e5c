/** The stationary law of a chain. Each level's chances are those of the level below times a matrix R. */
import { dot, multiplyTransposed, rowOf } from "../../numerics/dense.ts";
import { sum } from "../../numerics/sums.ts";
import { type Chain, matrixWork } from "../chain/chain.ts";
import { complex, Matrix } from "../chain/complex.ts";
import { closedForms } from "../closed-forms.ts";
import type { SpreadParameters } from "../parameters.ts";
import { levelRatios } from "./ratios.ts";
import { linearTailRatio, stabilizedTailRatio } from "./tail-ratio.ts";

export interface Law {
  /** E[S − 1] */
  readonly meanExcess: number;
  /** P[S ≥ n] and P[S = n], for n = 1, 2, 3… */
  levels(): Iterable<readonly [survival: number, probability: number]>;
}

/** The most that the matrices of one law take. */
export const LAW_BYTES = 30e6;

/** ln(1/p) for a chance p that no answer can show. */
const NEGLIGIBLE = 32;

/** The law of K at S = 1, up to a factor: the time spent in each phase until a clock that runs in only one of them rings. */
function atWall(chain: Chain, loop: Matrix): Matrix {
  const { size, firstSummed } = chain.phases;
  const rings = Matrix.of(size, 1, (phase) => Number(phase === firstSummed));
  return Matrix.of(1, size, (_, phase) => Number(phase === firstSummed)).times(
    chain.timesAt(1, loop, rings, complex(0)),
  );
}

/** How to find a model's law from any of its chains. */
export interface LawSolver {
  work(size: number): number;
  /** Undefined when memory is too short. */
  solve(chain: Chain): Law | undefined;
}

export function lawSolver(model: SpreadParameters): LawSolver {
  if (model.type === "stabilized") {
    const top = topLevel(model);
    return { work: (size) => stabilizedWork(top, size), solve: (chain) => stabilizedLaw(chain, top) };
  }
  const doublings = 2 + Math.log2(NEGLIGIBLE / (1 - linearTailRatio(model)));
  return { work: (size) => 9 * doublings * matrixWork(size), solve: linearLaw };
}

/** R is the same at every level. */
function linearLaw(chain: Chain): Law {
  const { loop } = chain.halfLine(complex(0));
  const { ratio, powers } = chain.levelRatio(loop);
  const [first, fromHereUp] = [atWall(chain, loop), powers.rowSums(chain.phases.firstSummed)];
  const mass = first.times(fromHereUp).value.re;
  return {
    meanExcess: first.times(ratio).times(powers).times(fromHereUp).value.re / mass,
    *levels() {
      for (let level = first.scaled(1 / mass); ; level = level.times(ratio)) {
        yield [level.times(fromHereUp).value.re, chain.total(level).re];
      }
    },
  };
}

/** A spread past both the bulk of the law and its geometric tail. */
function topLevel(model: SpreadParameters): number {
  const { stationaryMean = 0, stationaryVariance = 0 } = closedForms(model);
  const tail = NEGLIGIBLE / Math.abs(Math.log(stabilizedTailRatio(model)));
  return Math.ceil(stationaryMean + Math.sqrt(2 * NEGLIGIBLE * stationaryVariance) + tail + NEGLIGIBLE / 2);
}

const stabilizedWork = (top: number, size: number): number => 3 * top * matrixWork(size);

function stabilizedLaw(chain: Chain, top: number): Law | undefined {
  const { size, firstSummed } = chain.phases;
  if (top * (8 * size ** 2 + 400) > LAW_BYTES) return undefined;
  chain.budget.spend(stabilizedWork(top, size));

  const ratios = levelRatios(chain, top);
  const loop = Matrix.of(size, size, (row, column) => chain.closingRate(2) * ratios[size * row + column]);
  let level = atWall(chain, loop).realParts();
  const logMasses: number[] = [];
  for (let below = 0, logScale = 0; below < top; below++) {
    if (below > 0) level = multiplyTransposed(rowOf(ratios, size ** 2, below - 1), level);
    const norm = Math.sqrt(dot(level, level));
    logMasses.push(logScale + Math.log(Math.max(sum(level.subarray(firstSummed)), 0)));
    for (let phase = 0; phase < size; phase++) level[phase] /= norm;
    logScale += Math.log(norm);
  }
  const peak = logMasses.reduce((a, b) => Math.max(a, b));
  const masses = logMasses.map((logMass) => Math.exp(logMass - peak));
  const tails = [...masses];
  for (let i = top - 2; i >= 0; i--) tails[i] += tails[i + 1];
  return {
    meanExcess: sum(tails.slice(1)) / tails[0],
    levels: () => masses.map((mass, i) => [tails[i] / tails[0], mass / tails[0]] as const),
  };
}
