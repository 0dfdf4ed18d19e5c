/** First-passage densities of Brownian motion from 0 to 1, in the time unit N²/D and with the drift k = VN/D. */
import { normalDensity, normalLogSurvival } from "../../numerics/normal.ts";
import { findRoot } from "../../numerics/roots.ts";

export type Density = (t: number) => number;

/** Eq. 11, with (N − Vu)² for the printed (N + Vu)². */
export const freeDensity =
  (k: number): Density =>
  (t) =>
    normalDensity((1 - k * t) / Math.sqrt(t)) / (t * Math.sqrt(t));

/** One term weight·e^(logScale − decay·t) of the density. */
interface Mode {
  readonly weight: number;
  readonly logScale: number;
  readonly decay: number;
}

const MODES = 14;

/** The mode of the root of ω cos ω + k sin ω = 0 that lies between nπ and (n + 1)π. */
function waveMode(k: number, n: number): Mode {
  const phase = (omega: number): number => omega - n * Math.PI - Math.atan2(omega, -k);
  const omega = findRoot(phase, Math.max(n * Math.PI, 1e-3), (n + 1) * Math.PI + 1e-9);
  const weight = omega ** 2 / (omega * Math.sin(omega) - (1 + k) * Math.cos(omega));
  return { weight, logScale: k, decay: (k * k + omega ** 2) / 2 };
}

/** At k = −1 the first root passes through 0. Below, it is iq with tanh q = q/|k|: the slow leak over the barrier. */
function slowestMode(k: number): Mode {
  if (Math.abs(k + 1) < 1e-4) {
    const omegaSquared = 3 * (k + 1) - 0.6 * (k + 1) ** 2;
    return { weight: 1.5 + omegaSquared / 20, logScale: k, decay: (k * k + omegaSquared) / 2 };
  }
  if (k > -1) return waveMode(k, 0);
  const q = findRoot((x) => x + k * Math.tanh(x), 1e-3, -k);
  const scaledCosh = (1 + Math.exp(-2 * q)) / 2;
  return {
    weight: q ** 2 / (scaledCosh * (1 + k + q * Math.tanh(q))),
    logScale: k - q,
    decay: (k * k * Math.exp(-2 * q)) / (2 * scaledCosh ** 2),
  };
}

/** With a wall at the start: the first image until t = 0.1, and the eigenfunctions after. */
export function reflectedDensity(k: number): Density {
  const modes = Array.from({ length: MODES }, (_, n) => (n === 0 ? slowestMode(k) : waveMode(k, n)));
  return (t) => {
    if (t >= 0.1) return modes.reduce((sum, mode) => sum + mode.weight * Math.exp(mode.logScale - mode.decay * t), 0);
    const [direct, mirrored] = [(1 - k * t) / Math.sqrt(t), (1 + k * t) / Math.sqrt(t)];
    return (2 * normalDensity(direct) * direct) / t + 2 * k * k * Math.exp(2 * k + normalLogSurvival(mirrored));
  };
}
