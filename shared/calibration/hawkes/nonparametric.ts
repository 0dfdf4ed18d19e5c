/**
 * Kernels with no assumed shape (Fig. 2). The usual Wiener-Hopf equations take Q = 1. Their queue-weighted form is the
 * least-squares fit Gθ = b, where z holds the time of day's level and counts each type's events in bins of lag,
 * G = ∫ Q zzᵀ dt and b = Σ_events z. Q is that of the parametric fit.
 */

import { independentColumns } from "../../numerics/cholesky.ts";
import { addScaled, multiply, sandwich } from "../../numerics/dense.ts";
import { type Events, firstTypeIn, RESUMED } from "../events/events.ts";
import { inverseOn } from "../information.ts";
import { ParameterLayout } from "./layout.ts";
import { type HawkesModel, QueueFactors } from "./process.ts";
import { laneOf, placeOf, ROW, Workspace } from "./workspace.ts";

/** Each type's G, b and Σ_events zzᵀ. It tells the kernels of lag-counts.ts when each event passes each edge. */
function sweep(events: Events, model: HawkesModel, layout: ParameterLayout, edges: readonly number[]) {
  const [{ times, fired }, { types, features }] = [events, layout];
  const space = new Workspace(layout, model.layout.bookTerms, features);
  const [{ kernels }, queues, z] = [space, new QueueFactors(model, space), space.doubles("Z")];
  /** Σ Y over the passings of each edge by each type. */
  const passings = space.spare(edges.length * types * features * ROW);
  const address = passings.byteOffset;
  /** For each edge, the next row to pass it and when. */
  const [rows, due] = [new Int32Array(edges.length), space.doubles("DUE")];
  due.set([...edges.map((lag) => times[0] + lag), Infinity]);
  let now = times[0];
  for (let row = 1; row <= times.length; row++) {
    const until = row < times.length ? times[row] : Number.MAX_VALUE;
    const isObserved = row < times.length && (fired[row] & RESUMED) === 0;
    queues.seeRow(events, row - 1);
    if (isObserved) kernels.changeCount(0, model.background.shape.integral(now, until) / (until - now) - z[0]);
    for (;;) {
      const edge = kernels.nextEdge(edges.length);
      if (due[edge] >= until) break;
      for (let left = fired[rows[edge]] & ~RESUMED; left !== 0; left &= left - 1) {
        const entered = layout.featureOf(firstTypeIn(left), edge);
        kernels.passEdge(isObserved ? due[edge] - now : 0, entered, address);
        now = due[edge];
      }
      due[edge] = ++rows[edge] < times.length ? times[rows[edge]] + edges[edge] : Infinity;
    }
    if (isObserved) kernels.runClocks(until - now);
    now = until;
    for (let type = 0; isObserved && type < types; type++)
      if ((fired[row] >> type) & 1) kernels.scoreCounts(laneOf(type));
  }
  const [levels, scores] = [space.doubles("LEVELS"), space.doubles("SCORES")];
  return events.types.map((_, type) => {
    const passed = (k: number, l: number): number => passings[((k - 1) * features + l) * ROW + placeOf(type)];
    const gram = new Float64Array(features * features).fill(levels[placeOf(type)], 0, 1);
    for (let k = 1; k < features; k++) {
      for (let l = 0; l <= k; l++)
        gram[k * features + l] = gram[l * features + k] = passed(k + types, l) - passed(k, l);
    }
    const sums = Float64Array.from({ length: features }, (_, k) => scores[ROW * k + placeOf(type)]);
    return { gram, sums, squares: space.productsOf(type) };
  });
}

export interface BinnedKernels {
  /** Its `decays` are the bins. */
  readonly layout: ParameterLayout;
  readonly edges: readonly number[];
  /** For each of the bid's types: the baseline, then each kernel's height in each bin. */
  readonly systems: { readonly heights: Float64Array; readonly covariance: Float64Array }[];
}

/** `edges` rise from 0. A bin that no pair of events falls in has the height 0. */
export function fitBinnedKernels(events: Events, model: HawkesModel, edges: readonly number[]): BinnedKernels {
  const layout = new ParameterLayout(events.types.length, edges.length - 1, false);
  const { features } = layout;
  const byType = sweep(events, model, layout, edges);
  const mirrored = (type: number, matrix: Float64Array): Float64Array => {
    const index = (k: number): number => layout.weightOf(type, k) % features;
    return matrix.map((_, at) => matrix[index(Math.floor(at / features)) * features + index(at % features)]);
  };
  const systems = Array.from({ length: layout.systems }, (_, system) => {
    const [gram, meat] = [new Float64Array(features ** 2), new Float64Array(features ** 2)];
    const b = new Float64Array(features);
    for (const type of new Set([system, layout.types - 1 - system])) {
      addScaled(gram, 1, mirrored(type, byType[type].gram));
      for (const [k, total] of byType[type].sums.entries()) b[layout.weightOf(type, k) % features] += total;
      addScaled(meat, 1, mirrored(type, byType[type].squares));
    }
    const kept = independentColumns(gram, features, 1e-9);
    const inverse = inverseOn(gram, kept) ?? gram.fill(Number.NaN);
    return { heights: multiply(inverse, b), covariance: sandwich(inverse, meat) };
  });
  return { layout, edges, systems };
}
