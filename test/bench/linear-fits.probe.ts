/** The linear fitters in workerd, from a table in memory through its formula to the fit. */
import { summariseLinear } from "../../shared/regression/linear/index.ts";
import { linearFrame, solveLeastSquares } from "../../shared/regression/linear/least-squares.ts";
import { bestSubsets } from "../../shared/regression/linear/subsets.ts";
import { sandwichCovariance } from "../../shared/regression/quantile/covariance.ts";
import { QuantileSolver, regressionOf } from "../../shared/regression/quantile/solver.ts";
import { context, probe } from "./probe.ts";

export * from "../../worker/jobs/objects.ts";

export default probe(async (table, { task, formula }) => {
  if (task === "subsets") return { rss: (await bestSubsets(table, { formula }, context)).rows.map(({ rss }) => rss) };
  const frame = await linearFrame(table, { formula }, context);
  if (task === "linear") return { r2: summariseLinear(frame, solveLeastSquares(frame)).r2 };
  const regression = regressionOf(frame, frame.response.values);
  const solver = new QuantileSolver(regression, 1, context.limits.tables);
  const problem = { level: 0.9, weights: regression.weights };
  const solution = solver.solve(problem);
  if (task === "quantile with errors") sandwichCovariance(frame, problem, solution);
  return { loss: solution.loss };
});
