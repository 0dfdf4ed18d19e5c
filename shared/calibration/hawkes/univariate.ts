/** Events of one kind under one exponential are the openings of Eq. 8, whose fit scans every decay for the best. */
import { type Events, RESUMED } from "../events/events.ts";
import { ALPHA, LAMBDA_PLUS, LOG_BETA } from "../spread/likelihood.ts";
import { fitLinearOpenings } from "../spread/openings.ts";
import { tallied, UNSEEN } from "../spread/series.ts";

/** The gaps and sizes, and the scan's two arrays. */
export const UNIVARIATE_ROW_BYTES = 32;

/** The baseline, the weight and ln γ. */
export function fitUnivariate({ times, fired }: Events, decay?: number): Float64Array {
  const [gaps, sizes] = [new Float64Array(times.length - 1), new Float64Array(times.length - 1)];
  for (let row = 1; row < times.length; row++) {
    gaps[row - 1] = times[row] - times[row - 1];
    sizes[row - 1] = fired[row] & RESUMED ? UNSEEN : fired[row];
  }
  const { parameters } = fitLinearOpenings(tallied(gaps, sizes), decay);
  return Float64Array.of(parameters[LAMBDA_PLUS], parameters[ALPHA], parameters[LOG_BETA]);
}
