/** What the kernels of Eq. 1 say. They are given times the mean of Qᵢ, as in Fig. 2, so a norm counts direct offspring. */
import { dot, multiplyTransposed, quadraticForm, rowOf } from "../../numerics/dense.ts";
import { type Estimate, nonNegative, withInterval } from "../../numerics/estimate.ts";
import { criticalValue, twoSidedP } from "../../numerics/test-distributions.ts";
import { tableOfRows } from "../../table/flatten.ts";
import type { Table } from "../../table/table.ts";
import { bookTerms } from "../events/book-state.ts";
import { type Events, LIMIT, RESUMED } from "../events/events.ts";
import { deltaMethod, errorOf } from "../information.ts";
import type { HawkesFit } from "./fit.ts";
import { type ParameterLayout, priceTerms } from "./layout.ts";
import type { BinnedKernels } from "./nonparametric.ts";
import { QueueFactors } from "./process.ts";

const SQUARINGS = 40;

const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Gelfand's formula, ρ = lim ‖Aⁿ‖^(1/n), by repeated squaring. It holds for entries of either sign. */
export function spectralRadius(matrix: Float64Array): number {
  const size = Math.sqrt(matrix.length);
  let [power, logRadius] = [matrix, 0];
  for (let step = 0; step < SQUARINGS; step++) {
    const norm = Math.hypot(...power);
    if (norm === 0) return 0;
    logRadius += Math.log(norm) / 2 ** step;
    const unit = power.map((entry) => entry / norm);
    power = new Float64Array(matrix.length);
    for (let i = 0; i < size; i++) power.set(multiplyTransposed(unit, rowOf(unit, size, i)), i * size);
  }
  return Math.exp(logRadius);
}

/** A kernel φᵢⱼ, by its target i and source j. */
type Kernel = readonly [target: number, source: number];

/** Q̄ᵢ, with the two sides pooled, at parameters near the fitted ones. */
export type MeanFactor = (type: number, x?: Float64Array) => number;

export function meanFactorOf(events: Events, fit: HawkesFit): MeanFactor {
  const { layout, parameters } = fit;
  const queues = new QueueFactors(fit);
  const [totals, slopes] = [new Float64Array(layout.systems), new Float64Array(layout.parameters)];
  for (let row = 1; row < events.times.length; row++) {
    queues.seeRow(events, row - 1);
    for (let type = 0; (events.fired[row] & RESUMED) === 0 && type < layout.types; type++) {
      const area = queues.factorOf(type) * (events.times[row] - events.times[row - 1]);
      const first = layout.bookTermOf(type, 0);
      totals[layout.systemOf(type)] += area;
      for (let k = 0; k < layout.bookTerms; k++) slopes[first + k] += area * queues.book.termOf(type, k);
    }
  }
  return (type, x = parameters) => {
    const first = layout.bookTermOf(type, 0);
    let total = totals[layout.systemOf(type)];
    for (let j = first; j < first + layout.bookTerms; j++) total += slopes[j] * (x[j] - parameters[j]);
    return total / events.duration / (layout.types / layout.systems);
  };
}

/** Q̄ᵢ∫φᵢⱼ is linear in the weights. This is its gradient, where `part(k)` is the integral of the k-th term of φ. */
function contrastOf(mean: MeanFactor, layout: ParameterLayout, [i, j]: Kernel, part: (k: number) => number) {
  const contrast = new Float64Array(layout.parameters);
  for (const k of upTo(layout.decays)) contrast[layout.weightOf(i, layout.featureOf(j, k))] = mean(i) * part(k);
  return contrast;
}

const linearEstimate = (contrast: Float64Array, x: Float64Array, covariance: Float64Array): Estimate =>
  withInterval(dot(contrast, x), Math.sqrt(quadraticForm(covariance, contrast)));

const kernelsOf = (targets: number, sources: number): Kernel[] =>
  upTo(targets).flatMap((i) => upTo(sources).map((j): Kernel => [i, j]));

const namesOf = ({ types }: Events, [i, j]: Kernel) => ({ target: types[i], source: types[j] });

function normOf(mean: MeanFactor, layout: ParameterLayout, [i, j]: Kernel, x: Float64Array): number {
  let weights = 0;
  for (let k = 0; k < layout.decays; k++) weights += x[layout.weightOf(i, layout.featureOf(j, k))];
  return mean(i, x) * weights;
}

export function radiusOf(mean: MeanFactor, { layout, parameters, covariance }: HawkesFit): Estimate {
  const kernels = kernelsOf(layout.types, layout.types);
  const radiusAt = (x: Float64Array): number =>
    spectralRadius(Float64Array.from(kernels, (kernel) => normOf(mean, layout, kernel, x)));
  const { estimate, standardError } = deltaMethod(radiusAt, parameters, covariance);
  // Noise alone gives a matrix a radius, so the interval reaches 0 unless some norm is shown to be above 0.
  const norms = kernelsOf(layout.systems, layout.types).map((kernel) =>
    linearEstimate(
      contrastOf(mean, layout, kernel, () => 1),
      parameters,
      covariance,
    ),
  );
  const critical = criticalValue(1 - 0.05 / norms.length);
  const interval = nonNegative(estimate, standardError);
  return norms.some((norm) => norm.estimate > critical * norm.standardError) ? interval : { ...interval, low: 0 };
}

/** Q̄ᵢ Σ height × span over the bins of one kernel. */
function binnedSum(
  mean: MeanFactor,
  { layout, systems }: BinnedKernels,
  kernel: Kernel,
  span: (bin: number) => number,
) {
  const system = layout.systemOf(kernel[0]);
  const contrast = rowOf(contrastOf(mean, layout, kernel, span), layout.features, system);
  const { estimate, standardError } = linearEstimate(contrast, systems[system].heights, systems[system].covariance);
  return { nonParametric: estimate, nonParametricError: standardError };
}

/** The matrix of Fig. 2, by both methods. */
export function normTable(
  events: Events,
  mean: MeanFactor,
  { layout, parameters, covariance }: HawkesFit,
  binned: BinnedKernels,
): Table {
  const widthOf = (bin: number): number => binned.edges[bin + 1] - binned.edges[bin];
  const rows = kernelsOf(layout.types, layout.types).map((kernel) => {
    const { estimate: norm, ...error } = deltaMethod((x) => normOf(mean, layout, kernel, x), parameters, covariance);
    return { ...namesOf(events, kernel), norm, ...error, ...binnedSum(mean, binned, kernel, widthOf) };
  });
  return tableOfRows(rows);
}

/** Each kernel's mean height in each bin of lag, by both methods. */
export function curveTable(
  events: Events,
  mean: MeanFactor,
  { layout, parameters }: HawkesFit,
  binned: BinnedKernels,
): Table {
  const rates = layout.ratesOf(parameters).subarray(1);
  const rows = kernelsOf(layout.systems, layout.types).flatMap((kernel) =>
    binned.edges.slice(1).map((to, bin) => {
      const from = binned.edges[bin];
      const height = (k: number): number => (Math.exp(-rates[k] * from) - Math.exp(-rates[k] * to)) / (to - from);
      const parametric = dot(contrastOf(mean, layout, kernel, height), parameters);
      const steps = binnedSum(mean, binned, kernel, (other) => Number(other === bin));
      return { ...namesOf(events, kernel), lagFrom: from, lagTo: to, parametric, ...steps };
    }),
  );
  return tableOfRows(rows);
}

/** θ itself, for the bid's types. */
export function weightTable({ types }: Events, { layout, parameters, covariance }: HawkesFit): Table {
  const rates = layout.ratesOf(parameters);
  const terms = [
    { term: "baseline", decay: Number.NaN },
    ...upTo(layout.decays).flatMap((k) => types.map((term) => ({ term, decay: rates[k + 1] }))),
    ...(layout.hasPrice ? priceTerms.map((term) => ({ term, decay: rates[layout.decays + 1] })) : []),
  ];
  const rows = upTo(layout.firstDecay).map((j) => ({
    target: types[Math.floor(j / layout.features)],
    ...terms[j % layout.features],
    ...withInterval(parameters[j], errorOf(covariance, j)),
  }));
  return tableOfRows(rows);
}

/** κ, for the bid's types. That of the queue is its whole exponent, with the paper's own 1 or 0. */
export function mechanicsTable({ types }: Events, { layout, parameters, covariance }: HawkesFit): Table {
  const rows = kernelsOf(layout.systems, layout.bookTerms).map(([type, term]) => {
    const [j, printed] = [layout.bookTermOf(type, term), Number(term === 0 && type !== LIMIT)];
    return {
      target: types[type],
      term: bookTerms[term],
      ...withInterval(printed + parameters[j], errorOf(covariance, j)),
    };
  });
  return tableOfRows(rows);
}

/** The orders a second that one side loses, net, for each unit of 2βR². It is above 0 where trends drain liquidity. */
export function drainOf(
  mean: MeanFactor,
  { layout, parameters, covariance }: HawkesFit,
): Estimate & { pValue: number } {
  const feature = layout.firstPrice + priceTerms.indexOf("zumbach");
  const drainAt = (x: Float64Array): number =>
    upTo(layout.systems).reduce(
      (sum, i) => sum + (i === LIMIT ? -1 : 1) * mean(i, x) * x[layout.weightOf(i, feature)],
      0,
    );
  const drain = deltaMethod(drainAt, parameters, covariance);
  return { ...drain, pValue: twoSidedP(drain.estimate / drain.standardError) };
}
