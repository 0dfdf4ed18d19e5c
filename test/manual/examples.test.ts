/** Runs each example of the README and the manual. A `json` block after one must be a subset of what it prints. */
import { execFile, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { served } from "../support/served.ts";

const { url } = await served();
const pages = globSync(["README.md", "docs/*.md"]).sort();

// Python and R are no part of the set-up, so their examples run only where they and their packages are installed.
const peers = process.env.EBB_PEERS ? [join(process.env.EBB_PEERS, "bin")] : [];
const env = {
  ...process.env,
  PATH: ["node_modules/.bin", dirname(process.execPath), ...peers, process.env.PATH].join(delimiter),
};
const runs = (program, ...args) => spawnSync(program, args, { env }).status === 0;
const runners = {
  sh: ["example.sh", "bash", "-euo", "pipefail"],
  js: ["example.mjs", process.execPath],
  ...(runs("python3", "-c", "import pandas, pyarrow, requests") && { python: ["example.py", "python3"] }),
  ...(runs("Rscript", "-e", "library(httr2); library(nanoparquet)") && { r: ["example.R", "Rscript"] }),
};

function examplesOf(page) {
  const blocks = [...readFileSync(page, "utf8").matchAll(/^```(.*)\n([\s\S]*?)^```$/gm)];
  return blocks.flatMap(([, language, code], i) =>
    Object.hasOwn(runners, language)
      ? [{ language, code, shown: blocks[i + 1]?.[1] === "json" ? blocks[i + 1][2] : undefined }]
      : [],
  );
}

/** Numbers become matchers that allow for the digits shown. */
function expected(shown) {
  return JSON.parse(shown, (_, value, { source }) => {
    if (typeof value !== "number") return value;
    const [, decimals = "", exponent = 0] = /^-?\d+(?:\.(\d+))?(?:e(.+))?$/i.exec(source);
    return expect.closeTo(value, decimals.length - Number(exponent) - 1e-6);
  });
}

/** The answer, with each list cut to the length shown. */
function cutTo(actual, shown) {
  if (Array.isArray(shown) && Array.isArray(actual))
    return actual.slice(0, shown.length || undefined).map((item, i) => cutTo(item, shown[i]));
  if (!shown || !actual || typeof shown !== "object" || typeof actual !== "object") return actual;
  return Object.fromEntries(Object.keys(shown).map((key) => [key, cutTo(actual[key], shown[key])]));
}

const guides = pages.filter((page) => examplesOf(page).length > 0);

test.each(guides)("the examples of %s run, and print what it shows", async (page) => {
  const cwd = mkdtempSync(join(tmpdir(), "ebb-manual-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  if (page !== "README.md") cpSync(".build/public/sample", cwd, { recursive: true });
  mkdirSync(`${cwd}/node_modules/.bin`, { recursive: true });
  symlinkSync(resolve("sdk/dist/ebb.js"), `${cwd}/node_modules/.bin/ebb`);
  symlinkSync(resolve("."), `${cwd}/node_modules/ebb`);
  for (const { language, code, shown } of examplesOf(page)) {
    const [file, program, ...flags] = runners[language];
    const aimed = code.replaceAll("http://127.0.0.1:8787", url);
    writeFileSync(
      `${cwd}/${file}`,
      code.includes('"ebb/local"') ? aimed : aimed.replace("createClient()", `createClient({ baseUrl: "${url}" })`),
    );
    const { stdout } = await promisify(execFile)(program, [...flags, file], { cwd, env, maxBuffer: 1e8 });
    // curl succeeds whatever the status, so a refusal is looked for in what it prints.
    if (!shown?.includes('"detail"')) expect(stdout.slice(0, 2000), code).not.toContain("urn:ebb:problem");
    if (shown) expect(cutTo(JSON.parse(stdout), JSON.parse(shown)), code).toEqual(expected(shown));
  }
});

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

test.each([...pages, "CHANGELOG.md"])("the links of %s lead to a file, and to a heading in it", (page) => {
  const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
