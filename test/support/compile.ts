import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** What strict TypeScript says of a user's programs, given by file name, against the built package. */
export function compile(programs) {
  const cwd = mkdtempSync(join(tmpdir(), "ebb-types-"));
  mkdirSync(`${cwd}/node_modules/@types`, { recursive: true });
  symlinkSync(resolve("."), `${cwd}/node_modules/ebb`);
  symlinkSync(resolve("node_modules/@types/node"), `${cwd}/node_modules/@types/node`);
  writeFileSync(`${cwd}/package.json`, '{"type": "module"}');
  for (const [name, code] of Object.entries(programs)) writeFileSync(`${cwd}/${name}`, code);
  const flags = [
    "--noEmit",
    "--strict",
    "--skipDefaultLibCheck",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    "--types",
    "node",
  ];
  const tsc = [resolve("node_modules/typescript/bin/tsc"), ...flags, ...Object.keys(programs)];
  const { status, stdout, stderr } = spawnSync(process.execPath, tsc, { cwd, encoding: "utf8" });
  rmSync(cwd, { recursive: true });
  return { status, faults: stdout + stderr };
}
