import { execFileSync } from "node:child_process";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { build as bundle, type Plugin } from "esbuild";

const outdir = "sdk/dist";

/** What stands in the package for `sdk/node/places.ts`. The thread is an ES module in both formats. */
const places = {
  esm: "const base = import.meta.url;",
  cjs: 'const base = new URL("..", require("node:url").pathToFileURL(__filename));',
};

function inPackage(format: "esm" | "cjs"): Plugin {
  const contents = `${places[format]}
export const threadFile = new URL("ebb-thread.js", base), pagesFolder = new URL("public", base);`;
  return {
    name: "in-package",
    setup({ onResolve, onLoad }) {
      // The client stays outside this bundle, so that `ebb` and `ebb/local` throw one and the same EbbError.
      onResolve({ filter: /^\.\.?\/index\.ts$/ }, ({ importer }) =>
        /sdk.(local|cli.\w+)\.ts$/.test(importer) ? { path: "./index.js", external: true } : undefined,
      );
      onLoad({ filter: /sdk.node.places\.ts$/ }, () => ({ contents }));
    },
  };
}

async function bundleAs(format: "esm" | "cjs", folder: string): Promise<void> {
  const common = { bundle: true, format, target: "es2022", outdir: folder } as const;
  const isEsm = format === "esm";
  // Split, so that a page loads the decompressors only when it uploads in parts.
  await bundle({
    ...common,
    entryPoints: ["sdk/index.ts"],
    platform: "neutral",
    conditions: ["browser"],
    splitting: isEsm,
  });
  const require =
    'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);';
  await bundle({
    ...common,
    entryPoints: { local: "sdk/local.ts", ...(isEsm && { ebb: "sdk/cli/ebb.ts", "ebb-thread": "sdk/node/thread.ts" }) },
    // The calling thread loads the service only if it needs it.
    splitting: isEsm,
    inject: ["sdk/node20.ts"],
    platform: "node",
    external: ["bufferutil", "utf-8-validate"],
    banner: { js: isEsm ? require : "" },
    plugins: [inPackage(format)],
  });
}

export async function build(): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  await Promise.all([bundleAs("esm", outdir), bundleAs("cjs", `${outdir}/cjs`)]);
  cpSync(".build/public", `${outdir}/public`, { recursive: true });
  const declare = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--allowImportingTsExtensions", "--strict"];
  const settings = [
    "--target",
    "es2022",
    "--module",
    "preserve",
    "--types",
    "node",
    "--rootDir",
    ".",
    "--outDir",
    `${outdir}/types`,
  ];
  execFileSync(
    process.execPath,
    ["node_modules/typescript/bin/tsc", "sdk/index.ts", "sdk/node/options.ts", ...declare, ...settings],
    {
      stdio: "inherit",
    },
  );
  // The in-process entry has the client's types, and its own would bring in the whole service's.
  writeFileSync(
    `${outdir}/types/sdk/local.d.ts`,
    `import type { LocalClient, LocalOptions, ServeOptions, Server } from "./node/options.ts";
export * from "./index.ts";
export type * from "./node/options.ts";
/** The same client over the service run inside this Node process. Nothing leaves the machine. */
export declare function createClient(options?: LocalOptions): LocalClient;
/** Serves the API and the console from this process, on loopback unless it is given keys. */
export declare function serve(options?: ServeOptions): Promise<Server>;
`,
  );
  // TypeScript takes declarations for CommonJS by the package.json nearest to them.
  cpSync(`${outdir}/types`, `${outdir}/cjs/types`, { recursive: true });
  writeFileSync(`${outdir}/cjs/package.json`, '{ "type": "commonjs" }\n');
}
