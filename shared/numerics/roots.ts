const MAX_STEPS = 200;

/**
 * A zero of f between two points where its signs differ, to within `tolerance` or the last digits. Chandrupatla's
 * method (1997): inverse quadratic interpolation where the last three points allow it, and bisection elsewhere.
 */
export function findRoot(f: (x: number) => number, low: number, high: number, tolerance = 0): number {
  let [newest, fNewest, opposite, fOpposite] = [low, f(low), high, f(high)];
  if (Math.sign(fNewest) * Math.sign(fOpposite) > 0) throw new RangeError(`No sign change from ${low} to ${high}`);
  let share = 0.5;
  for (let step = 0; step < MAX_STEPS && fNewest !== 0 && fOpposite !== 0; step++) {
    const x = newest + share * (opposite - newest);
    const fx = f(x);
    const sameSide = fx > 0 === fNewest > 0;
    const [dropped, fDropped] = sameSide ? [newest, fNewest] : [opposite, fOpposite];
    if (!sameSide) [opposite, fOpposite] = [newest, fNewest];
    [newest, fNewest] = [x, fx];

    const least = (2 * Number.EPSILON * Math.abs(x) + tolerance / 2) / Math.abs(opposite - newest);
    if (least > 0.5) break;
    const xi = (newest - opposite) / (dropped - opposite);
    const phi = (fNewest - fOpposite) / (fDropped - fOpposite);
    const interpolated =
      ((fNewest / (fOpposite - fNewest)) * fDropped) / (fOpposite - fDropped) +
      ((((dropped - newest) / (opposite - newest)) * fNewest) / (fDropped - fNewest)) *
        (fOpposite / (fDropped - fOpposite));
    share = phi ** 2 < xi && (1 - phi) ** 2 < 1 - xi ? Math.min(1 - least, Math.max(least, interpolated)) : 0.5;
  }
  return Math.abs(fNewest) < Math.abs(fOpposite) ? newest : opposite;
}
