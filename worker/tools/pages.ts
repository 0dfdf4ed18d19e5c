import { cpSync } from "node:fs";
import { build as bundle } from "esbuild";

const outdir = ".build/public";

/** The static pages, which Cloudflare serves without running the Worker. */
export async function build(): Promise<void> {
  cpSync("worker/console/public", outdir, { recursive: true });
  cpSync("openapi/openapi.json", `${outdir}/openapi.json`);
  cpSync("node_modules/@scalar/api-reference/dist/browser/standalone.js", `${outdir}/scalar.js`);
  await bundle({
    entryPoints: { console: "worker/console/main.tsx", ebb: "sdk/index.ts" },
    outdir,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
  });
}
