import { fuzzOperations } from "../support/fuzz.ts";
import { startWorker } from "../support/worker.ts";
import { table } from "./measure.ts";

/** The long run of generated requests, extreme values included. EBB_SEED picks another set. */
export default async function () {
  const worker = await startWorker();
  const answers = [];
  const faults = await fuzzOperations(worker, {
    seed: Number(process.env.EBB_SEED ?? 2),
    count: 40,
    onAnswer: (answer) => answers.push(answer),
  });
  await worker.stop();
  const slowest = answers.reduce((a, b) => (b.ms > a.ms ? b : a));
  const row = table("Requests", "Answered", "Refused", "Faults", "Slowest, ms");
  const answered = answers.filter(({ status }) => status < 300).length;
  row(
    ...[answers.length, answered, answers.length - answered, faults.length].map(String),
    `${Math.round(slowest.ms)} (${slowest.id})`,
  );
  for (const fault of faults) console.log(fault);
}
