import { digamma, lnGamma, trigamma } from "../../numerics/special.ts";
import type { Family } from "./family.ts";
import { logGamma } from "./log-gamma.ts";

/** Eq. 6, with mean μ and shape σ: ln τ has the scale 1/σ and the location ln β = ln μ − ln Γ(1 + 1/σ). */
export function weibull(): Family {
  // ln Γ(1 + scale) and its derivatives by the log scale, kept until the scale changes.
  const shift = { scale: Number.NaN, value: 0.5, slope: 0.5, bend: 0.5 };
  return {
    parameters: ["mu", "sigma"],
    link: "log",
    logResponse: true,
    law: logGamma,
    freeShape: false,
    place(point) {
      point.setLogScale(-point.eta[1]);
      const { scale } = point;
      if (scale !== shift.scale) {
        shift.scale = scale;
        shift.value = lnGamma(1 + scale);
        shift.slope = scale * digamma(1 + scale);
        shift.bend = shift.slope + scale * scale * trigamma(1 + scale);
      }
      point.location = point.eta[0] - shift.value;
      point.shape = 1;
    },
    pullBack({ gradient, hessian }) {
      const { slope, bend } = shift;
      hessian[2] += slope * (slope * hessian[0] - 2 * hessian[1]) - bend * gradient[0];
      hessian[1] = slope * hessian[0] - hessian[1];
      gradient[1] = slope * gradient[0] - gradient[1];
    },
  };
}
