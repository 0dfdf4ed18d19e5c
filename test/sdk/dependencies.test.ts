import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, test } from "vitest";

const nameOf = (path) => /^(?:@[^/]+\/)?[^/]+/.exec(path)[0];

test("the dependencies are just the packages that ship, so an audit of production sees each", async () => {
  const { metafile } = await build({
    entryPoints: [
      "worker/index.ts",
      "worker/console/main.tsx",
      "sdk/index.ts",
      "sdk/local.ts",
      "sdk/cli/ebb.ts",
      "sdk/node20.ts",
    ],
    bundle: true,
    format: "esm",
    packages: "external",
    external: ["#kernels", "#libzstd"],
    metafile: true,
    write: false,
    outdir: ".build/unwritten",
  });
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports.map(({ path }) => path));
  const bundled = imports.filter((path) => !/^(node:|cloudflare:|#)/.test(path));
  const copied = ["pages", "libzstd"].flatMap((tool) =>
    [...readFileSync(`worker/tools/${tool}.ts`, "utf8").matchAll(/"node_modules\/([^"]+)/g)].map(([, path]) => path),
  );
  const declared = ["package.json", "worker/console/package.json"].flatMap((path) =>
    Object.keys(JSON.parse(readFileSync(path, "utf8")).dependencies),
  );
  expect(new Set(declared)).toEqual(new Set([...bundled, ...copied].map(nameOf)));
});

test("the lock names no registry, so that each machine uses its own", () =>
  expect(readFileSync("package-lock.json", "utf8")).not.toMatch(/"resolved": "(?!worker\/console")/));
