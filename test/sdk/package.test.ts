/** The package as a user gets it: installed outside the checkout. */
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { served } from "../support/served.ts";

const { url } = await served();
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
);

// The Node that npm was started with, which may be older than the one that the project pins for itself.
const usersNode = process.env.npm_node_execpath ?? process.execPath;

const program = `
import { openAsBlob } from "node:fs";
import { createClient, EbbError } from "ebb";
import { createClient as createLocalClient } from "ebb/local";

const files = { messages: await openAsBlob("messages.csv.gz"), orderbook: await openAsBlob("orderbook.csv.gz") };
const answers = [];
for (const ebb of [createClient({ baseUrl: "${url}" }), createLocalClient()]) {
  const { threshold, summary } = await ebb.resilience(files);
  const { id: dataset } = await ebb.uploadDataset(files, { partBytes: 4e6 });
  const { status } = await ebb.waitForJob(await ebb.startStudy({ datasets: [dataset] }));
  const title = /<title>(.*?)</.exec(await ebb.ted({ dataset }, { format: "svg", chart: "durations" }))[1];
  answers.push({ threshold, summary, status, title, typedError: await ebb.resilience({}).catch((error) => error instanceof EbbError) });
}
console.log(JSON.stringify(answers));`;

const commonProgram = `
import { createClient, EbbError } from "ebb";
import { createClient as createLocalClient } from "ebb/local";

(async () => {
  for (const ebb of [createClient({ baseUrl: "${url}" }), createLocalClient()]) {
    const status: string = (await ebb.health()).status;
    console.log(status, String(await ebb.getJob({ id: "none" }).catch((error) => error instanceof EbbError)));
  }
})();`;

async function install(sourceIn) {
  const cwd = mkdtempSync(join(tmpdir(), "ebb-user-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const run = (command, ...args) =>
    promisify(execFile)(command, args, { cwd, env }).then(
      ({ stdout }) => stdout,
      ({ stdout, stderr }) => expect.fail(stdout + stderr),
    );
  writeFileSync(`${cwd}/package.json`, '{"type": "module"}');
  await run("npm", "install", "--prefer-offline", "--no-audit", await sourceIn(run));
  cpSync(".build/public/sample", cwd, { recursive: true });
  writeFileSync(`${cwd}/report.js`, program);
  const [remote, local] = JSON.parse(await run(usersNode, "report.js"));
  expect(remote.summary.episodes).toBeGreaterThan(500);
  expect(remote.typedError).toBe(true);
  expect(local).toEqual(remote);

  cpSync(".build/public/sample", `${cwd}/days`, { recursive: true });
  const droughts = remote.summary.droughts.toLocaleString("en");
  expect(await run("node_modules/.bin/ebb", "resilience", "orderbook.csv.gz", "messages.csv.gz")).toContain(droughts);
  expect(await run(usersNode, "node_modules/.bin/ebb", "study", "days")).toMatch(
    new RegExp(`^Study.* ${droughts} `, "s"),
  );
  return { cwd, run };
}

test("from npm pack, it gives the report against the server and in-process, and its types hold", async () => {
  const { cwd, run } = await install(
    async (run) => `./${(await run("npm", "pack", "--silent", "--ignore-scripts", resolve("."))).trim()}`,
  );
  cpSync("test/sdk/consumer.ts", `${cwd}/consumer.ts`);
  const tsc = [resolve("node_modules/typescript/bin/tsc"), "--strict", "--skipDefaultLibCheck", "--target", "es2022"];
  await run(process.execPath, ...tsc, "--noEmit", "--module", "nodenext", "consumer.ts");

  writeFileSync(`${cwd}/package.json`, '{"type": "commonjs"}');
  writeFileSync(`${cwd}/common.ts`, commonProgram);
  for (const module of ["node16", "commonjs"]) {
    await run(process.execPath, ...tsc, "--module", module, "common.ts");
    expect(await run(usersNode, "common.js")).toBe("ok true\nok true\n");
  }
});

test.runIf(process.env.CI)(
  "from a git URL, it builds itself and does the same (slow, so only where CI is set)",
  { timeout: 900_000 },
  () => install(() => `git+file://${resolve(".")}`),
);
