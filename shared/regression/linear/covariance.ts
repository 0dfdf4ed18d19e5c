/** The covariance of a least-squares fit's working coefficients and ln σ. */
import { invertCholesky } from "../../numerics/cholesky.ts";
import { addScaled, sandwich } from "../../numerics/dense.ts";
import { type Covariance, scoreCovariance } from "../dependence/covariance.ts";
import { type ScorePart, scoreProducts, scoresOf } from "../dependence/parts.ts";
import { onesOf } from "../design/columns.ts";
import type { Frame } from "../design/frame.ts";
import { blockDiagonal } from "../model.ts";
import type { LeastSquares } from "./least-squares.ts";

/** s² (ZᵀWZ)⁻¹, or with censored rows the inverse information, scaled by n/(n − p) as s² is. */
function classicalCovariance({ rowCount, designs }: Frame, { rss, completion }: LeastSquares): Float64Array {
  const df = rowCount - designs.mu.names.length;
  if (completion) return completion.covariance.map((entry) => (entry * rowCount) / df);
  const ofMean = invertCholesky(designs.mu.factor).map((entry) => (entry * rss) / df);
  return blockDiagonal(ofMean, Float64Array.of(1 / (2 * df)));
}

/** Of the normal log-likelihood at s², with what is unseen of a censored row at its expectation. */
function scoreParts({ weights, rowCount, designs }: Frame, solution: LeastSquares): ScorePart[] {
  const { coefficients, target, rss, completion } = solution;
  const { matrix } = designs.mu;
  const precision = (rowCount - matrix.columnCount) / rss;
  const byMean = addScaled(matrix.times(coefficients), -1, target);
  const byScale = new Float64Array(rowCount);
  for (let i = 0; i < rowCount; i++) {
    const weighted = byMean[i] * (weights ? weights[i] : 1);
    byScale[i] = (weighted * byMean[i] + (completion ? completion.unseen[i] : 0) - rss / rowCount) * precision;
    byMean[i] = -weighted * precision;
  }
  return [
    { matrix, slopes: byMean, start: 0 },
    { matrix: onesOf(rowCount), slopes: byScale, start: matrix.columnCount },
  ];
}

/** White's errors are scaled by n/(n − p), and clustered ones by (n − 1)/(n − p), as in R's sandwich. */
export function linearCovariance(frame: Frame, solution: LeastSquares, isRobust: boolean): Covariance {
  const { rowCount, grouping, weights, designs } = frame;
  const size = designs.mu.names.length + 1;
  const residualDf = rowCount - size + 1;
  const classical = classicalCovariance(frame, solution);
  if (!(grouping || isRobust) || solution.rss === 0) return { covariance: classical, df: residualDf };
  const parts = scoreParts(frame, solution);
  const bread = classical.map((entry) => entry * Math.sqrt((rowCount - (grouping ? 1 : 0)) / residualDf));
  const independent = isRobust ? sandwich(bread, scoreProducts(parts, size)) : classical;
  return scoreCovariance(grouping, { bread, independent, residualDf, ...scoresOf(parts, size, weights) });
}
