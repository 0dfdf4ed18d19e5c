import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { chart, consoleInBrowser, fact, hasBrowser, needsBrowser, type } from "../support/browser.ts";

const csv = (name, lines) => ({ name, mimeType: "text/csv", buffer: Buffer.from(lines.join("\n")) });

/** A quote a second from 10:00 UTC, whose spread widens `droughts` times for one to four seconds. */
function quoteRows(symbol, droughts, { date = "2024-03-04", venue = "N" } = {}) {
  const spreads = Array.from({ length: droughts }, (_, at) => [
    1,
    1,
    1,
    1,
    1,
    ...Array(1 + (((at * at) % 7) % 4)).fill(2 + (at % 3)),
  ]);
  return [...spreads.flat(), 1, 1].map((spread, second) => {
    const time = new Date(Date.parse(`${date}T10:00:00Z`) + 1000 * second).toISOString();
    return [time, symbol, venue, 100, 100 + spread, 5, 7].join();
  });
}
const HEADER = "time,symbol,venue,bid,ask,bidSize,askSize";
const day = (symbol, droughts, options) => csv(`${symbol}.csv`, [HEADER, ...quoteRows(symbol, droughts, options)]);

const drop = (page, ...files) => page.locator("input[type=file]").first().setInputFiles(files);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click({ delay: 60 });
const go = (page, name) => page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
const captioned = (page, text) => page.locator(":not(.stale) > .caption", { hasText: text }).waitFor();
const droughtsOn = async (page) => Number.parseInt(await fact(page, "Droughts").textContent(), 10);

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await file.path(), "utf8");
}

describe.skipIf(!hasBrowser)(needsBrowser("days and tables in the console"), async () => {
  if (!hasBrowser) return test("is skipped");
  const { open, ebb } = await consoleInBrowser();

  test("the report is of the day that the form shows: after the sample, after Back, and of two dropped at once", async () => {
    const page = await open("/");
    const files = [day("AAA", 12), day("BBB", 17)];
    await drop(page, ...files);
    await captioned(page, /AAA.*2024-03-04.*10:00:00 to .*UTC.*AAA\.csv/);
    expect([await droughtsOn(page), await page.locator("aside > label").getByText("BBB.csv").isVisible()]).toEqual([
      12,
      false,
    ]);
    await page.locator("#day").selectOption({ label: "BBB.csv" });
    await captioned(page, "BBB.csv");
    expect(await droughtsOn(page)).toBe(17);

    await press(page, "Use the sample day");
    await captioned(page, "The sample day");
    await go(page, "Days");
    await drop(page, ...files);
    await page.getByRole("button", { name: "Store this day" }).waitFor();
    await page.goBack();
    await page.getByText("Showing the sample day").waitFor();
    expect(await page.locator("aside > label > select").count()).toBe(1);
    await drop(page, ...files);
    await captioned(page, "AAA.csv");
    expect(await droughtsOn(page)).toBe(12);
  });

  test("a venue and hours go from view to view but not to the next file, under the zone that applies", async () => {
    const page = await open("/");
    const rows = [...quoteRows("CCC", 12), ...quoteRows("CCC", 20, { venue: "P" })].sort();
    await drop(page, csv("venues.csv", [HEADER, ...rows]));
    await page.getByRole("alert").waitFor();
    await press(page, "P");
    await captioned(page, "venue P");
    await type(page, "Until", "10:01");
    await captioned(page, "10:00:00 to 10:01:00, UTC");
    expect(await page.getByLabel("Time zone").getAttribute("placeholder")).toBe("UTC");
    const kept = () => Promise.all(["#venue", "#end"].map((field) => page.locator(field).inputValue()));
    await go(page, "Days");
    await page.getByRole("heading", { name: "Store days" }).waitFor();
    expect(await kept()).toEqual(["P", "10:01"]);
    await drop(page, day("DDD", 9));
    await go(page, "Resilience");
    await captioned(page, "DDD · venue N");
    expect(await kept()).toEqual(["", ""]);
  });

  test("misnamed columns are shown and corrected, and the droughts and a report are downloaded", async () => {
    const page = await open("/");
    await drop(page, csv("<b>own.csv", ["time,symbol,venue,geld,brief,askSize,bidSize", ...quoteRows("EEE", 11)]));
    await page.getByText("How the files are read").click();
    await page.getByRole("row", { name: "10:00:00 7 100 101 5" }).waitFor();
    await page.getByLabel("Bid size column").selectOption({ label: "askSize" });
    await page.getByLabel("Ask size column").selectOption({ label: "bidSize" });
    await page.getByRole("row", { name: "10:00:00 5 100 101 7" }).waitFor();
    await chart(page, "The day's liquidity");
    expect((await download(page, "Download droughts (CSV)")).trim().split("\n")).toHaveLength(1 + 11);

    const report = await download(page, "Download a report");
    await page.goto("about:blank");
    await page.setContent(report);
    await captioned(page, "<b>own.csv");
    await chart(page, "The day's liquidity");
    expect([await droughtsOn(page), await page.locator("script, link, button, b").count()]).toEqual([11, 0]);
  });

  test("days are stored once, studied, reported on and deleted", async () => {
    const page = await open("/#/study");
    await page.getByRole("link", { name: "Store some" }).click();
    await page.getByText("No day is stored yet").waitFor();
    await drop(page, day("FFF", 150), day("GGG", 120));
    await type(page, "Collection", "pair");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Store all 2" }).dblclick({ delay: 120 });
    await page.getByRole("link", { name: "GGG" }).waitFor();
    await page.getByRole("link", { name: "pair" }).first().click();
    await press(page, "Start the study");
    await page.getByText("The study is done").waitFor();
    await page.getByRole("row", { name: "GGG 2024-03-04 1 120" }).waitFor();
    expect((await ebb.listDatasets()).datasets).toHaveLength(2);

    await go(page, "Days");
    page.on("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Delete GGG" }).click();
    await expect.poll(async () => (await ebb.listDatasets()).datasets.length, { timeout: 30_000 }).toBe(1);
    await page.getByRole("link", { name: "FFF" }).click();
    await captioned(page, "The stored day FFF");
    expect(await droughtsOn(page)).toBe(150);
  });

  test("a table is fitted, and its model is asked, saved and asked again", async () => {
    const page = await open("/#/fit");
    // The residuals cancel in pairs, so the median is exactly 100 · 2^size.
    const rows = Array.from({ length: 40 }, (_, at) => `${100 * 2 ** (at >> 3) * (at % 2 ? 1.25 : 0.8)},${at >> 3}`);
    await drop(page, csv("waits.csv", ["waitMs,size", ...rows]));
    await page.getByLabel("Method").selectOption("Least squares");
    await type(page, "Formula", "log(waitMs) ~ size");
    await page.getByRole("row", { name: /^size 0\.693/ }).waitFor();
    const model = await download(page, "Download the model");
    await press(page, "Ask a prediction");
    await expect.poll(() => fact(page, "50% end within").textContent(), { timeout: 30_000 }).toMatch(/^400 ms/);

    await page.reload();
    await drop(page, csv("model.json", [model]));
    await type(page, /^size/, "3");
    await captioned(page, /model\.json.*size: 3/);
    expect(await fact(page, "50% end within").textContent()).toMatch(/^800 ms/);
  });

  test("on a phone, no label of an axis is cut or runs into the next", async () => {
    const page = await open("/", { viewport: { width: 340, height: 700 } });
    const rows = Array.from({ length: 80 }, (_, at) => `${36_000 + at},${at % 4 ? 20_000 : 145_000}`);
    await drop(page, csv("series.csv", ["time,value", ...rows]));
    await chart(page, "140,000");
    const faults = await page.locator("figure > svg").evaluateAll((figures) =>
      figures.flatMap((figure) =>
        [...figure.querySelectorAll('[aria-label$="tick label"]')].flatMap((axis) => {
          const frame = axis.closest("svg").getCTM();
          const boxes = [...axis.children].map((label) => label.getBoundingClientRect());
          const left = figure.getBoundingClientRect().left + frame.e;
          const isAcross = axis.getAttribute("aria-label").startsWith("x");
          const isBad = (box, at) => (isAcross ? box.right > boxes[at + 1]?.left : box.left < left);
          return boxes.some(isBad) ? axis.textContent : [];
        }),
      ),
    );
    expect(faults).toEqual([]);
  });

  test("a chart says when it draws only some breaches, and marks a lone value of α at that value alone", async () => {
    const page = await open("/icon.svg");
    const show = async (svg) => {
      await page.goto("about:blank");
      await page.setContent(svg);
    };
    const quotes = new Blob([day("HHH", 30).buffer]);
    const late = { quotes, threshold: 1, withinMs: 500, maxBreaches: 10 };
    await show(await ebb.obligations(late, { format: "svg", chart: "breaches" }));
    await page.getByText("30 of 30 droughts; the 10 longest are drawn").waitFor();
    expect(await page.locator("circle").count()).toBe(10);

    const model = { type: "linear", lambdaPlus: 0.5, lambdaMinus: 1, barrier: 10 };
    const { id } = await ebb.waitForJob(
      await ebb.startSweep({ model, vary: { alpha: [0.35], beta: [1, 2, 3] }, horizon: 10, replicas: 10 }),
    );
    await show(await ebb.jobResults({ id }, { format: "svg" }));
    expect(await page.locator('[aria-label="y-axis tick label"] text').allTextContents()).toEqual(["0.35"]);
  });

  test("at /docs an upload works as it is offered, and so does its curl sample", async () => {
    const page = await open("/docs#tag/market-data/POST/v1/resilience");
    const curl = await page.locator("pre", { hasText: "/v1/ted'" }).first().textContent();
    expect(await page.title()).toContain("Ebb");
    await page.getByRole("button", { name: /Test Request.*v1\/resilience/ }).click();
    for (const name of ["messages", "orderbook"]) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, `Select File for ${name}`)]);
      await chooser.setFiles(`.build/public/sample/${name}.csv.gz`);
    }
    const [response] = await Promise.all([
      page.waitForResponse(/v1\/resilience/),
      page.getByRole("button", { name: /^Send post/ }).click(),
    ]);
    const { stdout } = await promisify(execFile)("bash", ["-c", curl], { cwd: ".build/public/sample", maxBuffer: 1e8 });
    expect(response.status()).toBe(200);
    expect((await response.json()).summary.droughts).toBe(JSON.parse(stdout).summary.droughts);
  });
});
