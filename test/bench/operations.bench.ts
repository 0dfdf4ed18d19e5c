/** Every operation through HTTP, the SDK, ebb/local and the command, by the wall's time. OPERATIONS=ted,risk picks some. */
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { commandOf } from "../../sdk/cli/names.ts";
import { routes } from "../../sdk/generated/methods.ts";
import { createClient } from "../../sdk/local.ts";
import { examplesFor } from "../support/examples.ts";
import { peakMemory } from "../support/memory.ts";
import { startWorker } from "../support/worker.ts";
import { httpCall } from "./http-call.ts";
import { table, timeMs } from "./measure.ts";
import { workloads } from "./workloads.ts";

const FOLDER = ".build/bench/operations";
const SCALES = [0.1, 1, 10];
const once = (work) => timeMs(work, { runs: 1, warmUps: 0 });
const startsJob = (id) => id.startsWith("start");

/** A job is timed from its files to its results. */
async function call(ebb, id, input) {
  if (!startsJob(id)) return ebb[id](input);
  const stored = input.messages && (await ebb.uploadDataset(input));
  const job = await ebb.waitForJob(await ebb[id](stored ? { datasets: [stored.id] } : input));
  await ebb.jobResults({ id: job.id });
  await ebb.deleteJob({ id: job.id });
  if (stored) await ebb.deleteDataset({ id: stored.id });
}

/** From the process's start to its exit. */
async function commandCall(id, input) {
  const entries = Object.entries(input);
  const files = entries.filter(([, value]) => value instanceof Blob);
  for (const [name, file] of files) writeFileSync(`${FOLDER}/day_${name}`, await file.bytes());
  const options = Object.fromEntries(entries.filter((entry) => !files.includes(entry)));
  writeFileSync(`${FOLDER}/options.json`, JSON.stringify(options));
  const words = [
    commandOf({ id }),
    ...files.map(([name]) => `${FOLDER}/day_${name}`),
    "--input",
    `${FOLDER}/options.json`,
  ];
  const output = routes[id].binary ? ["--out", `${FOLDER}/day.zip`] : ["--json"];
  return () => promisify(execFile)(process.execPath, ["sdk/dist/ebb.js", ...words, ...output], { maxBuffer: 1e9 });
}

async function timeInterfaces(worker, local, id, input) {
  let first = 0;
  const warmUp = async () => (first = await once(() => call(worker.ebb, id, input)));
  // Garbage counts too, so this is an upper bound: a collector under a real limit would have run sooner.
  const { bytes } = await peakMemory(worker, warmUp, { collect: false });
  const runs = first > 400 ? 1 : 3;
  return [
    startsJob(id) ? "" : await timeMs(await httpCall(worker, id, input), { runs, warmUps: 0 }),
    await timeMs(() => call(worker.ebb, id, input), { runs, warmUps: 0 }),
    await timeMs(() => call(local, id, input), { runs, warmUps: runs > 1 ? 1 : 0 }),
    await once(await commandCall(id, input)),
    bytes / 1e6,
  ];
}

/** Those that have no size, on their documented examples. The `live` bench feeds monitors, and listens to them. */
async function timeTheRest(worker, local) {
  const isStream = (id) => !(id in worker.ebb) || /Events$|Socket$/.test(id);
  const rest = Object.keys(routes).filter((id) => !isStream(id) && !workloads.some(([timed]) => timed === id));
  const clients = [worker.ebb, local];
  const examples = await Promise.all(clients.map(examplesFor));
  const row = table("Operation", "SDK, ms", "ebb/local, ms");
  for (const id of rest) {
    const times = [];
    for (const [at, ebb] of clients.entries()) {
      const input = await examples[at](id);
      let answer = null;
      times.push(await once(async () => (answer = await ebb[id](input))));
      if (startsJob(id)) await ebb.waitForJob(answer);
    }
    row(id, ...times);
  }
}

export default async function () {
  mkdirSync(FOLDER, { recursive: true });
  const only = process.env.OPERATIONS?.split(",");
  const [worker, local] = [await startWorker({ inspect: true }), createClient()];
  try {
    const row = table("Operation", "Input", "HTTP, ms", "SDK, ms", "ebb/local, ms", "Command, ms", "Peak memory, MB");
    for (const [id, usual, inputAt] of workloads.filter(([id]) => !only || only.includes(id))) {
      for (const scale of SCALES)
        row(id, `${scale} × ${usual}`, ...(await timeInterfaces(worker, local, id, inputAt(scale))));
    }
    console.log();
    if (!only) await timeTheRest(worker, local);
  } finally {
    await worker.stop();
  }
}
