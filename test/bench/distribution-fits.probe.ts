/** The fitters in workerd, on a table that is already in memory. PUT loads a CSV file, and POST times a fit of it. */
import { Fitter } from "../../shared/regression/gamlss/fitter.ts";
import { solveGlm } from "../../shared/regression/gamlss/glm.ts";
import { readTable } from "../../shared/table/read.ts";
import { workerLimits as limits } from "../../worker/http/limits.ts";

export * from "../../worker/jobs/objects.ts";

const context = { limits, reserve: async () => () => {} };
let table = null;

async function solve(spec) {
  if (spec.link) return (await solveGlm(table, spec, context)).fitted;
  return (await Fitter.prepare(table, { ...spec, censoring: "keep" }, [spec.family], context)).fit(spec.family);
}

export default {
  async fetch(request) {
    if (request.method === "PUT") {
      table = await readTable({ name: "data", chunks: request.body }, { ...context, limits: limits.tables });
      return Response.json({});
    }
    // The clock moves in whole milliseconds, so short fits are timed several together.
    const { spec, repeats } = await request.json();
    const start = performance.now();
    let fitted = null;
    for (let run = 0; run < repeats; run++) fitted = await solve(spec);
    return Response.json({
      ms: (performance.now() - start) / repeats,
      deviance: -2 * fitted.logLikelihood,
      fault: fitted.fault,
    });
  },
};
