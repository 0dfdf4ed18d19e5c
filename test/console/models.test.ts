import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { createClient } from "../../sdk/index.ts";
import { chart, consoleInBrowser, fact, hasBrowser, needsBrowser, type } from "../support/browser.ts";

const KEY = "the-analysts-key-0123456789abcdefghij";
const SMALL = "/#/sweep?model=linear&alpha=0.2:0.8:5&beta=0.5,1,2&replicas=50";
const eventually = (read) => expect.poll(read, { timeout: 60_000 });
const run = async (program, ...words) =>
  (await promisify(execFile)(program, words, { env: { ...process.env, EBB_KEY: KEY } })).stdout;

describe.skipIf(!hasBrowser)(needsBrowser("the console's models and jobs"), async () => {
  if (!hasBrowser) return test("is skipped");
  const { open, url } = await consoleInBrowser({ vars: { EBB_KEYS: `ann:${KEY}` } });
  const ebb = createClient({ baseUrl: url, apiKey: KEY });

  const button = (page, name) => page.getByRole("button", { name });
  const jobIdOf = (page) => page.url().match(/job=(\w+)/)[1];
  const jobCount = async () => (await ebb.listJobs()).jobs.length;
  async function giveKey(page, key) {
    await page.locator("header").getByLabel("Key or token").fill(key);
    await page.keyboard.press("Enter");
  }
  async function openWithKey(address, options) {
    const page = await open(address, options);
    await button(page, "Set a key").click();
    await giveKey(page, KEY);
    return page;
  }

  test("a key can be pasted in curly quotes, changed and forgotten", async () => {
    const page = await open("/#/jobs");
    await page.getByText("This server asks for a key").waitFor();
    await button(page, "Set a key").click();
    await giveKey(page, "half“way");
    await page.getByText("Copy it again").waitFor();
    await giveKey(page, "another-key");
    await page.getByText("This key or token is wrong").waitFor();
    await button(page, "Change key").click();
    await giveKey(page, ` “${KEY}” `);
    await page.getByText("There are no such jobs").waitFor();
    await button(page, "Forget key").click();
    await page.getByText("This server asks for a key").waitFor();
  });

  test("two clicks start one sweep, whose map is never taken for other settings, and is found again", async () => {
    const page = await openWithKey(SMALL);
    const before = await jobCount();
    const start = button(page, "Start the sweep");
    await start.click();
    await page.waitForTimeout(250);
    await start.click({ force: true });
    await page.getByText("The sweep is done").waitFor();
    await chart(page, "Stability map");
    expect(await jobCount()).toBe(before + 1);

    await page.locator("#lambdaPlus").press("ArrowRight");
    await page.getByText("The form has other settings").waitFor();
    expect(await page.locator(".stale figure").count()).toBe(2);
    expect(await page.locator(".settings").textContent()).toContain("Opening rate λ₀⁺: 0.5 ");
    const curl = await page.locator("pre").first().textContent();
    const copy = JSON.parse(await run("bash", "-c", curl));
    expect(copy.options).toEqual((await ebb.getJob({ id: jobIdOf(page) })).options);

    await page.getByRole("link", { name: "Jobs" }).click();
    const listed = page.locator(".card", { hasText: "The sweep is done" }).first();
    expect(await listed.textContent()).toMatch(/kept until \d+ \w+ 20\d\d.*α: 0.2:0.8:5/);
    await listed.getByRole("link", { name: "Open the sweep" }).click();
    await page.getByText("The sweep on this page has these settings").waitFor();
    await chart(page, "Stability map");
    expect(await page.locator('g[aria-label="rect"] rect').count()).toBe(15);
  });

  test("the price goes at the first key, and a fault stands at its field until it is mended", async () => {
    const page = await openWithKey(SMALL);
    await page.getByText("of one core").waitFor();
    await type(page, "Paths for each cell", "2.5");
    expect(await fact(page, "Work").textContent()).not.toContain("of one core");
    expect(await button(page, "Start the sweep").isDisabled()).toBe(true);
    expect(await page.locator("#replicas-fault").textContent()).toBe("Must be a whole number.");
    await type(page, "Paths for each cell", "20");
    await type(page, "Feedback α", "0.1,-1");
    expect(await page.locator("#alpha-fault").textContent()).toBe("Must be at least 0.");

    await type(page, "Feedback α", "0.1,0.6,");
    await type(page, "Decay of memory β", "1");
    await button(page, "Start the sweep").click();
    await chart(page, "Crisis probability and susceptibility");
    expect((await ebb.getJob({ id: jobIdOf(page) })).options.vary).toEqual({ alpha: [0.1, 0.6] });
    // One value of β is no axis, so there is no map to paint it over.
    expect(await page.locator("figure, .fault, [role=alert]").count()).toBe(1);
  });

  test("a running sweep outlasts a network cut and a change of model, and can be cancelled", async () => {
    const page = await openWithKey("/#/sweep?model=linear&alpha=0.2:0.8:5&beta=1&replicas=2000000");
    await button(page, "Start the sweep").click();
    await page.getByText("The sweep is running").waitFor();
    await page.context().setOffline(true);
    await page.locator("#model").selectOption("quadratic");
    await page.getByText("Ebb could not be reached").waitFor();
    await page.waitForTimeout(2000);
    await page.context().setOffline(false);
    await button(page, "Try again").click();
    await button(page, "Cancel").click();
    await page.getByText("The sweep was cancelled").waitFor();
    await page.getByText("of one core").waitFor();
    expect((await ebb.getJob({ id: jobIdOf(page) })).status).toBe("cancelled");
  });

  test("the list cancels a job that a program started, and opens it with its own settings", async () => {
    const { id } = await ebb.startSweep({
      model: { type: "linear", lambdaPlus: 0.5, lambdaMinus: 1, beta: 1 },
      vary: { alpha: { from: 0.2, to: 0.8, count: 5 }, barrier: [20, 40] },
      horizon: 200,
      replicas: 1_000_000,
    });
    const page = await openWithKey("/#/jobs");
    await button(page, "Cancel").click();
    const listed = page.locator(".card", { has: page.locator(`a[href*="${id}"]`) });
    await listed.getByText("was cancelled").waitFor();
    expect((await listed.textContent()).match(/barrier: [\d, ]+/g)).toEqual(["barrier: 20, 40 "]);
    await listed.getByRole("link").click();
    await page.getByText("The sweep on this page has these settings").waitFor();
  });

  test("the copied SDK call runs as it is on the sample day", async () => {
    const page = await openWithKey("/#/resilience?day=sample&end=10:00");
    const source = await page.locator("pre", { hasText: "createClient" }).first().textContent();
    const printed = await run(process.execPath, "--input-type=module", "-e", source);
    const [, droughts] = printed.match(/droughts: (\d+)/);
    expect(await fact(page, "Droughts").textContent()).toContain(Number(droughts).toLocaleString("en"));
  });

  test("a queued sweep says that it waits", async () => {
    const page = await openWithKey(SMALL);
    await page.route("**/events", async (route) => {
      const { finishedAt, expiresAt, ...job } = await ebb.getJob({ id: jobIdOf(page) });
      const body = `data: ${JSON.stringify({ ...job, status: "queued", progress: 0 })}\n\n`;
      await route.fulfill({ contentType: "text/event-stream", body });
    });
    await button(page, "Start the sweep").click();
    await page.getByText("The sweep is waiting its turn").waitFor();
    await page.unrouteAll({ behavior: "ignoreErrors" });
  });

  test("a sweep over sizes and horizons gives its critical exponents", async () => {
    const page = await openWithKey(
      "/#/sweep?model=linear&alpha=0.3:0.95:20&beta=1&barrier=10,20,40&horizon=50,100,200",
    );
    await button(page, "Start the sweep").click();
    await chart(page, "The scaling collapse");
    const { gamma } = await ebb.jobScaling({ id: jobIdOf(page) });
    expect(Number.parseFloat(await fact(page, "γ").textContent())).toBeCloseTo(gamma.estimate, 1);
  });

  test("slider steps leave the server one call at a time, and the slow solution waits to be asked", async () => {
    const page = await openWithKey("/#/models?model=stabilized&barrier=45&horizon=20");
    await chart(page, "A simulated path");
    const [asked, { promise: gate, resolve: release }] = [[], Promise.withResolvers()];
    await page.route(/simulations|first-passage/, async (route) => {
      asked.push(route.request().postDataJSON()?.model.alpha ?? "first passage");
      await gate;
      await route.continue();
    });
    await page.locator("#alpha").press("ArrowLeft");
    await eventually(() => asked).toEqual([0.84]);
    for (let step = 0; step < 4; step++) await page.locator("#alpha").press("ArrowLeft", { delay: 200 });
    await page.getByText("For the earlier settings").last().waitFor();
    release();
    await page.locator("[aria-busy=false]").getByText("Simulation of").waitFor();
    expect(await page.locator("figure").first().textContent()).toMatch(/alpha\s*0\.8\b/);
    expect(asked).toEqual([0.84, 0.8]);
    await button(page, "Solve these settings").click();
    await page.getByText("Analytics at α = 0.8").waitFor();
  });

  test("the stabilized model draws its curve unasked at a usual barrier", async () => {
    const page = await openWithKey("/#/models?model=stabilized&barrier=10&horizon=20");
    await page.getByText("Analytics at α = 0.85").waitFor();
    await chart(page, "First passage of the spread");
  });

  test("every model has a regime, and rare crises can be sought", async () => {
    const page = await openWithKey("/#/models?model=quadratic&horizon=10");
    await page.getByText("Regime: metastable").waitFor();
    for (const [settings, regime] of [
      ["quadratic&alpha=0.9&horizon=10", "explosive"],
      ["santa-fe&alphaK=0&ticks=60&horizon=10", "below the crossover"],
      ["santa-fe&alphaK=1&ticks=20&horizon=50", "above the crossover"],
      ["linear&alpha=0.7&barrier=10&horizon=10", "growing"],
      ["stabilized&alpha=0.1&barrier=15&horizon=10", "stable"],
    ]) {
      await page.goto(`${url}/#/models?model=${settings}`);
      await page.locator("[aria-busy=false]").getByText(`Regime: ${regime}`).waitFor();
    }
    await eventually(() => fact(page, "Crisis probability").last().textContent()).toMatch(/^0 /);
    await page.getByLabel("Look for rare crises").check();
    await page.getByText("paths, split").waitFor();
    const model = { model: "stabilized", lambdaPlus: 0.5, lambdaMinus: 1, alpha: 0.1, barrier: 15, horizon: 10 };
    const found = Number.parseFloat(await fact(page, "Crisis probability").last().textContent());
    expect(Math.abs(Math.log10(found / (await ebb.firstPassage(model)).probability))).toBeLessThan(1);
  });
});
