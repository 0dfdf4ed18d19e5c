import { dateOfDay, effects, plantedDay } from "../studies/planted.ts";
import { study } from "../studies/run.ts";
import { startWorker } from "../support/worker.ts";
import { table, timeMs } from "./measure.ts";

const once = (work) => timeMs(work, { runs: 1, warmUps: 0 });

async function papersSize({ ebb }) {
  const [assets, days] = [20, 82];
  const uploadMs = await once(async () => {
    for (let asset = 0; asset < assets; asset++) {
      const store = (day) => {
        const files = plantedDay({ seed: asset * days + day, episodes: 400, churn: 2, intercept: 1 + asset / 10 });
        return ebb.createDataset({ ...files, collection: "paper", asset: `A${asset}`, date: dateOfDay(day) });
      };
      for (let day = 0; day < days; day += 2) await Promise.all([store(day), store(day + 1)]);
    }
  });
  let results = {};
  const studyMs = await once(async () => (results = await study(ebb, { collection: "paper" })));
  const { rows, failures, coefficients, significance, families } = results;
  console.log(
    `\n${assets} assets by ${days} days of 400 episodes: made and stored in ${(uploadMs / 1000).toFixed(1)} s,`,
  );
  console.log(
    `studied in ${(studyMs / 1000).toFixed(1)} s, with ${rows.length} rows and ${failures.length} failures.\n`,
  );
  // prevTEDavg is made of past responses, so on 400 episodes its estimate is a few hundredths low, as in any autoregression.
  const row = table("Covariate", "Planted", "Mean estimate", "Significant", "Recovered");
  for (const [term, effect] of Object.entries(effects)) {
    const { mean, significant } = coefficients.find((each) => each.model === "lognormal" && each.term === term);
    row(term, effect, mean.toFixed(3), significant, Math.abs(mean - effect) < 0.05 ? "yes" : "**no**");
  }
  const others = significance.filter(({ term }) => !(term in effects));
  const falseAlarms = others.reduce((sum, { significant }) => sum + significant, 0) / others.length;
  row(`The other ${others.length}`, "0", "", falseAlarms, Math.abs(falseAlarms - 0.05) < 0.02 ? "yes" : "**no**");
  const { lowestAic } = families.find(({ asset, family }) => asset === null && family === "lognormal");
  console.log(`\nThe planted lognormal has the lowest AIC on ${(100 * lowestAic).toFixed(1)}% of the days.\n`);
}

export default async function () {
  const worker = await startWorker();
  try {
    await papersSize(worker);
  } finally {
    await worker.stop();
  }
}
