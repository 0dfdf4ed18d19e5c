import type { Family } from "./family.ts";
import { logGamma } from "./log-gamma.ts";

/** ln τ is normal with mean μ and standard deviation σ. */
export const lognormal: Family = {
  parameters: ["mu", "sigma"],
  link: "identity",
  logResponse: true,
  law: logGamma,
  freeShape: false,
  place(point) {
    point.location = point.eta[0];
    point.setLogScale(point.eta[1]);
    point.shape = 0;
  },
  pullBack() {},
};

export const gaussian: Family = { ...lognormal, logResponse: false };
