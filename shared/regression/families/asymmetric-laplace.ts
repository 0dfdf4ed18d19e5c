import { logComplement } from "../../numerics/special.ts";
import type { Family, StandardLaw } from "./family.ts";
import { lognormal } from "./lognormal.ts";

/** Eq. 24, whose shape p is the level of the quantile that μ describes. */
const law: StandardLaw = {
  logSurvival: (w, p) => (w > 0 ? Math.log1p(-p) - p * w : logComplement(Math.log(p) + (1 - p) * w)),
  inverseLogSurvival: (logS, p) =>
    logS < Math.log1p(-p) ? (Math.log1p(-p) - logS) / p : (logComplement(logS) - Math.log(p)) / (1 - p),
  cumulant: (t, p) => ({
    value: t < p ? Math.log((p * (1 - p)) / ((p - t) * (1 - p + t))) : Infinity,
    byArgument: 1 / (p - t) - 1 / (1 - p + t),
    byShape: 0,
  }),
  logTiltedSurvival: (w, t, p) => law.logSurvival(w, p - t),
};

/** For predictions and checks. Its density has a corner, so the quantile solver fits it and Newton's method does not. */
export const asymmetricLaplace = (level: number): Family => ({
  ...lognormal,
  law,
  place(point) {
    lognormal.place(point);
    point.shape = level;
  },
});
