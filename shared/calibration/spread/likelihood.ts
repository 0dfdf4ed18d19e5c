/**
 * The log-likelihood of the openings under Eq. 14, λ⁺ = λ₀⁺ + αX + εX², of which Eq. 8 is the case ε = 0:
 *
 *   ln L = Σ ln λ⁺(just before each opening) − λ₀⁺T − α∫X dt − ε∫X² dt.
 *
 * One pass gives its gradient and Hessian in (λ₀⁺, α, ε, ln β) too. A prime is a derivative in ln β.
 */

import type { Evaluation } from "../../numerics/newton.ts";
import { fade } from "../fade.ts";
import { type Openings, UNSEEN } from "./series.ts";

export const [LAMBDA_PLUS, ALPHA, EPSILON, LOG_BETA] = [0, 1, 2, 3];

/** A running product needs a logarithm only when it nears the range of a double. */
export const isExtreme = (product: number): boolean => product > 1e150 || product < 1e-150;

/** Unless `isQuadratic`, ε must be 0, and the derivatives in it are left out. */
export function openingLikelihood(
  { gaps, sizes, duration }: Openings,
  parameters: Float64Array,
  isQuadratic: boolean,
): Evaluation {
  const a = parameters[LAMBDA_PLUS];
  const alpha = parameters[ALPHA];
  const epsilon = parameters[EPSILON];
  const beta = Math.exp(parameters[LOG_BETA]);
  // biome-ignore format: X, X′, X″; their falls over observed gaps, and those of X²; the sums of the score and of its square
  let x = 0, x1 = 0, x2 = 0,
    fall = 0, fall1 = 0, fall2 = 0, squareFall = 0, squareFall1 = 0, squareFall2 = 0,
    g0 = 0, g1 = 0, g2 = 0, g3 = 0, logs = 0, product = 1,
    h00 = 0, h01 = 0, h11 = 0, h03 = 0, h12 = 0, h13 = 0, h22 = 0, h23 = 0, h33 = 0;
  for (let i = 0; i < gaps.length; i++) {
    const size = sizes[i];
    const b = beta * gaps[i];
    const e = fade(b);
    const y = e * x;
    const y1 = e * (x1 - b * x);
    const y2 = e * (x2 - 2 * b * x1 + (b - 1) * b * x);
    if (size !== UNSEEN) {
      fall += x - y;
      fall1 += x1 - y1;
      fall2 += x2 - y2;
    }
    if (isQuadratic && size !== UNSEEN) {
      squareFall += x * x - y * y;
      squareFall1 += x * x1 - y * y1;
      squareFall2 += x1 * x1 + x * x2 - y1 * y1 - y * y2;
    }
    const jump = size > 0 ? beta * size : 0;
    x = y + jump;
    x1 = y1 + jump;
    x2 = y2 + jump;
    if (size <= 0) continue;

    const lambda = a + (alpha + epsilon * y) * y;
    const slope = alpha + 2 * epsilon * y;
    const s0 = 1 / lambda;
    const s1 = s0 * y;
    const s3 = s0 * slope * y1;
    g0 += s0;
    g1 += s1;
    g3 += s3;
    h00 -= s0 * s0;
    h01 -= s0 * s1;
    h11 -= s1 * s1;
    h03 -= s0 * s3;
    h13 += s0 * y1 - s1 * s3;
    h33 += s0 * slope * y2 - s3 * s3;
    if (isQuadratic) {
      const s2 = s1 * y;
      g2 += s2;
      h12 -= s1 * s2;
      h22 -= s2 * s2;
      h23 += 2 * s1 * y1 - s2 * s3;
      h33 += 2 * epsilon * s0 * y1 * y1;
    }
    product *= lambda;
    if (isExtreme(product)) {
      logs += Math.log(product);
      product = 1;
    }
  }
  // X falls at the rate β and X² at 2β, so their integrals are their falls over those rates.
  const [area, area1, area2] = overRate(beta, fall, fall1, fall2);
  const [square, square1, square2] = overRate(2 * beta, squareFall, 2 * squareFall1, 2 * squareFall2);
  h13 -= area1;
  h23 -= square1;
  h33 -= alpha * area2 + epsilon * square2;
  return {
    value: logs + Math.log(product) - a * duration - alpha * area - epsilon * square,
    gradient: Float64Array.of(g0 - duration, g1 - area, g2 - square, g3 - alpha * area1 - epsilon * square1),
    hessian: Float64Array.of(h00, h01, h11, h03, h01, h11, h12, h13, h11, h12, h22, h23, h03, h13, h23, h33),
  };
}

/** f/r and its two derivatives, from those of f, for a rate r in proportion to β. */
const overRate = (rate: number, f: number, f1: number, f2: number): number[] => [
  f / rate,
  (f1 - f) / rate,
  (f2 - 2 * f1 + f) / rate,
];
