import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import { writeLibzstd } from "./libzstd.ts";

const source = "shared/numerics/simd/assembly/index.ts";
const folder = ".build/kernels";

/** Every private function is inlined. The decorator is added here, since TypeScript's tools cannot parse it there. */
const readFile = (path: string): string | null =>
  existsSync(path) ? readFileSync(path, "utf8").replace(/^function /gm, "@inline function ") : null;

/** Compiles the SIMD kernels, and writes the two faces of `#kernels`: workerd takes wasm only as an imported module. */
export async function build(): Promise<void> {
  if (!existsSync(source)) return;
  mkdirSync(folder, { recursive: true });
  writeLibzstd(folder);
  // workerd checks the bounds of each access, twice unless the least memory is known to hold its offset.
  const memory = ["--importMemory", "--initialMemory", "1"];
  const flags = ["-O3", "--enable", "simd", "--runtime", "stub", "--noAssert", "--use", "abort=", ...memory];
  const { error, stderr } = await asc.main([source, "--outFile", `${folder}/kernels.wasm`, ...flags], { readFile });
  if (error) throw new Error(stderr.toString());
  const base64 = readFileSync(`${folder}/kernels.wasm`, "base64");
  writeFileSync(`${folder}/workerd.js`, 'export { default } from "./kernels.wasm";\n');
  writeFileSync(`${folder}/node.js`, `export default new WebAssembly.Module(Buffer.from("${base64}", "base64"));\n`);
}
