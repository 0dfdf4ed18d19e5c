import { cpSync } from "node:fs";

const folder = ".build/public";

/** The static pages, which Cloudflare serves without running the Worker. */
export async function build(): Promise<void> {
  cpSync("openapi/openapi.json", `${folder}/openapi.json`);
}
