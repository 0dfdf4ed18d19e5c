/** The deterministic part of Eq. 15: dX = β(λ(X) − X)dt, with λ(X) = λ₀⁺ + αX + εX². */
import { Table } from "../../table/table.ts";
import type { QuadraticRates } from "../parameters.ts";

export const intensity = ({ lambdaPlus, alpha, epsilon }: QuadraticRates, x: number): number =>
  lambdaPlus + alpha * x + epsilon * x * x;

/** λ(x) − x */
export const excess = ({ lambdaPlus, alpha, epsilon }: QuadraticRates, x: number): number =>
  lambdaPlus + (alpha - 1 + epsilon * x) * x;

const excessSlope = ({ alpha, epsilon }: QuadraticRates, x: number): number => alpha - 1 + 2 * epsilon * x;

export const discriminant = ({ lambdaPlus, alpha, epsilon }: QuadraticRates): number =>
  (1 - alpha) ** 2 - 4 * lambdaPlus * epsilon;

/** Eq. 16. At α = 1 its constant term is infinite, and is left out. */
function potential({ lambdaPlus, alpha, beta, epsilon }: QuadraticRates, x: number): number {
  const well = alpha === 1 ? -lambdaPlus * x : ((1 - alpha) / 2) * (x - lambdaPlus / (1 - alpha)) ** 2;
  return beta * (well - (epsilon / 3) * x ** 3);
}

export interface FixedPoints {
  readonly xEquilibrium: number;
  readonly xBarrier: number;
}

/** The bottom of the well and the top of the barrier, where there are such. */
export function fixedPoints(rates: QuadraticRates): FixedPoints | undefined {
  if (rates.alpha >= 1 || discriminant(rates) <= 0) return undefined;
  const sum = 1 - rates.alpha + Math.sqrt(discriminant(rates));
  return { xEquilibrium: (2 * rates.lambdaPlus) / sum, xBarrier: sum / (2 * rates.epsilon) };
}

const CURVE_POINTS = 101;

/** Fig. 10: the potential out to half as far again as the barrier, or without one, well into the fall. */
export function potentialCurve(rates: QuadraticRates): Table {
  const end = 1.5 * (fixedPoints(rates)?.xBarrier ?? 2 * Math.sqrt(rates.lambdaPlus / rates.epsilon));
  const x = Float64Array.from({ length: CURVE_POINTS }, (_, i) => (end * i) / (CURVE_POINTS - 1));
  return Table.of({ x, potential: x.map((at) => potential(rates, at)) });
}

/** The size of the noise beside the drift. `runAwayTime` errs by about its square. */
const noiseShare = (rates: QuadraticRates, x: number): number =>
  (rates.beta * intensity(rates, x) * excessSlope(rates, x)) / excess(rates, x) ** 2;

/** An x well beyond any barrier, from which the noise is at most the given share. */
export function runAwayStart(rates: QuadraticRates, share: number): number {
  let x = Math.max(64 * rates.beta, (2 * (1 - rates.alpha)) / rates.epsilon);
  while (noiseShare(rates, x) >= share) x *= 1.05;
  return x;
}

/**
 * The mean time for X to reach infinity from far beyond the barrier: the integral from x to ∞ of
 * 1/(βq) + λq′/(2q³), where q = λ − x. The second term is the first correction for noise.
 */
export function runAwayTime(rates: QuadraticRates, x: number): number {
  const { beta, epsilon } = rates;
  const [q, slope, delta] = [excess(rates, x), excessSlope(rates, x), discriminant(rates)];
  const [root, u] = [Math.sqrt(Math.abs(delta)), delta / slope ** 2];
  const angle = delta > 0 ? Math.log1p((root * (slope + root)) / (2 * epsilon * q)) : 2 * Math.atan2(root, slope);
  const ofInverse = delta === 0 ? 2 / slope : angle / root;
  const ofInverseSquare =
    Math.abs(u) < 1e-4
      ? ((8 * epsilon) / slope ** 3) * (1 / 3 + (2 / 5) * u + (3 / 7) * u * u)
      : (slope / q - 2 * epsilon * ofInverse) / delta;
  return ofInverse / beta + 1 / (2 * q) + x / (4 * q * q) + ofInverseSquare / 4;
}
