/** `npm run bench [name …]` runs each test/bench/<name>.bench.ts, one after another, and prints Markdown tables. */
import { globSync } from "node:fs";
import { cpus } from "node:os";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const wanted = process.argv.slice(2);
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
for (const file of globSync("test/bench/*.bench.ts").sort()) {
  const name = basename(file, ".bench.ts");
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  console.log(`\n## ${name}\n`);
  await (await import(pathToFileURL(resolve(file)).href)).default();
}
