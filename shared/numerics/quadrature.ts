/** A rule on [0, 1]: the integral of f is about Σ weights[i]·f(nodes[i]). */
export interface Rule {
  readonly nodes: Float64Array;
  readonly weights: Float64Array;
}

/** The Legendre polynomial of the given degree at x, and its slope. */
function legendre(degree: number, x: number): [value: number, slope: number] {
  let [previous, value] = [1, x];
  for (let k = 2; k <= degree; k++) [previous, value] = [value, ((2 * k - 1) * x * value - (k - 1) * previous) / k];
  return [value, (degree * (x * value - previous)) / (x * x - 1)];
}

/** The Gauss–Legendre rule, exact for polynomials of degree below 2·points. Make it once and keep it. */
export function gaussLegendre(points: number): Rule {
  const rule = { nodes: new Float64Array(points), weights: new Float64Array(points) };
  for (let i = 0; i < points; i++) {
    let x = -Math.cos((Math.PI * (i + 0.75)) / (points + 0.5));
    for (let newtonStep = 0; newtonStep < 6; newtonStep++) {
      const [value, slope] = legendre(points, x);
      x -= value / slope;
    }
    rule.nodes[i] = (1 + x) / 2;
    rule.weights[i] = 1 / ((1 - x * x) * legendre(points, x)[1] ** 2);
  }
  return rule;
}

export const gauss16 = gaussLegendre(16);

/** One application of a rule to [from, to]. */
export function integratePanel(
  f: (x: number) => number,
  from: number,
  to: number,
  { nodes, weights } = gauss16,
): number {
  let sum = 0;
  for (let i = 0; i < nodes.length; i++) sum += weights[i] * f(from + (to - from) * nodes[i]);
  return sum * (to - from);
}

const MAX_SPLITS = 200;

/**
 * The integral over a finite interval. Panels are halved until halving changes each by less than `tolerance` of the
 * whole. The first panel's nodes must see any narrow peak, so split the interval there.
 */
export function integrate(f: (x: number) => number, from: number, to: number, tolerance = 1e-13): number {
  let total = integratePanel(f, from, to);
  const panels = [{ from, to, value: total }];
  for (let next = 0; next < Math.min(panels.length, MAX_SPLITS); next++) {
    const panel = panels[next];
    const middle = (panel.from + panel.to) / 2;
    const [left, right] = [integratePanel(f, panel.from, middle), integratePanel(f, middle, panel.to)];
    const change = left + right - panel.value;
    total += change;
    if (Math.abs(change) > tolerance * Math.abs(total)) {
      panels.push({ from: panel.from, to: middle, value: left }, { from: middle, to: panel.to, value: right });
    }
  }
  return total;
}
