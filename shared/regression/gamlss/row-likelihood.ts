import type { Family } from "../families/family.ts";
import { LogGammaTerms } from "../families/log-gamma.ts";
import type { Point } from "../families/point.ts";

/** One row's log-likelihood, and its derivatives by the predictors. */
export class RowLikelihood {
  private readonly family: Family;
  private readonly terms = new LogGammaTerms();

  constructor(family: Family) {
    this.family = family;
  }

  /** With w = (y − location)/scale: ln f(w) − ln scale − y for a duration, and ln S(w) for a censored one. */
  evaluate(point: Point, derivatives: boolean): void {
    const { family, terms } = this;
    family.place(point);
    const { y, censored, shape, gradient, hessian } = point;
    const inverse = 1 / point.scale;
    const w = (y - point.location) * inverse;
    if (censored) terms.survival(w, shape, derivatives && family.freeShape);
    else terms.density(w, shape);
    point.value = censored ? terms.value : terms.value - point.logScale - (family.logResponse ? y : 0);
    if (!derivatives) return;

    const stretch = terms.w + w * terms.ww;
    gradient[0] = -inverse * terms.w;
    gradient[1] = -w * terms.w - (censored ? 0 : 1);
    gradient[2] = terms.q;
    hessian[0] = inverse * inverse * terms.ww;
    hessian[1] = inverse * stretch;
    hessian[2] = w * stretch;
    hessian[3] = -inverse * terms.wq;
    hessian[4] = -w * terms.wq;
    hessian[5] = terms.qq;
    family.pullBack(point);
  }
}
