/**
 * Quantile regression (Eq. 23), solved exactly. A few steps of descent come close; the simplex method then finishes on
 * the band of rows nearest the fit, as Portnoy and Koenker (1997) propose. That vertex is the optimum of the whole
 * problem if no other row has changed sides. If one has, the band is widened.
 */

import { InputError, LimitError } from "../../errors.ts";
import { completed, type Steps } from "../../memory.ts";
import { solveCholesky } from "../../numerics/cholesky.ts";
import { addScaled, dot, gather, weightedSum } from "../../numerics/dense.ts";
import { openStream } from "../../numerics/random.ts";
import { extent, select, spacedRows, spacedSample } from "../../numerics/select.ts";
import { BLOCK_ROWS, eachBlock, type TallMatrix } from "../../numerics/tall-matrix.ts";
import { WorkMeter } from "../../work.ts";
import { tooLarge } from "../design/conditioning.ts";
import type { Frame } from "../design/frame.ts";
import { descend, type Ground, passWork, pullOf, type Trial } from "./descent.ts";
import { LineSearch, pullsOf, takeSides, totalLoss } from "./line-search.ts";
import { type Band, bestVertex, fitThrough, pivotWork, type Vertex } from "./simplex.ts";

export interface QuantileLimits {
  readonly quantileWork: number;
}

export interface Regression extends Pick<Ground, "matrix" | "factor" | "intercept"> {
  readonly target: Float64Array;
  /** Those of `factor`. */
  readonly weights: Float64Array;
}

export interface QuantileData {
  readonly level: number;
  readonly weights: Float64Array;
  /** By default the least-squares fit. */
  readonly start?: Float64Array;
}

export interface Solution {
  readonly coefficients: Float64Array;
  /** Exactly 0 at the rows that the fit passes through. */
  readonly residuals: Float64Array;
  readonly loss: number;
}

/** A band past this many cells is not copied: the simplex then works on all rows. */
const BAND_CELLS = 1_000_000;
/** Residuals are moved by this share of their size, so that ties cannot make the simplex circle. */
const JITTER = 1e-11;

/** What a solver and the fit around it take. */
export const quantileBytes = ({ rowCount, columnCount }: TallMatrix): number =>
  8 * (16 * rowCount + Math.min(BAND_CELLS, rowCount * columnCount));

export function regressionOf(frame: Frame<string>, target: Float64Array): Regression {
  const { matrix, factor, coding } = frame.designs.mu;
  const { weights = new Float64Array(frame.rowCount).fill(1) } = frame;
  if (extent(target).some((value) => Math.abs(value) > 1e100)) throw tooLarge(frame.response.label);
  return { matrix, factor, intercept: coding.intercept, target, weights };
}

const firstBand = ({ rowCount, columnCount }: TallMatrix): number =>
  Math.ceil(16 * columnCount + Math.sqrt(rowCount * columnCount) / 2);

/** The rows that the simplex works on, for a band of this size. */
const bandRows = ({ rowCount, columnCount }: TallMatrix, size: number): number =>
  2 * size < rowCount && size * columnCount < BAND_CELLS ? size : rowCount;

const usualWork = (matrix: TallMatrix): number =>
  15 * passWork(matrix) + 5 * matrix.columnCount * pivotWork(bandRows(matrix, firstBand(matrix)), matrix.columnCount);

/** A call that was let in may take this many times the limit, so that a hard one is not refused halfway. */
const HEADROOM = 5;

/** The least-squares fit, and each row's length: how far its residual moves with the coefficients. */
function survey({ matrix, factor, target, weights }: Regression): { start: Float64Array; reach: Float64Array } {
  const [reach, sums, weighted] = [matrix.rowCount, matrix.columnCount, BLOCK_ROWS].map(
    (size) => new Float64Array(size),
  );
  eachBlock([matrix], ([z], first, count) => {
    for (let i = 0; i < count; i++) weighted[i] = weights[first + i] * target[first + i];
    z.addTransposeTimes(weighted, sums);
    z.rowSquares(weighted);
    // Never 0, so that a row of zeros has a distance too.
    for (let i = 0; i < count; i++) reach[first + i] = Math.sqrt(weighted[i] + 1e-12);
  });
  return { start: solveCholesky(factor, sums), reach };
}

function jitter(residuals: Float64Array): void {
  const sizes = spacedSample(residuals, 256)
    .map(Math.abs)
    .filter((size) => size > 0);
  const typical = sizes.length > 0 ? select(sizes, sizes.length >> 1) : 1e-16;
  const random = openStream(0);
  for (let i = 0; i < residuals.length; i++) {
    residuals[i] += JITTER * (random() - 0.5) * (Math.abs(residuals[i]) + typical);
  }
}

export class QuantileSolver {
  readonly #ground: Ground & Regression;
  readonly #start: Float64Array;
  readonly #reach: Float64Array;
  readonly #sides: Float64Array;
  readonly #meter: WorkMeter;

  /** Refuses at once if the work of so many `solves` would usually pass the limit. */
  constructor(regression: Regression, solves: number, limits: QuantileLimits) {
    const { rowCount } = regression.matrix;
    this.#meter = new WorkMeter(HEADROOM * limits.quantileWork);
    if (solves * usualWork(regression.matrix) > limits.quantileWork) throw tooMuchWork();
    const [search, scratch] = [new LineSearch(rowCount), new Float64Array(rowCount)];
    this.#ground = { ...regression, search, scratch, spend: this.spend };
    ({ start: this.#start, reach: this.#reach } = survey(regression));
    this.#sides = new Float64Array(rowCount);
  }

  readonly spend = (work: number): void => {
    this.#meter.spend(work);
    if (this.#meter.isSpent) throw tooMuchWork();
  };

  solve(data: QuantileData): Solution {
    return completed(this.solving(data));
  }

  *solving({ level, weights, start = this.#start }: QuantileData): Steps<Solution> {
    const { matrix } = this.#ground;
    const residuals = this.#residualsOf(start, new Float64Array(matrix.rowCount));
    const trial = { level, weights, residuals, sides: this.#sides, coefficients: start.slice() };
    const total = weightedSum(weights);
    // The descent ends once the rows still to change sides would fit well inside the band.
    const tolerance = total * (firstBand(matrix) / 16 / matrix.rowCount) ** 2;
    const noise = 1e-13 * total;
    let pull = descend(this.#ground, trial, tolerance);
    jitter(residuals);
    for (let size = firstBand(matrix); ; size *= 2) {
      this.spend(6 * passWork(matrix));
      yield 15 * passWork(matrix);
      const rows = this.#nearest(residuals, size);
      const vertex = yield* bestVertex(this.#bandOf(rows, trial, pull), level, noise, this.spend);
      if (vertex) this.#tryMove(vertex, trial);
      if (vertex && this.#keepsSides(rows, trial)) return this.#exactly(vertex, rows, trial);
      if (rows.length === matrix.rowCount) throw tooUneven();
      // Where very many rows tie on one plane, descent only creeps towards it, but a sample's own fit is that plane.
      const sample =
        !vertex && 2 * size < matrix.rowCount && this.#bandOf(spacedRows(matrix.rowCount, 2 * size), trial);
      const plane = sample && (yield* bestVertex(sample, level, noise, this.spend));
      const hasLeapt = plane && this.#tryMove(plane, trial);
      pull = hasLeapt ? descend(this.#ground, trial, tolerance) : pullOf(this.#ground, trial);
    }
  }

  #residualsOf(coefficients: Float64Array, into: Float64Array): Float64Array {
    const { matrix, target } = this.#ground;
    matrix.times(coefficients, into);
    for (let i = 0; i < into.length; i++) into[i] = target[i] - into[i];
    return into;
  }

  /** About `size` rows, in order: those that the least change of the coefficients would carry across the fit. */
  #nearest(residuals: Float64Array, size: number): Int32Array {
    const { matrix, scratch: distances, search } = this.#ground;
    const { rowCount } = matrix;
    const reach = this.#reach;
    for (let i = 0; i < rowCount; i++) distances[i] = Math.abs(residuals[i]) / reach[i];
    const sample = spacedSample(distances, Math.ceil((100 * rowCount) / size));
    const isNarrow = bandRows(matrix, size) < rowCount;
    const bound = isNarrow ? select(sample, Math.floor((sample.length * size) / rowCount)) : Number.POSITIVE_INFINITY;
    let count = 0;
    for (let i = 0; i < rowCount; i++) if (distances[i] <= bound) search.rows[count++] = i;
    return search.rows.slice(0, count);
  }

  /** Without the `pull` of all rows, the band stands alone. */
  #bandOf(rows: Int32Array, trial: Trial, pull?: Float64Array): Band {
    const whole = this.#ground.matrix;
    const [residuals, sides, weights] = [trial.residuals, trial.sides, trial.weights].map((values) =>
      gather(values, rows),
    );
    const matrix = rows.length < whole.rowCount ? whole.take(rows) : whole;
    const band = { residuals, sides, weights, matrix, outsidePull: new Float64Array(whole.columnCount) };
    if (pull && matrix !== whole) {
      const inside = matrix.transposeTimes(pullsOf(band, trial.level, this.#ground.scratch));
      addScaled(addScaled(band.outsidePull, 1, pull), -1, inside);
    }
    return takeSides(band);
  }

  /** Whether the residuals in `scratch` leave every row outside the band on its side. */
  #keepsSides(rows: Int32Array, { sides }: Trial): boolean {
    const moved = this.#ground.scratch;
    for (const row of rows) sides[row] = 0;
    for (let i = 0; i < moved.length; i++) if (sides[i] * moved[i] < 0) return false;
    return true;
  }

  /** Moves to the vertex if that lowers the loss. Either way, its residuals are left in `scratch`. */
  #tryMove({ move }: Vertex, { residuals, weights, level, coefficients }: Trial): boolean {
    const moved = this.#ground.matrix.times(move, this.#ground.scratch);
    for (let i = 0; i < moved.length; i++) moved[i] = residuals[i] - moved[i];
    if (totalLoss(moved, weights, level) > totalLoss(residuals, weights, level)) return false;
    residuals.set(moved);
    addScaled(coefficients, 1, move);
    return true;
  }

  /** The same vertex of the response itself, without the jitter or the rounding gathered on the way. */
  #exactly(vertex: Vertex, rows: Int32Array, { residuals, weights, level }: Trial): Solution {
    const basis = vertex.basis.map((k) => rows[k]);
    const values = Array.from(basis, (row) => this.#ground.matrix.row(row));
    const coefficients = fitThrough(vertex, values, gather(this.#ground.target, basis));
    this.#residualsOf(coefficients, residuals);
    const loss = totalLoss(residuals, weights, level);
    // Rows that tie with the basis are on the fit too, though rounding puts them a hair to one side.
    const [rounding, reach] = [1e-14 * Math.sqrt(dot(coefficients, coefficients)), this.#reach];
    for (let i = 0; i < residuals.length; i++) if (Math.abs(residuals[i]) <= rounding * reach[i]) residuals[i] = 0;
    for (const row of basis) residuals[row] = 0;
    return { coefficients, residuals, loss };
  }
}

/** All the rows together always hold the fit, unless rounding hides some of them. */
export function tooUneven(): InputError {
  const fault = "The rows' weights or spreads span more orders of magnitude than a quantile regression can resolve.";
  return new InputError(`${fault} Narrow the weights, or fit the response's logarithm.`, { field: "formula" });
}

function tooMuchWork(): LimitError {
  const advice = "Ask for fewer quantiles or resamples, or use fewer terms or rows.";
  return new LimitError("work", `These quantile regressions take more work than one call may. ${advice}`, {
    remedy: "own-machine",
  });
}
