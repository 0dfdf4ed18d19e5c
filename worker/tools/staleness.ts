import { globSync, mkdirSync, statSync, writeFileSync } from "node:fs";

const stamp = (step: string): string => `.build/stamps/${step}`;

export function isStale(step: string, inputs: readonly string[]): boolean {
  const builtAt = statSync(stamp(step), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return globSync(inputs).some((path) => statSync(path).mtimeMs > builtAt);
}

export function markFresh(step: string): void {
  mkdirSync(".build/stamps", { recursive: true });
  writeFileSync(stamp(step), "");
}
