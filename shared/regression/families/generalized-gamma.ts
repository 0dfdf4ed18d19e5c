import type { Family } from "./family.ts";
import { logGamma } from "./log-gamma.ts";
import type { Point } from "./point.ts";

function place(point: Point, nu: number): void {
  point.location = point.eta[0];
  point.setLogScale(point.eta[1]);
  point.shape = point.scale * nu;
}

/** The shape q = σν moves with ln σ at the rate q, and with ν at the rate σ. */
function pullBack({ scale, shape, gradient, hessian }: Point): void {
  const byShape = gradient[2];
  const mixed = byShape + hessian[4] + shape * hessian[5];
  gradient[1] += shape * byShape;
  gradient[2] = scale * byShape;
  hessian[1] += shape * hessian[3];
  hessian[2] += shape * (hessian[4] + mixed);
  hessian[3] *= scale;
  hessian[4] = scale * mixed;
  hessian[5] *= scale * scale;
}

/** Eq. 13. It is the lognormal at ν = 0, the gamma at ν = 1 and the Weibull at σν = 1. */
export const generalizedGamma: Family = {
  parameters: ["mu", "sigma", "nu"],
  link: "log",
  logResponse: true,
  law: logGamma,
  freeShape: true,
  place: (point) => place(point, point.eta[2]),
  pullBack,
};

/** Eq. 5, with mean μ and variance μ²σ². */
export const gamma: Family = { ...generalizedGamma, parameters: ["mu", "sigma"], place: (point) => place(point, 1) };
