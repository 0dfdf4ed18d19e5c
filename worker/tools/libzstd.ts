/** Zstandard's reference decoder. zstddec has it only as text inside a wrapper, and workerd takes wasm only as a module. */
import { readFileSync, writeFileSync } from "node:fs";

const PACKAGE = "node_modules/zstddec";
/** The module's memory section, which asks for 258 pages at the start. It needs 2, and grows with a frame's window. */
const [AS_BUILT, LEAST] = ["050701018202808002", "050701018200808002"];

/** Writes the two faces of `#libzstd`. The client has it too, and compiles it only for a file that needs it. */
export function writeLibzstd(folder: string): void {
  const [base64] = /AGFzbQ[\w+/=]+/.exec(readFileSync(`${PACKAGE}/dist/zstddec-stream.mjs`, "utf8")) ?? [""];
  const hex = Buffer.from(base64, "base64").toString("hex");
  if (!hex.includes(AS_BUILT)) throw new Error("zstddec's wasm has changed. Bring worker/tools/libzstd.ts up to date.");
  const wasm = Buffer.from(hex.replace(AS_BUILT, LEAST), "hex");
  const licence = `/*! ${readFileSync(`${PACKAGE}/LICENSE`, "utf8")} */`;
  const bytes = `Uint8Array.from(atob("${wasm.toString("base64")}"), (character) => character.charCodeAt(0))`;
  writeFileSync(`${folder}/libzstd.wasm`, wasm);
  writeFileSync(
    `${folder}/libzstd-workerd.js`,
    `${licence}\nimport compiled from "./libzstd.wasm";\nexport default () => compiled;\n`,
  );
  writeFileSync(
    `${folder}/libzstd.js`,
    `${licence}\nlet compiled;\nexport default () => (compiled ??= new WebAssembly.Module(${bytes}));\n`,
  );
}
