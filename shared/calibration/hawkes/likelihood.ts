/**
 * The log-likelihood of Eq. 1, Σᵢ [Σ_events ln Qᵢθᵢ·z − ∫ Qᵢ(θᵢ·z)₊ dt], less the part of ln Qᵢ that no parameter moves.
 * It is concave in θ, and its Hessian there is exact. In the decays and κ the Hessian is Gauss and Newton's.
 */
import { addScaled } from "../../numerics/dense.ts";
import type { Evaluation } from "../../numerics/newton.ts";
import { type Events, firstTypeIn, RESUMED } from "../events/events.ts";
import type { ParameterLayout } from "./layout.ts";
import { type HawkesModel, HawkesProcess } from "./process.ts";
import { meanIntensity } from "./start.ts";
import { laneOf, placeOf, ROW } from "./workspace.ts";

/** The parameter behind each of a type's own derivatives, and its sign in the mirror. */
function ownParametersOf(layout: ParameterLayout, type: number): { indices: Int32Array; signs: Int32Array } {
  const { features, ownParameters: length } = layout;
  const indices = Int32Array.from({ length }, (_, k) => {
    const term = k - (length - layout.bookTerms);
    if (k < features) return layout.weightOf(type, k);
    return term < 0 ? layout.firstDecay + k - features : layout.bookTermOf(type, term);
  });
  return { indices, signs: indices.map((_, k) => (k < features ? layout.signOf(type, k) : 1)) };
}

/** Gathers the derivatives that the kernels keep for each type into those of the parameters. */
class Derivatives {
  readonly #process: HawkesProcess;
  readonly #own: ReturnType<typeof ownParametersOf>[];
  readonly #scores: Float64Array;

  constructor(process: HawkesProcess) {
    const { layout, space } = process;
    this.#process = process;
    this.#own = Array.from({ length: layout.types }, (_, type) => ownParametersOf(layout, type));
    this.#scores = space.doubles("SCORES", ROW * layout.ownParameters);
  }

  /** Takes off the gradient of the integrals that were just computed. */
  addGap(): void {
    this.#process.space.kernels.scoreGap();
  }

  /** An event at the end of the gap, where the logarithm of θ·z has this slope, and the curvature 1/`width`². */
  addEvent(type: number, slope: number, width: number): void {
    const { space, gap } = this.#process;
    space.kernels.scoreEvent(laneOf(type), gap, 1 / slope, 1 / width, slope * width);
  }

  /** The gradient of the rows since the last call. */
  takeScore(): Float64Array {
    const [gradient, scores] = [new Float64Array(this.#process.layout.parameters), this.#scores];
    this.#own.forEach(({ indices, signs }, type) => {
      for (let k = 0; k < indices.length; k++) gradient[indices[k]] += signs[k] * scores[ROW * k + placeOf(type)];
    });
    scores.fill(0);
    return gradient;
  }

  hessian(): Float64Array {
    const size = this.#process.layout.parameters;
    const hessian = new Float64Array(size * size);
    this.#own.forEach(({ indices, signs }, type) => {
      const information = this.#process.space.productsOf(type);
      for (let k = 0, at = 0; k < indices.length; k++) {
        for (let l = 0; l < indices.length; l++)
          hessian[indices[k] * size + indices[l]] -= signs[k] * signs[l] * information[at++];
      }
    });
    return hessian;
  }
}

/**
 * Below this share of a type's mean intensity the logarithm goes on as a parabola, as in Owen's empirical likelihood,
 * so that a step which leaves one event with no intensity is poor and not impossible. Just after an event z is large,
 * and the floor rises with it.
 */
const FLOOR = 0.01;
/** So many floors down, which no peak comes near, it goes on as a line, or a few such events would outweigh all the rest. */
const KNEE = 8;

const BLOCKS = 64;
/** The zeros' curvature can cost more than all else. The more zeros a rough pass has met, the fewer rows it takes it from. */
const [ZEROS_TO_THIN, MOST_THINNING] = [500, 11];

export interface Likelihood extends Evaluation {
  /** The gradient of each block of rows. */
  readonly scores: readonly Float64Array[];
  /** The value up to the end of each block. */
  readonly progress: readonly number[];
  /** If so, only its value means anything, and the rows that were not read count in it as they did for the rival. */
  readonly hasLost: boolean;
  /** Whether the Hessian has only a sample of the zeros' curvature. It serves for a step, but not for an error. */
  readonly isRough: boolean;
  /** What the pass cost: the rows that it read, and the zeros of θ·z that it found. */
  readonly rows: number;
  readonly zeros: number;
}

/** The point that a trial is to beat. */
export interface Rival {
  readonly progress: readonly number[];
  /** A trial that falls this far behind has lost, and needs no derivatives. */
  readonly lost: number;
  /** From this far behind, nor does it need the rest of its value. */
  readonly givenUp: number;
}

export type Contest<At = Likelihood> = (x: Float64Array, order: 0 | 1 | 2, rival?: Rival) => At;

/** What the rows from `first` to before `end` add, once the process has passed those before. */
function blockValue(
  events: Events,
  first: number,
  end: number,
  process: HawkesProcess,
  floors: Float64Array,
  thinning: number,
  derivatives?: Derivatives,
): number {
  const { fired } = events;
  const burst = events.duration / fired.length / 10;
  // One logarithm serves many events.
  let [value, product] = [0, 1];
  for (let row = first; row < end; row++) {
    process.approach(events, row);
    if (row > 0 && (fired[row] & RESUMED) === 0) {
      value -= process.integrate(derivatives && row % thinning === 0 ? thinning : 0);
      derivatives?.addGap();
      for (let left = fired[row]; left !== 0; left &= left - 1) {
        const type = firstTypeIn(left);
        const intensity = process.valueAhead(type);
        const floored = Math.max(intensity, floors[type] * (process.z[0] + burst / process.gap));
        const shortfall = 1 - intensity / floored;
        const bend = Math.min(shortfall, KNEE);
        value += process.queues.exponentOf(type) - shortfall - bend * (shortfall - bend / 2);
        product *= floored;
        if (product < 1e-100 || product > 1e100) {
          value += Math.log(product);
          product = 1;
        }
        // The line has no curvature. It is given that of the parabola which touches it, so that a step ends at the floor.
        const width = shortfall > bend ? floored * Math.sqrt((1 + shortfall) / (1 + bend)) : floored;
        derivatives?.addEvent(type, (1 + bend) / floored, width);
      }
    }
    process.pass(events, row);
  }
  return value + Math.log(product);
}

/** At `order` 0 it gives the value alone, at 1 the gradient and a Hessian that may be rough, and at 2 the whole Hessian. */
export function hawkesLikelihood(events: Events, model: HawkesModel, order: 0 | 1 | 2, rival?: Rival): Likelihood {
  const [rows, size] = [events.times.length, model.layout.parameters];
  const process = new HawkesProcess(model);
  let derivatives = order > 0 ? new Derivatives(process) : undefined;
  const floors = Float64Array.from(events.types, (_, type) => FLOOR * meanIntensity(events, type));
  const zeros = process.space.integers("ZEROS");
  const blockRows = Math.ceil(rows / BLOCKS);
  const scores: Float64Array[] = [];
  const progress: number[] = [];
  let [value, read, behind, thinning, hasLost] = [0, 0, 0, 1, false];
  for (let end = ((rows - 1) % blockRows) + 1; end <= rows; end += blockRows) {
    if (order === 1) thinning = Math.min(Math.floor(1 + zeros[0] / ZEROS_TO_THIN), MOST_THINNING);
    value += blockValue(events, read, end, process, floors, thinning, derivatives);
    if (derivatives) scores.push(derivatives.takeScore());
    behind = rival ? rival.progress[progress.length] - value : 0;
    progress.push(value);
    read = end;
    if (rival && behind > rival.lost) [hasLost, derivatives] = [true, undefined];
    if (rival && behind > rival.givenUp) break;
  }
  if (rival && hasLost) value = rival.progress[rival.progress.length - 1] - behind;
  const gradient = scores.reduce((sum, score) => addScaled(sum, 1, score), new Float64Array(size));
  const hessian = derivatives?.hessian() ?? new Float64Array(size * size);
  return { value, gradient, hessian, scores, progress, hasLost, isRough: thinning > 1, rows: read, zeros: zeros[0] };
}
