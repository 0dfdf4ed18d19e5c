import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);
const executablePath = process.env.EBB_CHROMIUM ?? onPath.find(existsSync);

export const hasBrowser = executablePath !== undefined;
export const needsBrowser = (title) => `${title} (needs Chromium on PATH or in EBB_CHROMIUM)`;
export const launchBrowser = () => chromium.launch({ executablePath });
