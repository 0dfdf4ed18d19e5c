/** Tables of susceptibility whose exponents are known. */
import { randomNormal } from "d3-random";
import { openStream } from "../../shared/numerics/random.ts";
import { expandRange } from "../../shared/numerics/range.ts";
import { closedForms } from "../../shared/spread/closed-forms.ts";
import { brownianPassage } from "../../shared/spread/passage/brownian.ts";
import { freeDensity } from "../../shared/spread/passage/brownian-density.ts";

export const humps = {
  normal: (u) => Math.exp(-(u ** 2) / 2),
  lorentzian: (u) => 1 / (1 + u ** 2),
  skewed: (u) => Math.exp(1 - u - Math.exp(-u)),
};

function tableOf({ alphas, sizes, horizons, noise = 0, seed = 1 }, susceptibilityAt) {
  const normal = randomNormal.source(openStream(seed))();
  const cells = sizes.flatMap((size) =>
    horizons.flatMap((horizon) => alphas.map((alpha) => ({ alpha, size, horizon }))),
  );
  const column = (of) => Float64Array.from(cells, of);
  return {
    alpha: column(({ alpha }) => alpha),
    size: column(({ size }) => size),
    horizon: column(({ horizon }) => horizon),
    susceptibility: column((cell) => susceptibilityAt(cell) * Math.max(0, 1 + noise * normal())),
  };
}

/**
 * Eq. 19 with a given hump. Its peak moves with x = N·T^(−1/η), taken as 1 in the middle of the grid, where the hump's
 * scale in α is `width`. With `shapeMoves`, its height and width change with x too.
 */
export function knownTable({ gamma, zeta, eta, alphaStar }, options = {}) {
  const { hump = humps.normal, width = 0.05, shapeMoves = false, count = 41, peakAt = (x) => 4 - 1.5 / x } = options;
  const alphas = expandRange({ from: Math.max(0, alphaStar - 6 * width), to: alphaStar + 16 * width, count });
  const grid = { alphas, sizes: [60, 120, 240, 480], horizons: [50, 100, 200, 400, 800], ...options };
  return tableOf(grid, ({ alpha, size, horizon }) => {
    const x = (size / 170) * (horizon / 200) ** (-1 / eta);
    const y = ((horizon / 200) ** (1 / zeta) * (alpha - alphaStar)) / width;
    const [height, stretch] = shapeMoves ? [1 / (1 + x), 1 + 0.3 * Math.tanh(Math.log(x))] : [1, 1];
    return horizon ** gamma * height * hump((y - peakAt(x)) / stretch);
  });
}

/** The repaired Eq. 12 at λ₀⁺ = 0.5 and λ₀⁻ = 1, so that α_c = 0.5. */
export function linearModelTable(options = {}) {
  const alphas = expandRange({ from: 0.49, to: 0.52, count: 121 });
  const grid = { alphas, sizes: [2000, 4000, 8000, 16_000], horizons: [1e6, 2e6, 4e6, 8e6], ...options };
  return tableOf(grid, ({ alpha, size, horizon }) => {
    const motion = closedForms({ type: "linear", lambdaPlus: 0.5, lambdaMinus: 1, alpha, beta: 1 });
    return brownianPassage(freeDensity, motion, { barrier: size, horizon }).susceptibility;
  });
}
