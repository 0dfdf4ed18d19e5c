/** Writes the OpenAPI document and the SDK's generated files. With `--check`, fails if they are not current. */
import { readFileSync, writeFileSync } from "node:fs";
import openapiTypescript, { astToString, type OpenAPI3 } from "openapi-typescript";
import { openApiDocument } from "./document.ts";
import { sdkMethods } from "./methods.ts";

const banner = "// Generated from the routes by `npm run generate`.\n\n";
const document = `${JSON.stringify(openApiDocument(), null, 1)}\n`;
const types = await openapiTypescript(JSON.parse(document) as OpenAPI3, { defaultNonNullable: false });

const files = {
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
