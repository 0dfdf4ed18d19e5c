import { globSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../support/compile.ts";

/** An example that imports nothing goes on from one that made a client. */
const CLIENT = 'import { createClient } from "ebb"; const ebb = createClient();';

const examples = globSync(["README.md", "docs/*.md"]).flatMap((page) => {
  const text = readFileSync(page, "utf8");
  return [...text.matchAll(/^```(?:js|ts|javascript|typescript)\b.*\n([\s\S]*?)^```$/gm)].map(({ 1: code, index }) => [
    `${basename(page, ".md")}-line-${text.slice(0, index).split("\n").length}.ts`,
    /^import /m.test(code) ? code : CLIENT + code,
  ]);
});

test("every example of the manual compiles in strict TypeScript, with no cast", () => {
  expect(examples.length).toBeGreaterThan(8);
  const hasCast = (code) => /@ts-|@type\b|\bas\s+[\w{[]|:\s*any\b/.test(code.replace(/^import .*|\/\/ [^@].*/gm, ""));
  expect(examples.filter(([, code]) => hasCast(code))).toEqual([]);
  expect(compile(Object.fromEntries(examples))).toEqual({ status: 0, faults: "" });
});

test("right calls compile, and wrong ones do not", () => {
  expect(compile({ "consumer.ts": readFileSync("test/sdk/consumer.ts") })).toEqual({ status: 0, faults: "" });
});
