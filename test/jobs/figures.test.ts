import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";

test("the example script draws the manual's Figs. 6 and 7, and finds γ near 2 from twelve replicas", async () => {
  const folder = mkdtempSync(join(tmpdir(), "ebb-figures-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const env = { ...process.env, EBB_URL: "" };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ["docs/examples/figures.mjs", folder, "12"], {
    env,
  });
  const files = readdirSync(folder);
  expect(files).toHaveLength(4);
  expect(readdirSync("docs/figures")).toEqual(expect.arrayContaining(files));
  for (const file of files) expect(readFileSync(join(folder, file), "utf8")).toMatch(/^<svg[\s\S]*<\/svg>\s*$/);
  expect(stderr).toMatch(/Fig\. 7 █+ 100%/);
  expect(Number(/'gamma'\D+2\D+([\d.]+)/.exec(stdout)[1])).toBeCloseTo(2, 0);
});
