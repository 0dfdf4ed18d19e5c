// Figs. 6 and 7 of "Endogenous Liquidity Crises", as SVG files, with the critical exponents beside the paper's.
//   node docs/examples/figures.mjs [folder] [replicas]
// It runs in this process, or on the server at EBB_URL with the key in EBB_KEY.
import { mkdir, writeFile } from "node:fs/promises";

const [folder = "docs/figures", count = "1000"] = process.argv.slice(2);
const replicas = Number(count);
const { EBB_URL: baseUrl, EBB_KEY: apiKey } = process.env;
const ebb = (await import(baseUrl ? "ebb" : "ebb/local")).createClient({ baseUrl, apiKey });

const book = { type: "santa-fe", lambda: 10, nu0: 1, mu: 20 };

function showProgress({ name, progress, remainingSeconds = 0 }) {
  const bar = "█".repeat(30 * progress).padEnd(30, "·");
  process.stderr.write(`\r${name} ${bar} ${Math.floor(100 * progress)}%, ${Math.round(remainingSeconds)} s left   `);
}

async function run(request) {
  const { coreSeconds, priceUsd } = await ebb.estimateSweep(request);
  console.error(`${request.name}: up to ${Math.ceil(coreSeconds)} core-seconds, $${priceUsd.total.toPrecision(1)}`);
  const { id } = await ebb.waitForJob(await ebb.startSweep(request), { onProgress: showProgress });
  process.stderr.write("\n");
  return { id };
}

await mkdir(folder, { recursive: true });

const map = await run({
  name: "Fig. 6",
  model: { ...book, ticks: 280 },
  horizon: 200,
  vary: { alphaK: "0:1:21", beta: "0.125:2:9:log" },
  intervalWidth: 0.1,
  replicas,
});
await writeFile(`${folder}/stability-map.svg`, await ebb.jobResults(map, { format: "svg" }));
console.table((await ebb.jobResults(map)).crossover);

const grid = await run({
  name: "Fig. 7",
  model: { ...book, beta: 0.5 },
  vary: { alphaK: "0.05:1:39", ticks: [85, 120, 170, 240], horizon: [100, 200, 400, 800] },
  replicas,
});
// Few replicas are a quick look, which few resamples suit.
const analysis = { ...grid, resamples: replicas < 100 ? 20 : 200 };
for (const chart of ["collapse", "score", "peaks"]) {
  await writeFile(`${folder}/scaling-${chart}.svg`, await ebb.jobScaling(analysis, { format: "svg", chart }));
}
const scaling = await ebb.jobScaling(analysis);
const paper = { gamma: 2, zeta: 3, eta: 3, alphaStar: 0.063 };
console.table(Object.entries(paper).map(([name, value]) => ({ name, paper: value, ...scaling[name] })));
console.log("At the largest size alone:", scaling.largestSize);
console.table(
  scaling.peaks.filter(({ size }) => size === 240),
  ["horizon", "alphaM", "alphaMLow", "alphaMHigh"],
);
for (const note of scaling.notes) console.log(note);
