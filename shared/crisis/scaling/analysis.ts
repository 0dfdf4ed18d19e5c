/** Finite-size scaling (section 3.3 and appendix B) of any model's susceptibility. */

import { randomNormal } from "d3-random";
import { InputError, LimitError } from "../../errors.ts";
import { mapSteps, type Steps } from "../../memory.ts";
import { info, type Note, notesAmong, warning } from "../../notes.ts";
import type { Estimate } from "../../numerics/estimate.ts";
import { openStream } from "../../numerics/random.ts";
import { sampleQuantile } from "../../numerics/select.ts";
import { mean, sum } from "../../numerics/sums.ts";
import { Table } from "../../table/table.ts";
import { MULTIPLY_ADD } from "../../work.ts";
import { type Cells, type Curve, curvesOf } from "./cells.ts";
import { type Collapse, collapsedCurves, collapseOf, collapseWork } from "./collapse.ts";
import { byFeature, type Exponents, features, type JointFit, jointFitWork, ScalingForm } from "./exponents.ts";
import { type MeasuredPeak, measurePeaks, type Resampling } from "./noise.ts";
import { type Exponent, judge, trimmedFits } from "./verdict.ts";

export interface ScalingOptions extends Omit<Resampling, "normal"> {
  readonly seed: number;
  /** The most work allowed. */
  readonly work: number;
}

export interface ScalingAnalysis extends Collapse, Readonly<Record<keyof Exponents, Exponent>> {
  /** The scatter of the peaks about the scaling form, over their noise. */
  readonly misfit: number;
  readonly peaks: Table;
  readonly curves: Table;
  readonly notes: Note[];
}

const ROW_WORK = 400 * MULTIPLY_ADD;
const PEAK_WORK = 20_000 * MULTIPLY_ADD;
const LISTED_CURVES = 8;

/** Above this, the scatter is more than noise explains. */
const MISFIT = 2;

const resampleWork = (curves: readonly Curve[], rows: number): number => rows * ROW_WORK + curves.length * PEAK_WORK;

function checkWork(curves: readonly Curve[], rows: number, { resamples, work }: ScalingOptions): void {
  const horizons = new Set(curves.map(({ horizon }) => horizon)).size;
  const each = jointFitWork(curves.length) + resampleWork(curves, rows);
  const most = Math.floor((work - collapseWork(Math.min(horizons, curves.length), rows)) / each) - 10;
  if (resamples <= most) return;
  const remedy =
    most >= 20 ? `Give at most ${most} resamples, or fewer curves.` : "Give fewer sizes, horizons or rows.";
  const task = `${resamples} resamples of ${curves.length} curves in ${rows} rows`;
  throw new LimitError("work", `${task} are past the work limit. ${remedy}`, { field: "resamples" });
}

function leftOut({ susceptibility }: Cells, curves: readonly Curve[], peaks: readonly MeasuredPeak[]): Note[] {
  const empty = susceptibility.filter(Number.isNaN).length;
  const measured = new Set(peaks.map(({ curve }) => curve));
  const names = curves.filter((curve) => !measured.has(curve)).map(({ size, horizon }) => `(${size}, ${horizon})`);
  const listed = names.slice(0, LISTED_CURVES).join(", ") + (names.length > LISTED_CURVES ? ", …" : "");
  const ofRows = `${empty} of ${susceptibility.length} rows have no susceptibility, and are left out.`;
  const ofCurves =
    `${names.length} of ${curves.length} curves are left out, as the feedback values do not enclose their peak of ` +
    `susceptibility or are too far apart to show it. Their (size, horizon): ${listed}.`;
  return notesAmong(empty > 0 && info("empty-rows", ofRows), names.length > 0 && warning("curves-left-out", ofCurves));
}

/** The peaks of the largest size that has them at two horizons or more. */
const atLargestSize = (peaks: readonly MeasuredPeak[]): MeasuredPeak[] | undefined =>
  [...Map.groupBy(peaks, ({ curve }) => curve.size).values()].findLast((group) => group.length >= 2);

/** The interval is the central 95% of the resamples, stretched to hold the estimate. */
function resampled<Fit>(fit: Fit, refits: readonly Fit[], of: (fit: Fit) => number): Estimate {
  const sorted = Float64Array.from(refits, of).sort();
  const [estimate, centre] = [of(fit), mean(sorted)];
  return {
    estimate,
    standardError: Math.sqrt(sum(sorted.map((value) => (value - centre) ** 2)) / (sorted.length - 1)),
    low: Math.min(estimate, sampleQuantile(sorted, 0.025)),
    high: Math.max(estimate, sampleQuantile(sorted, 0.975)),
  };
}

/** The fit of each resample. Scatter that the resamples do not show is added to them, so a poor fit has wide intervals. */
function bootstrap(peaks: readonly MeasuredPeak[], { scatter }: JointFit, normal: () => number): Steps<JointFit[]> {
  return mapSteps(peaks[0].resamples.keys(), function* (index) {
    yield jointFitWork(peaks.length);
    // A coarse grid errs the same way at each peak, in part.
    const shared = byFeature(normal);
    const observations = peaks.map(({ curve, resamples, variance, gridError }) => {
      const peak = byFeature((feature) => {
        const ofGrid = gridError[feature] * (shared[feature] + normal()) * Math.SQRT1_2;
        const ofMisfit = Math.sqrt(Math.max(0, scatter[feature] - 1) * variance[feature]) * normal();
        return resamples[index][feature] + ofGrid + ofMisfit;
      });
      return { curve, peak, variance };
    });
    return new ScalingForm(observations).fit();
  });
}

function peakTable(peaks: readonly MeasuredPeak[], { zeta, eta, alphaStar }: Exponents): Table {
  const intervals = peaks.map(({ peak, resamples }) => resampled(peak, resamples, ({ alphaM }) => alphaM));
  return Table.of({
    size: peaks.map(({ curve }) => curve.size),
    horizon: peaks.map(({ curve }) => curve.horizon),
    alphaM: peaks.map(({ peak }) => peak.alphaM),
    alphaMLow: intervals.map(({ low }) => low),
    alphaMHigh: intervals.map(({ high }) => high),
    susceptibility: peaks.map(({ peak }) => Math.exp(peak.logHeight)),
    width: peaks.map(({ peak }) => Math.exp(peak.logWidth)),
    x: peaks.map(({ curve }) => curve.size * curve.horizon ** (-1 / eta)),
    y: peaks.map(({ curve, peak }) => curve.horizon ** (1 / zeta) * (peak.alphaM - alphaStar)),
  });
}

const byExponent = <T>(make: (name: keyof Exponents) => T): Record<keyof Exponents, T> => ({
  gamma: make("gamma"),
  zeta: make("zeta"),
  eta: make("eta"),
  alphaStar: make("alphaStar"),
});

export function* analyzeScaling(cells: Cells, options: ScalingOptions): Steps<ScalingAnalysis> {
  const curves = curvesOf(cells);
  checkWork(curves, cells.alpha.length, options);
  const normal = randomNormal.source(openStream(options.seed))();
  const peaks = yield* measurePeaks(curves, cells, { ...options, normal }, resampleWork(curves, cells.alpha.length));
  const notes = leftOut(cells, curves, peaks);
  const largest = atLargestSize(peaks);
  if (!largest) {
    const need = "Scaling needs the peak of susceptibility at two horizons or more of one size.";
    const remedy = "Vary the size and the horizon, with feedback values on both sides of each peak.";
    throw new InputError([need, ...notes.map(({ message }) => message), remedy].join(" "));
  }

  const form = new ScalingForm(peaks);
  const fit = form.fit();
  const misfit = Math.sqrt(Math.max(...features.map((feature) => fit.scatter[feature])));
  if (misfit > MISFIT) {
    const message =
      `The peaks stray from the scaling form by ${misfit.toPrecision(2)} times their noise. The intervals allow for ` +
      "that, but the exponents are those of this range of sizes and horizons, and may drift beyond it.";
    notes.push(warning("scaling-misfit", message));
  }
  const refits = yield* bootstrap(peaks, fit, normal);
  const estimateOf = (name: keyof Exponents): Estimate => resampled(fit, refits, (found) => found[name]);
  const evidence = { peaks, fit, misfit, estimates: byExponent(estimateOf), trimmed: trimmedFits(peaks) };
  const estimates = byExponent((name) => judge(name, evidence, notes));
  const exponents = byExponent((name) => estimates[name].estimate);
  return {
    ...estimates,
    misfit,
    ...collapseOf(largest, cells, form),
    peaks: peakTable(peaks, exponents),
    curves: collapsedCurves(peaks, cells, exponents),
    notes,
  };
}

/** The memory of an analysis: its rows, and as many resamples of peaks as its work allows. */
export const scalingBytes = (rows: number, work: number): number => 250 * rows + work / (2500 * MULTIPLY_ADD);
