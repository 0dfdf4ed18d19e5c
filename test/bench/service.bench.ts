import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { sampleDay } from "../support/examples.ts";
import { peakMemory } from "../support/memory.ts";
import { startWorker } from "../support/worker.ts";
import { table } from "./measure.ts";

export default async function () {
  const check = ["node_modules/wrangler/bin/wrangler.js", "check", "startup", "--outfile", ".build/startup.cpuprofile"];
  const report = execFileSync(process.execPath, check, { encoding: "utf8" });
  const worker = await startWorker({ inspect: true });
  await worker.ebb.resilience(sampleDay, { format: "svg" });
  const { idleBytes } = await peakMemory(worker, async () => {});
  await worker.stop();

  const row = table("Footprint", "Ebb", "Limit");
  row("Bundle", /Bundle: ([^/]+) \//.exec(report)[1], "64 MiB");
  row("Start-up", /Active: ([\d.]+ ms)/.exec(report)[1], "1,000 ms");
  row(
    "Idle isolate, charts loaded",
    `${(idleBytes / 1e6).toFixed(1)} MB`,
    "28 MB, beside the 100 that work may reserve",
  );
  row("Client, gzipped", `${gzipSync(readFileSync(".build/public/ebb.js")).length} B`, "10,000 B");
}
