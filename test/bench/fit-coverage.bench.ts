/** Do the fits' default 95% intervals cover, where droughts are dependent and where a quantile has few rows? */
import {
  dependences,
  dependentCoverage,
  fits,
  noises,
  quantileCoverage,
  reportCoverage,
  shapedCoverage,
  trackedCoverage,
} from "../linear/coverage.ts";
import { table } from "./measure.ts";

const DAYS = 400;
const shown = (rows) => rows.map(({ covers, width }) => `${(100 * covers).toFixed(1)}% (${width.toFixed(2)})`);

export default async function () {
  console.log("In brackets, the mean width over that of a fixed interval which would just cover 95%.\n");
  const row = table("Fit", "Droughts", "Intercept", "Fresh covariate", "Persistent", "As the droughts");
  for (const fit of Object.keys(fits)) {
    for (const dependence of Object.keys(dependences))
      row(fit, `2,000, ${dependence}`, ...shown(await dependentCoverage(fit, dependence, { count: 2000, days: DAYS })));
  }
  console.log();
  const reportRow = table("The report's quantiles of 2,000 droughts", "0.5", "0.9", "0.99");
  for (const dependence of Object.keys(dependences))
    reportRow(dependence, ...shown(await reportCoverage(dependence, { count: 2000, days: DAYS })));
  reportRow("a daily shape", ...shown(await shapedCoverage({ count: 2000, days: DAYS })));
  for (const dependence of Object.keys(dependences)) {
    const { ofDay, ofLongRun } = await trackedCoverage(dependence, { count: 2000, days: DAYS });
    reportRow(`${dependence}, tracked, for the day`, ...shown(ofDay));
    reportRow(`${dependence}, tracked, for the long run`, ...shown(ofLongRun));
  }
  console.log();
  const quantileRow = table("Noise on 300 rows", "Level", "Intercept", "Normal", "Uniform", "Skewed", "Rare");
  for (const noise of Object.keys(noises)) {
    for (const level of [0.5, 0.9])
      quantileRow(noise, String(level), ...shown(await quantileCoverage(noise, level, { count: 300, days: DAYS })));
  }
}
