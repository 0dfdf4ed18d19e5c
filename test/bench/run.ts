/** `npm run bench [name …]` runs each test/bench/<name>.bench.ts, one after another, and prints Markdown tables. */
import { spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";

/** These count coverage and faults over many seeds or very large days. They take long, and run only by name. */
const BY_NAME = ["calibration-coverage", "fit-coverage", "large-days", "null-markets", "rare", "robustness", "soak"];

const all = globSync("test/bench/*.bench.ts").map((file) => basename(file, ".bench.ts"));
const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no benchmark ${unknown}. Choose from ${all.sort().join(", ")}.`);

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of wanted.length > 0 ? wanted : all.sort().filter((name) => !BY_NAME.includes(name))) {
  console.log(`\n## ${name}\n`);
  // A process of its own, so that none inherits another's garbage or compiled code, or is stopped by its failure.
  const script = `import("./test/bench/${name}.bench.ts").then((bench) => bench.default())`;
  const start = performance.now();
  const { status } = spawnSync(process.execPath, ["--eval", script], { stdio: "inherit" });
  console.log(`\n${status === 0 ? "Took" : "**Failed** after"} ${Math.round((performance.now() - start) / 1000)} s.`);
  if (status !== 0) process.exitCode = 1;
}
