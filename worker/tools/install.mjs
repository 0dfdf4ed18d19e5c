// Plain JavaScript: on a fresh clone this runs on the machine's own Node, before the pinned one is installed.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {});
const { dependencies, devDependencies } = read("package.json");
const pages = read("worker/console/package.json").dependencies;
const isInstalled = ([name, version]) => read(`node_modules/${name}/package.json`).version === version;

if (!Object.entries({ ...dependencies, ...devDependencies, ...pages }).every(isInstalled)) {
  execSync("npm ci --include=dev --no-audit --no-fund --prefer-offline --loglevel=error", { stdio: "inherit" });
}
