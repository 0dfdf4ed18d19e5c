/** Whether the grid settles each exponent, and if not, why. */

import { type Note, warning } from "../../notes.ts";
import { type Estimate, withInterval } from "../../numerics/estimate.ts";
import { significant } from "../../numerics/rounding.ts";
import { median } from "../../numerics/select.ts";
import { EXPONENT_RANGE, type Exponents, type JointFit, ScalingForm } from "./exponents.ts";
import type { MeasuredPeak } from "./noise.ts";

export interface Exponent extends Estimate {
  readonly settled: boolean;
}

interface Evidence {
  readonly peaks: readonly MeasuredPeak[];
  readonly fit: JointFit;
  readonly misfit: number;
  readonly estimates: Record<keyof Exponents, Estimate>;
  readonly trimmed: readonly (Exponents & { without: "size" | "horizon" })[];
}

/** An estimate is settled when it is known to this share of itself. */
const PRECISION = 0.2;

/** With fewer peaks the three relations have nothing left over to test them. */
const LEAST_PEAKS = 6;

const MAX_STEP = 0.6;

/** Fewer peaks than three sizes at three horizons say too little to overrule the whole grid. */
const LEAST_TRIMMED = 9;

/** Over a narrower range of sizes or horizons, a correction to scaling passes for a change of exponent. */
const LEAST_SPAN = 8;

/** Above this misfit, corrections to scaling stand out from the noise. */
const VISIBLE_MISFIT = 1.5;

/** The fits without the smallest size and without the shortest horizon, where corrections to scaling are greatest. */
export function trimmedFits(peaks: readonly MeasuredPeak[]): Evidence["trimmed"] {
  return (["size", "horizon"] as const).flatMap((name) => {
    const values = [...new Set(peaks.map(({ curve }) => curve[name]))];
    const kept = peaks.filter(({ curve }) => curve[name] > Math.min(...values));
    return values.length > 2 && kept.length >= LEAST_TRIMMED ? [{ ...new ScalingForm(kept).fit(), without: name }] : [];
  });
}

/** Why this grid cannot show that corrections to scaling are small. A check that cannot be made has not been passed. */
function doubtOfLimit({ peaks, misfit, trimmed }: Evidence): string | undefined {
  for (const name of ["size", "horizon"] as const) {
    const values = peaks.map(({ curve }) => curve[name]);
    const span = Math.max(...values) / Math.min(...values);
    if (span < LEAST_SPAN) {
      return `its ${name}s span a factor of only ${significant(span, 3)}, so add larger ones until they span ${LEAST_SPAN}`;
    }
    if (!trimmed.some(({ without }) => without === name))
      return `too few peaks are left to check it without the smallest ${name}, so add sizes and horizons`;
  }
  if (misfit > VISIBLE_MISFIT) return "the peaks stray from the scaling form, so move to larger sizes and horizons";
}

function ownDoubtOf(name: keyof Exponents, evidence: Evidence): string | undefined {
  const { peaks, fit, trimmed } = evidence;
  const { estimate, low, high } = evidence.estimates[name];
  const step = median(Float64Array.from(peaks, ({ step }) => step));
  // The width of the peaks is the scale on which α* matters.
  const peakWidth = Math.exp(median(Float64Array.from(peaks, ({ peak }) => peak.logWidth)));
  const allowed = PRECISION * Math.max(Math.abs(estimate), name === "alphaStar" ? peakWidth : 0);
  if (peaks.every(({ curve }) => curve.size === peaks[0].curve.size))
    return name === "eta" ? "it needs several sizes" : "with one size, it assumes that size no longer matters";
  if (name === "eta" && !fit.dependsOnSize) return "the peaks do not move with the size, so add smaller sizes";
  if (peaks.length < LEAST_PEAKS) return `it rests on only ${peaks.length} peaks, so add sizes and horizons`;
  if (step > MAX_STEP) return "the peaks fall between the feedback values, so put those closer together";
  const isSought = name === "zeta" || name === "eta";
  if (isSought && (low < 1.05 * EXPONENT_RANGE.from || high > EXPONENT_RANGE.to / 1.05)) {
    return `its interval reaches an end of the range searched, ${EXPONENT_RANGE.from} to ${EXPONENT_RANGE.to}`;
  }
  if (high - low > 2 * allowed) return "its interval is wide, so add replicas or widen the range of sizes and horizons";
  const moved = trimmed.find((other) => Math.abs(other[name] - estimate) > Math.max(allowed, high - low));
  if (moved)
    return `it moves to ${moved[name].toPrecision(3)} without the smallest ${moved.without}, so add larger ones`;
  // The heights change by powers of T, beside which a correction of some percent is nothing.
  return name === "gamma" ? undefined : doubtOfLimit(evidence);
}

/** ζ and α* come from one fit with η. Noise that leaves η open also hides the corrections to scaling, which bias all three. */
function doubtOf(name: keyof Exponents, evidence: Evidence): string | undefined {
  const doubt = ownDoubtOf(name, evidence);
  if (doubt || name === "gamma" || !evidence.fit.dependsOnSize || !ownDoubtOf("eta", evidence)) return doubt;
  return "it is fitted together with eta, so settle that first";
}

export function judge(name: keyof Exponents, evidence: Evidence, notes: Note[]): Exponent {
  const doubt = doubtOf(name, evidence);
  if (doubt) notes.push(warning("unsettled-exponent", `This grid does not settle ${name}: ${doubt}.`));
  const isUnknown = name === "eta" && !evidence.fit.dependsOnSize;
  return { ...(isUnknown ? withInterval(Number.NaN, Number.NaN) : evidence.estimates[name]), settled: !doubt };
}
