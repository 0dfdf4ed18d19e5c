/** One input object, sorted into path values, query and body. */
import type { Upload } from "./types.ts";

export interface Route {
  readonly method: "GET" | "POST" | "PUT" | "DELETE";
  readonly path: string;
  readonly files?: readonly string[];
  readonly idempotent?: boolean;
  /** The answer is a file. */
  readonly binary?: boolean;
}

export interface Encoded {
  readonly path: Record<string, unknown>;
  readonly query: Record<string, unknown>;
  readonly body?: object;
}

export const isUpload = (value: unknown): value is Upload => value instanceof Blob || value instanceof Uint8Array;

export const blobOf = (upload: Upload): Blob =>
  upload instanceof Blob ? upload : new Blob([upload as Uint8Array<ArrayBuffer>]);

export function encode({ method, path: template, files = [] }: Route, input: object = {}): Encoded {
  const entries = Object.entries(input).filter(([, value]) => value !== undefined);
  const isInPath = ([name]: [string, unknown]): boolean => template.includes(`{${name}}`);
  const path = Object.fromEntries(entries.filter(isInPath));
  const options: Record<string, unknown> = Object.fromEntries(entries.filter((entry) => !isInPath(entry)));

  if (method === "GET" || method === "DELETE") {
    const spelled = Object.entries(options).map(([name, value]) => [
      name,
      typeof value === "object" ? JSON.stringify(value) : value,
    ]);
    return { path, query: Object.fromEntries(spelled) };
  }
  const uploaded = files.filter((name) => [options[name]].flat().some(isUpload));
  if (uploaded.length === 0) return { path, query: {}, body: options };

  const body = new FormData();
  body.append(
    "options",
    JSON.stringify(Object.fromEntries(Object.entries(options).filter(([name]) => !uploaded.includes(name)))),
  );
  for (const name of uploaded) for (const upload of [options[name]].flat()) body.append(name, blobOf(upload as Upload));
  return { path, query: {}, body };
}
