import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { served } from "./served.ts";

// The headless shell opens a page in a third of the time.
const onPath = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);
const executablePath = process.env.EBB_CHROMIUM ?? onPath.find(existsSync);

export const hasBrowser = executablePath !== undefined;
export const needsBrowser = (title) => `${title} (needs Chromium on PATH or in EBB_CHROMIUM)`;
export const launchBrowser = () => chromium.launch({ executablePath });

/** One Worker and one browser for a test file. */
export async function consoleInBrowser(workerOptions) {
  const [worker, browser] = await Promise.all([served(workerOptions), launchBrowser()]);
  afterAll(() => browser.close());

  /** A page that must raise no error and ask no other host for anything. */
  async function open(address, options) {
    const page = await browser.newPage({ viewport: { width: 1300, height: 900 }, ...options });
    page.setDefaultTimeout(90_000);
    const faults = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on(
      "request",
      (request) => request.url().replace("blob:", "").startsWith(worker.url) || faults.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(worker.url + address);
    return page;
  }
  return { ...worker, open };
}

export const chart = (page, title) =>
  page.locator("figure > svg", { hasText: title }).locator("path, rect, circle").nth(3).waitFor({ state: "attached" });

export const fact = (page, label) => page.locator(`dt:text-is("${label}") + dd`);

/** Types over a field's text at a person's pace, and stays in the field. */
export async function type(page, label, text) {
  const field = page.getByLabel(label);
  await field.selectText();
  await field.pressSequentially(text, { delay: 60 });
}
