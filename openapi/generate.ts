/** Writes the OpenAPI document, the SDK's generated files and the page of limits. With `--check`, fails if they are not current. */
import { readFileSync, writeFileSync } from "node:fs";
import openapiTypescript, { astToString, type OpenAPI3 } from "openapi-typescript";
import { openApiDocument } from "./document.ts";
import { limitsPage } from "./limits-page.ts";
import { sdkMethods } from "./methods.ts";

const banner = "// Generated from the routes by `npm run generate`.\n\n";
const document = `${JSON.stringify(openApiDocument(), null, 1)}\n`;
const types = await openapiTypescript(JSON.parse(document) as OpenAPI3, { defaultNonNullable: false });

const files = {
  "docs/limits.md": limitsPage(),
  "openapi/openapi.json": document,
  "sdk/generated/schema.ts": banner + astToString(types),
  "sdk/generated/methods.ts": banner + sdkMethods(JSON.parse(document)),
};

for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date. Run: npm run generate`);
    process.exitCode = 1;
  }
}
