/** The fitters in workerd, from a table in memory through its formulas to the maximum. */
import { Fitter } from "../../shared/regression/gamlss/fitter.ts";
import { solveGlm } from "../../shared/regression/gamlss/glm.ts";
import { context, probe } from "./probe.ts";

export * from "../../worker/jobs/objects.ts";

export default probe(async (table, spec) => {
  const { logLikelihood, fault } = spec.link
    ? (await solveGlm(table, spec, context)).fitted
    : (await Fitter.prepare(table, { ...spec, censoring: "keep" }, [spec.family], context)).fit(spec.family);
  return { deviance: -2 * logLikelihood, fault };
});
