import type { Point } from "./point.ts";

export const parameterNames = ["mu", "sigma", "nu"] as const;
export type Parameter = (typeof parameterNames)[number];
export type Link = "log" | "identity";

/** ln E exp(tw), and its derivatives by t and by the shape. */
export interface Cumulant {
  readonly value: number;
  readonly byArgument: number;
  readonly byShape: number;
}

/** The law of w = (y − location)/scale. */
export interface StandardLaw {
  logSurvival(w: number, shape: number): number;
  inverseLogSurvival(logSurvival: number, shape: number): number;
  cumulant(t: number, shape: number): Cumulant;
  /** The log of the share of E exp(tw) that comes from beyond w. */
  logTiltedSurvival(w: number, t: number, shape: number): number;
}

/** A family maps its predictors to a location, a scale and a shape. All else follows from its standard law. */
export interface Family {
  readonly parameters: readonly Parameter[];
  /** The link of μ (Table 3). That of σ is always the logarithm, and that of ν the identity. */
  readonly link: Link;
  /** Whether y is the logarithm of the response, or the response itself. */
  readonly logResponse: boolean;
  readonly law: StandardLaw;
  /** Whether the shape moves with the predictors. */
  readonly freeShape: boolean;
  /** Sets the point's location, scale and shape from its predictors. */
  place(point: Point): void;
  /** The chain rule: turns the point's derivatives by location, log scale and shape into those by the predictors. */
  pullBack(point: Point): void;
}

/** The same family with the other link for μ. */
export function withLink(family: Family, link: Link): Family {
  if (link === family.link) return family;
  return {
    ...family,
    link,
    place(point) {
      const eta = point.eta[0];
      point.eta[0] = link === "log" ? Math.exp(eta) : Math.log(eta);
      family.place(point);
      point.eta[0] = eta;
    },
    pullBack(point) {
      family.pullBack(point);
      const { eta, gradient, hessian } = point;
      const slope = link === "log" ? Math.exp(eta[0]) : 1 / eta[0];
      const bend = link === "log" ? slope : -slope * slope;
      hessian[0] = slope * slope * hessian[0] + bend * gradient[0];
      hessian[1] *= slope;
      hessian[3] *= slope;
      gradient[0] *= slope;
    },
  };
}
