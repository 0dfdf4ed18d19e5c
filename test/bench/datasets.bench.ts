import { appendFileSync, mkdtempSync, openAsBlob, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { plantedPieces } from "../studies/planted.ts";
import { study } from "../studies/run.ts";
import { peakMemory } from "../support/memory.ts";
import { startWorker } from "../support/worker.ts";
import { table, timeMs } from "./measure.ts";

const once = (work) => timeMs(work, { runs: 1, warmUps: 0 });

/** A drought for every 22 messages, as on Nasdaq at the median, each short enough to leave the spread mostly at a tick. */
const busyDay = (messages) => ({ seed: 1, episodes: Math.ceil(messages / 22), churn: 18, levels: 10, intercept: -1 });

async function largeDay(worker, folder) {
  for (const piece of plantedPieces(busyDay(5e6))) {
    for (const name of ["messages", "orderbook"]) appendFileSync(`${folder}/${name}.csv`, piece[name]);
  }
  const files = {
    messages: await openAsBlob(`${folder}/messages.csv`),
    orderbook: await openAsBlob(`${folder}/orderbook.csv`),
  };
  const measure = async (work, options) => {
    let ms = 0;
    const { bytes } = await peakMemory(worker, async () => (ms = await once(work)), options);
    return [ms / 1000, bytes / 1e6];
  };
  let [day, results] = [];
  const upload = await measure(async () => (day = await worker.ebb.uploadDataset(files)), { everyMs: 250 });
  const run = await measure(async () => (results = await study(worker.ebb, { datasets: [day.id] })), { everyMs: 100 });
  const [{ episodes, sampled }] = results.rows;
  const text = Math.round((files.messages.size + files.orderbook.size) / 1e6);
  console.log(
    `One day of ${day.rows} messages at ${day.levels} levels: ${text} MB of text, ${day.parts.length} parts,`,
  );
  console.log(`${Math.round(day.bytes / 1e6)} MB stored, ${episodes} episodes, ${sampled} of them fitted.\n`);
  const row = table("Step", "Seconds, while memory is sampled", "Most memory alive, MB");
  row("Upload", ...upload);
  row("Study, in one shard", ...run);
}

export default async function () {
  const folder = mkdtempSync(`${tmpdir()}/ebb-bench-`);
  const worker = await startWorker({ inspect: true, persistTo: `${folder}/state` });
  try {
    await largeDay(worker, folder);
  } finally {
    await worker.stop();
    rmSync(folder, { recursive: true });
  }
}
