/** A coarse clock gives many rows one duration, which stands for all those that the clock would round to it. */
import { countBelow, evenShare, spacedSample } from "../numerics/select.ts";
import type { Distribution } from "./distribution.ts";

/** A tie of a smaller share of the rows, or of fewer, hardly moves a check. */
const [LEAST_SHARE, FEWEST] = [0.005, 3];

interface Tie {
  /** Halfway to the values on either side. */
  readonly from: number;
  readonly to: number;
  seen: number;
}

function tiesOf(response: Float64Array): Map<number, Tie> {
  const sorted = spacedSample(response).sort();
  const ties = new Map<number, Tie>();
  for (let first = 0, next = 0; first < sorted.length; first = next) {
    const value = sorted[first];
    next = countBelow(sorted, value, true);
    const [below, above] = [value - sorted[first - 1], sorted[next] - value];
    if (next - first < Math.max(FEWEST, LEAST_SHARE * sorted.length) || !(below || above)) continue;
    ties.set(value, { from: value - (below || above) / 2, to: value + (above || below) / 2, seen: 0 });
  }
  return ties;
}

/**
 * −ln S at each duration that was seen to end. Tied rows are spread over the chance of their tie, as in Dunn and Smyth's
 * (1996) residuals of a discrete response, but evenly and not at random.
 */
export function cumulativeHazards(response: Float64Array): (distribution: Distribution, time: number) => number {
  const ties = tiesOf(response);
  return (distribution, time) => {
    const tie = ties.size > 0 ? ties.get(time) : undefined;
    if (!tie) return 0 - distribution.logSurvival(time);
    const [before, after] = [distribution.logSurvival(tie.from), distribution.logSurvival(tie.to)];
    const share = evenShare(++tie.seen);
    return 0 - before - (Math.log1p(share * Math.expm1(after - before)) || 0);
  };
}
