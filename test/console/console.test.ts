import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { chart, consoleInBrowser, fact, hasBrowser, needsBrowser } from "../support/browser.ts";

describe.skipIf(!hasBrowser)(needsBrowser("the console"), async () => {
  if (!hasBrowser) return test("is skipped");
  const { open, url, ebb } = await consoleInBrowser();

  test("by keyboard alone and at phone width, the sample day gives a report, its table and a curl call that works", async () => {
    const page = await open("/", { viewport: { width: 375, height: 700 } });
    const button = page.getByRole("button", { name: "Use the sample day" });
    for (
      let presses = 0;
      presses < 30 && !(await button.evaluate((element) => element === document.activeElement));
      presses++
    ) {
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
    await chart(page, "The day's liquidity");
    await chart(page, "Coefficients");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Download families").press("Enter"),
    ]);
    expect(readFileSync(await download.path(), "utf8")).toMatch(/^rank,family,/);
    const curl = await page.locator("pre").first().textContent();
    const { summary } = JSON.parse(
      (await promisify(execFile)("bash", ["-c", curl], { cwd: mkdtempSync(join(tmpdir(), "ebb-")) })).stdout,
    );
    expect(await fact(page, "Droughts").textContent()).toContain(summary.droughts.toLocaleString("en"));
  });

  test("dropped files serve obligations and each calibration", async () => {
    const page = await open("/#/obligations?threshold=2&withinMs=30000&end=11:00");
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles(["messages", "orderbook"].map((name) => `.build/public/sample/${name}.csv.gz`));
    await chart(page, "Droughts that outlasted the target");
    await page.getByRole("link", { name: "Calibration" }).click();
    await chart(page, "The model beside the market");
    await page.getByText("Hours and feed").click();
    await page.getByLabel("Until").fill("10:30");
    await page.getByLabel("Until").press("Enter");
    await page.locator("#model").selectOption("hawkes");
    await chart(page, "The kernel matrix");
    await page.locator("#model").selectOption("flux");
    await chart(page, "Past trends against future liquidity");
  });

  test("a bad file is explained, and its text stays text", async () => {
    const page = await open("/");
    const name = "<img src=x onerror=alert(1)>.csv";
    await page
      .locator("input[type=file]")
      .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from("<script>,=cmd()\n1,2\n") });
    expect(await page.getByRole("alert").textContent()).toContain("<script>");
    expect(await page.locator("main").textContent()).toContain(name);
    expect(await page.locator("main img, main script").count()).toBe(0);
  });

  test("a slider moves the analytics and the simulation together, and the address keeps it", async () => {
    const page = await open("/#/models?model=quadratic");
    await expect.poll(() => fact(page, "Mean escape time").textContent(), { timeout: 60_000 }).toMatch(/^27\.6/);
    await chart(page, "A simulated path");
    await page.locator("#epsilon").press("ArrowRight");
    await chart(page, /The potential.*epsilon 0\.205/s);
    await chart(page, /A simulated path.*epsilon 0\.205/s);
    expect(page.url()).toContain("epsilon=0.205");
    await page.locator("#model").selectOption("linear");
    await chart(page, "First passage of the spread");
    await page.locator("#model").selectOption("santa-fe");
    await chart(page, /A simulated path.*santa-fe/s);
  });

  test("a sweep fills its map, and its address opens it again", async () => {
    const page = await open("/#/sweep?model=linear&alpha=0.2:0.8:5&beta=0.5,1,2&replicas=50");
    await page.getByRole("button", { name: "Start the sweep" }).click();
    await page.getByText("The sweep is done").waitFor();
    const [{ id }] = (await ebb.listJobs()).jobs;
    const again = await open(page.url().slice(url.length));
    await chart(again, "Stability map");
    expect([again.url().includes(id), await again.locator('g[aria-label="rect"] rect').count()]).toEqual([true, 15]);
  });
});
