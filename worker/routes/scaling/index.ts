import * as z from "zod";
import { analyzeScaling, scalingBytes } from "../../../shared/crisis/scaling/analysis.ts";
import { cellsOf, isScalingColumn } from "../../../shared/crisis/scaling/posted.ts";
import { paced } from "../../../shared/memory.ts";
import { significant } from "../../../shared/numerics/rounding.ts";
import { type Operation, operation } from "../../http/operation.ts";
import { readData } from "../data.ts";
import { Scaling, scalingOptions, scalingTables } from "./schemas.ts";

/** Eq. 19 with γ = 2, ζ = η = 3, α* = 0.06 and a normal hump, to three digits. */
function exampleTable(): Record<string, number[]> {
  const cells = [60, 120, 240].flatMap((ticks) =>
    [50, 200, 800].flatMap((horizon) => Array.from({ length: 14 }, (_, i) => ({ ticks, horizon, alphaK: i / 20 }))),
  );
  const susceptibility = cells.map(({ ticks, horizon, alphaK }) => {
    const y = Math.cbrt(horizon) * (alphaK - 0.06) - 1.8 + (6 * Math.cbrt(horizon)) / ticks;
    return significant(0.1 * horizon ** 2 * Math.exp(-2 * y * y), 3);
  });
  const column = (name: keyof (typeof cells)[0]): number[] => cells.map((cell) => cell[name]);
  return { alphaK: column("alphaK"), ticks: column("ticks"), horizon: column("horizon"), susceptibility };
}

const scaling = operation({
  id: "scaling",
  method: "post",
  path: "/v1/scaling",
  tag: "Simulations",
  summary: "Estimate critical exponents from a table of results",
  description:
    "Finite-size scaling of the susceptibility (section 3.3, appendix B): γ, ζ, η and α* with bootstrap intervals, and " +
    "whether the grid settles each. Rows are taken to have independent noise, so for a sweep of Ebb's own use " +
    "`/v1/jobs/{id}/scaling`.",
  access: "compute",
  options: z.strictObject(scalingOptions),
  files: {
    data: {
      description:
        "`alphaK` (or `alpha`), `ticks` (or `barrier`), `horizon` and `susceptibility`. Optionally `probability`, and " +
        "`standardError` or `susceptibilityLow` and `susceptibilityHigh`",
      table: true,
    },
  },
  answer: Scaling,
  tables: scalingTables,
  example: { data: exampleTable(), resamples: 50 },
  async handle(call) {
    const { options, limits, reserve } = call;
    const work = limits.analytics.scalingWork;
    const cells = cellsOf(await readData(call, isScalingColumn));
    await reserve(scalingBytes(cells.alpha.length, work));
    return { ...(await paced(analyzeScaling(cells, { ...options, work }), reserve)), options };
  },
});

export const scalingOperations: readonly Operation[] = [scaling];
