const STEPS = 64;
const RANGE = 16;
const anchors = Float64Array.from({ length: STEPS * RANGE }, (_, k) => Math.exp(-k / STEPS));

/** e^(−x) for x ≥ 0, to a few ulps. A simulation needs one for each event, and `Math.exp` is a call out of its loop. */
export function decay(x: number): number {
  if (!(x < RANGE)) return Math.exp(-x);
  const k = (x * STEPS) | 0;
  const r = k / STEPS - x;
  const r2 = r * r;
  return anchors[k] * (1 + r + r2 * (1 / 2 + r * (1 / 6)) + r2 * r2 * (1 / 24 + r * (1 / 120) + r2 * (1 / 720)));
}
