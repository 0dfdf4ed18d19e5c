/**
 * Quantile regression (Eq. 23), solved exactly. A few steps of descent come close; the simplex method then finishes on
 * the band of rows nearest the fit, as Portnoy and Koenker (1997) propose. That vertex is the optimum of the whole
 * problem if no other row has changed sides. If one has, the band is widened.
 */
import { LimitError } from "../../errors.ts";
import { solveCholesky } from "../../numerics/cholesky.ts";
import { addScaled, dot } from "../../numerics/dense.ts";
import { openStream } from "../../numerics/random.ts";
import { select, spacedSample } from "../../numerics/select.ts";
import type { TallMatrix } from "../../numerics/tall-matrix.ts";
import type { Design } from "../design/design.ts";
import type { Frame } from "../design/frame.ts";
import { gather, rowLengths, splitRows } from "./band.ts";
import { LineSearch, pullsOf, type Standing, totalLoss } from "./line-search.ts";
import { type Band, bestVertex, passThrough, pivotWork, type Vertex } from "./simplex.ts";

export interface QuantileLimits {
  readonly quantileWork: number;
}

export interface Problem {
  readonly level: number;
  readonly weights: Float64Array;
  readonly start?: Float64Array;
}

export interface Solution {
  readonly coefficients: Float64Array;
  /** Exactly 0 at the rows that the fit passes through. */
  readonly residuals: Float64Array;
  readonly loss: number;
}

const MAX_DESCENTS = 20;
/** A band past this many cells is not copied: the simplex then works on all rows. */
const BAND_CELLS = 1_000_000;
/** Residuals are moved by this share of their size, so that ties cannot make the simplex circle. */
const JITTER = 1e-11;

/** What a solver and the fit around it take. */
export const quantileBytes = ({ rowCount, columnCount }: TallMatrix): number =>
  8 * (16 * rowCount + Math.min(BAND_CELLS, rowCount * columnCount));

export const weightsOf = ({ weights, rowCount }: Frame<string>): Float64Array =>
  weights ?? new Float64Array(rowCount).fill(1);

const firstBand = ({ rowCount, columnCount }: TallMatrix): number =>
  Math.ceil(16 * columnCount + Math.sqrt(rowCount * columnCount) / 2);

const passWork = ({ rowCount, columnCount }: TallMatrix): number => rowCount * (columnCount + 12);

function takeSides({ residuals, sides }: Standing): void {
  // Arithmetic, since a branch on the sign of a residual cannot be predicted.
  for (let i = 0; i < sides.length; i++) sides[i] = 2 * Number(residuals[i] >= 0) - 1;
}

export class QuantileSolver {
  readonly #matrix: TallMatrix;
  readonly #factor: Float64Array;
  readonly #response: Float64Array;
  /** How far a row's residual moves with the coefficients. */
  readonly #reach: Float64Array;
  readonly #sides: Float64Array;
  readonly #scratch: Float64Array;
  readonly #search: LineSearch;
  #workLeft: number;

  /** Refuses at once if the work of so many `solves` would usually pass the limit. */
  constructor(
    { matrix, factor }: Pick<Design, "matrix" | "factor">,
    response: Float64Array,
    solves: number,
    limits: QuantileLimits,
  ) {
    const { rowCount, columnCount } = matrix;
    this.#workLeft = limits.quantileWork;
    const usualWork =
      25 * passWork(matrix) + 10 * columnCount * pivotWork(Math.min(rowCount, firstBand(matrix)), columnCount);
    if (solves * usualWork > limits.quantileWork) throw tooMuchWork();
    this.#matrix = matrix;
    this.#factor = factor;
    this.#response = response;
    this.#reach = rowLengths(matrix);
    this.#sides = new Float64Array(rowCount);
    this.#scratch = new Float64Array(rowCount);
    this.#search = new LineSearch(rowCount);
  }

  solve({ level, weights, start }: Problem): Solution {
    const matrix = this.#matrix;
    const coefficients = start?.slice() ?? this.#leastSquares(weights);
    const standing = {
      residuals: this.#residualsOf(coefficients, new Float64Array(matrix.rowCount)),
      sides: this.#sides,
      weights,
    };
    let total = 0;
    for (let i = 0; i < weights.length; i++) total += weights[i];
    this.#descend(standing, level, coefficients, total);
    this.#jitter(standing);
    for (let size = firstBand(matrix); ; size *= 2) {
      const rows = this.#nearest(standing, size);
      const vertex = bestVertex(this.#bandOf(rows, standing, level), level, 1e-13 * total, (work) => this.spend(work));
      if (vertex && this.#adopt(vertex, rows, standing, level, coefficients)) {
        return this.#exactly(vertex, rows, standing, level, coefficients);
      }
      if (rows.length === matrix.rowCount) throw new Error("The simplex method left a problem of full rank unbounded.");
    }
  }

  spend(work: number): void {
    this.#workLeft -= work;
    if (this.#workLeft < 0) throw tooMuchWork();
  }

  #leastSquares(weights: Float64Array): Float64Array {
    const [response, weighted] = [this.#response, this.#scratch];
    for (let i = 0; i < weights.length; i++) weighted[i] = weights[i] * response[i];
    return solveCholesky(this.#factor, this.#matrix.transposeTimes(weighted));
  }

  #residualsOf(coefficients: Float64Array, into: Float64Array): Float64Array {
    const response = this.#response;
    this.#matrix.times(coefficients, into);
    for (let i = 0; i < into.length; i++) into[i] = response[i] - into[i];
    return into;
  }

  /** Conjugate gradients with ZᵀWZ for the curvature, until the rows still to change sides would fit well inside the band. */
  #descend(standing: Standing, level: number, coefficients: Float64Array, total: number): void {
    const [matrix, search, rates] = [this.#matrix, this.#search, this.#scratch];
    const enough = firstBand(matrix) / 16 / matrix.rowCount;
    let before: { pull: Float64Array; size: number; direction: Float64Array } | undefined;
    for (let descent = 0; descent < MAX_DESCENTS; descent++) {
      this.spend(2 * passWork(matrix));
      takeSides(standing);
      const pull = matrix.transposeTimes(pullsOf(standing, level, rates));
      const direction = solveCholesky(this.#factor, pull);
      const size = dot(pull, direction);
      if (size <= total * enough ** 2) return;
      if (before)
        addScaled(direction, Math.max(0, (size - dot(before.pull, direction)) / before.size), before.direction);
      const fall = dot(pull, direction);
      if (!(fall > 0) || search.find(standing, matrix.times(direction, rates), fall, 0) < 0) return;
      addScaled(coefficients, search.step, direction);
      addScaled(standing.residuals, -search.step, rates);
      before = { pull, size, direction };
    }
  }

  #jitter({ residuals }: Standing): void {
    const sizes = spacedSample(residuals, 256)
      .map(Math.abs)
      .filter((size) => size > 0);
    const typical = sizes.length > 0 ? select(sizes, sizes.length >> 1) : 1e-16;
    const random = openStream(0);
    for (let i = 0; i < residuals.length; i++)
      residuals[i] += JITTER * (random() - 0.5) * (Math.abs(residuals[i]) + typical);
  }

  /** About `size` rows, in order: those that the least change of the coefficients would carry across the fit. */
  #nearest({ residuals }: Standing, size: number): Int32Array {
    const { rowCount, columnCount } = this.#matrix;
    const [reach, distances, { rows }] = [this.#reach, this.#scratch, this.#search];
    for (let i = 0; i < rowCount; i++) distances[i] = Math.abs(residuals[i]) / reach[i];
    const sample = spacedSample(distances, Math.ceil((100 * rowCount) / size));
    const isNarrow = 2 * size < rowCount && size * columnCount < BAND_CELLS;
    const bound = isNarrow ? select(sample, Math.floor((sample.length * size) / rowCount)) : Number.POSITIVE_INFINITY;
    let count = 0;
    for (let i = 0; i < rowCount; i++) if (distances[i] <= bound) rows[count++] = i;
    return rows.slice(0, count);
  }

  #bandOf(rows: Int32Array, standing: Standing, level: number): Band {
    this.spend(3 * passWork(this.#matrix));
    takeSides(standing);
    const pulls = pullsOf(standing, level, this.#scratch);
    for (const row of rows) pulls[row] = 0;
    const pick = (values: Float64Array): Float64Array => gather(values, rows, 0, new Float64Array(rows.length));
    const { residuals, sides, weights } = standing;
    return {
      ...splitRows(this.#matrix, rows, pulls),
      residuals: pick(residuals),
      sides: pick(sides),
      weights: pick(weights),
    };
  }

  /** Moves to the vertex if that lowers the loss, and says whether all rows outside the band kept their sides. */
  #adopt({ move }: Vertex, rows: Int32Array, standing: Standing, level: number, coefficients: Float64Array): boolean {
    const { residuals, sides, weights } = standing;
    const moved = this.#matrix.times(move, this.#scratch);
    for (const row of rows) sides[row] = 0;
    let isOptimal = true;
    for (let i = 0; i < moved.length; i++) {
      moved[i] = residuals[i] - moved[i];
      if (sides[i] * moved[i] < 0) isOptimal = false;
    }
    if (isOptimal || totalLoss(moved, weights, level) < totalLoss(residuals, weights, level)) {
      residuals.set(moved);
      addScaled(coefficients, 1, move);
    }
    return isOptimal;
  }

  /** The same vertex of the response itself, without the jitter or the rounding gathered on the way. */
  #exactly(
    vertex: Vertex,
    rows: Int32Array,
    { residuals, weights }: Standing,
    level: number,
    coefficients: Float64Array,
  ): Solution {
    const basis = [...vertex.basis].map((k) => rows[k]);
    const [values, targets] = [basis.map((row) => this.#matrix.row(row)), basis.map((row) => this.#response[row])];
    for (let round = 0; round < 2; round++) passThrough(vertex, values, targets, coefficients);
    this.#residualsOf(coefficients, residuals);
    // Rows that tie with the basis are on the fit too, though rounding puts them a hair to one side.
    const [rounding, reach] = [1e-13 * Math.sqrt(dot(coefficients, coefficients)), this.#reach];
    for (const row of rows) if (Math.abs(residuals[row]) <= rounding * reach[row]) residuals[row] = 0;
    for (const row of basis) residuals[row] = 0;
    return { coefficients, residuals, loss: totalLoss(residuals, weights, level) };
  }
}

function tooMuchWork(): LimitError {
  const remedy = "Ask for fewer quantiles at once, use fewer terms or rows, or run it with ebb/local.";
  return new LimitError("work", `These quantile regressions take more work than one call may. ${remedy}`);
}
