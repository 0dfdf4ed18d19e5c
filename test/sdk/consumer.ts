/** Compiled, not run, against the installed package: right calls must compile and wrong ones must not. */
import { createClient, type EbbError } from "ebb";
import { createClient as createLocalClient } from "ebb/local";

const ebb = createClient({ baseUrl: "http://127.0.0.1:8787", apiKey: "key" });
const file = new Blob([]);
const rates = { lambdaPlus: 0.5, lambdaMinus: 1 };
const has = <T>(_value: T) => {};

has<number>((await createLocalClient().resilience({ messages: file, orderbook: file })).summary.episodes);
has<string>(await ebb.ted({ quotes: file }, { format: "csv" }));
has<Blob>(
  await ebb.simulateDay({
    model: { type: "santa-fe", ticks: 99, lambda: 1, nu0: 1, mu: 1, alphaK: 0, beta: 1 },
    horizon: 9,
  }),
);
has<string>(await ebb.health().then(String, (error: EbbError) => error.requestId));
await ebb.fitLinear({ formula: "y ~ x", data: { x: [1], y: [2] } });
await ebb.fitLinear({ formula: "y ~ x", data: [{ x: 1, y: 2 }] });

has<number>((await ebb.spreadAnalytics({ ...rates, alpha: 0.3 })).alphaC);
has<number>((await ebb.spreadAnalytics({ ...rates, alpha: [0.3, 0.4] })).rows[0].alphaC);
has<number | null>((await ebb.escape({ lambdaPlus: 1, epsilon: 0.2 })).logMeanTime.exact);
has<"gamma">((await ebb.fitGamlss({ data: file, formula: "y ~ x", family: "gamma" })).family);
has<number>((await ebb.calibrateSpread({ data: file, model: "quadratic" })).model.epsilon);
has<number>((await ebb.simulate({ model: { type: "linear", ...rates, alpha: 0.3 }, horizon: 9 })).options.model.alpha);

const { model } = await ebb.calibrateSpread({ quotes: file });
for await (const event of ebb.jobEvents(await ebb.startSweep({ model, vary: { horizon: [1, 2] } })))
  has<number>(event.progress);

// @ts-expect-error: a required option is missing
await ebb.simulate({ model });
// @ts-expect-error: an option is misspelt
await ebb.ted({ messages: file, quantil: 0.9 });
// @ts-expect-error: the linear model has no epsilon
await ebb.simulate({ model: { type: "linear", ...rates, alpha: 0.3, epsilon: 0.1 }, horizon: 9 });
// @ts-expect-error: there is no such family
await ebb.fitGamlss({ data: file, formula: "y ~ x", family: "cauchy" });
// @ts-expect-error: LOBSTER's files cannot be JSON
await ebb.ted({ messages: [{ time: 1 }] });
// @ts-expect-error: health has no table
await ebb.health({}, { format: "csv" });
// @ts-expect-error: a list gives rows, not one point's fields
has<number>((await ebb.spreadAnalytics({ ...rates, alpha: [0.3, 0.4] })).alphaC);
