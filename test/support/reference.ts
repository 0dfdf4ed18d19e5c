/** Market data and the tables derived from it belong to others, so they live beside the checkout and not in it. */
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gunzipSync } from "node:zlib";

const root = resolve(process.env.EBB_REFERENCE ?? "../shared");

export const hasReference = existsSync(`${root}/data`);

/** For `describe.skipIf(!hasReference)(needsReference("real days"), …)`. */
export const needsReference = (title) => `${title} (needs ../shared)`;

export const referencePath = (path) => `${root}/${path}`;
export const referenceBytes = (path) => readFileSync(referencePath(path));
export const referenceBlob = (path) => new Blob([referenceBytes(path)]);

export function referenceText(path) {
  const bytes = referenceBytes(path);
  return (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
}
