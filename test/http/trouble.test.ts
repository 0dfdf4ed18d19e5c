/** Callers who stall or leave, and a store that fails, against the real bundle. */
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { openStream } from "../../shared/numerics/random.ts";
import { MB, workerLimits } from "../../worker/limits.ts";
import { book, simulateEvents } from "../calibration/oracles.ts";
import { dateOfDay, plantedDay } from "../studies/planted.ts";
import { peakMemory } from "../support/memory.ts";
import { longAnswer, soak, studied } from "../support/soak.ts";
import { startTroubled, textOf, UNAVAILABLE } from "../support/trouble.ts";

const worker = await startTroubled({ inspect: true });
afterAll(worker.stop);
const { trouble, claimed, tenants } = worker;
const [ours, theirs] = tenants;
const { id, path } = await studied(ours.ebb, "six", 6, 4000, { families: [] });
const episodes = `${path}?view=episodes&format=csv`;

const untilClaimed = (timeout = 10_000) => expect.poll(claimed, { timeout });

afterEach(async () => {
  await trouble({ limits: workerLimits, outageMs: 0, failures: 0 });
  await untilClaimed().toBe(0);
});

describe("an export", () => {
  test("is whole however often it is made, and reads each piece once", async () => {
    for (let download = 0; download < 8; download++) {
      await trouble({ reads: 0 });
      expect((await (await ours.fetch(episodes)).text()).trim().split("\n")).toHaveLength(1 + 6 * 4000);
      expect((await trouble()).reads).toBeLessThanOrEqual(12);
    }
  });

  test.each(["days", "episodes", "fits", "coefficients", "subsets", "inclusion-by-asset", "coefficients-by-asset"])(
    "of %s holds the rows of its pages",
    async (view) => {
      const limit = { days: 4, fits: 4, episodes: 7001 }[view] ?? 50;
      const pages = await Array.fromAsync(ours.ebb.jobResultPages({ id, view, limit }));
      const lines = pages.flatMap(({ rows }) => rows.map((row) => Object.values(row).join()));
      expect(pages.length).toBeGreaterThan(1);
      const csv = await ours.ebb.jobResults({ id, view }, { format: "csv" });
      expect(csv.replaceAll('"', "")).toBe(`${[Object.keys(pages[0].rows[0]), ...lines].join("\n")}\n`);
    },
  );

  test.each([{ exportReads: 5 }, { exportWork: 8e6 }])("past %o is refused before it begins", async (jobs) => {
    await trouble({ limits: { jobs } });
    const refusal = await (await ours.fetch(episodes)).json();
    expect(refusal).toMatchObject({ status: 422, detail: expect.stringMatching(/jobResultPages.*with dataset/) });
    const [{ dataset }] = (await ours.ebb.jobResults({ id })).rows;
    expect((await (await ours.fetch(`${episodes}&dataset=${dataset}`)).text()).trim().split("\n")).toHaveLength(4001);
  });

  test.each(["identity", "gzip"])("that fails after its status breaks its connection, as %s", async (encoding) => {
    await trouble({ outageMs: 60_000, message: "Access denied. (10003)" });
    const whole = ours.fetch(episodes, { headers: { "Accept-Encoding": encoding } }).then((answer) => answer.text());
    await expect(whole).rejects.toThrow();
  });

  test("that is only asked for its head claims nothing", async () => {
    expect((await ours.fetch(episodes, { method: "HEAD" })).status).toBe(200);
    expect(await claimed()).toBe(0);
  });
});

describe("when R2 fails", () => {
  const day = (collection) => ({ ...plantedDay({ seed: 1, episodes: 300 }), collection, date: dateOfDay(0) });

  test.each(["We encountered an internal error. Please try again. (10001)", UNAVAILABLE, "Too many writes. (10058)"])(
    "a request tries again after %s",
    async (message) => {
      await trouble({ failures: 2, message });
      expect(await ours.ebb.createDataset(day(message.slice(-6, -1)))).toMatchObject({ status: "ready" });
    },
  );

  test("a study waits out the outage and loses no day, and a request is told to come back", async () => {
    const { rows } = await ours.ebb.jobResults({ id });
    await trouble({ outageMs: 8000, message: UNAVAILABLE, limits: { jobs: { attempts: 1 } } });
    const job = await ours.ebb.startStudy({ collection: "six", families: [] });
    await expect(ours.ebb.ted({ dataset: rows[0].dataset })).rejects.toMatchObject({ status: 503 });
    expect(await ours.ebb.jobResults(await ours.ebb.waitForJob(job))).toMatchObject({ rows, failures: [] });
  });

  test("a study with an index writes no key twice within a second", async () => {
    const study = await studied(ours.ebb, "indexed", 2, 300, { index: { collection: "indexed" }, families: [] });
    const { rows } = await ours.ebb.jobResults({ id: study.id, view: "episodes" });
    expect(rows.map(({ indact }) => typeof indact)).toEqual(Array(600).fill("number"));
    expect((await trouble()).rewrites).toBe(0);
  });
});

describe("memory", () => {
  /** By default it needs 72 MB to be read at all, and so to be found at fault. */
  const largeCall = ({ ebb }, numbers = 4_500_000) =>
    expect(ebb.fitLinear({ formula: "y ~ 1", unknown: Array(numbers).fill(1) })).rejects.toMatchObject({
      problem: { field: "unknown" },
    });

  test("an upload that is reset gives it back at once", async () => {
    const { reset } = await ours.beginUpload(32 * MB);
    await untilClaimed().toBeGreaterThan(30 * MB);
    reset();
    await untilClaimed(2000).toBe(0);
  });

  test("a caller who stops sending is told so", async () => {
    await trouble({ limits: { requests: { stallSeconds: 1 } } });
    const { answer } = await ours.beginUpload(16 * MB);
    expect(JSON.parse(await textOf(await answer))).toMatchObject({ status: 408, code: "incomplete-call" });
  });

  test("callers who stop reading are dropped, and their answers freed", async () => {
    await trouble({ limits: { requests: { stallSeconds: 2 } } });
    const level = async () => (await peakMemory(worker, async () => {})).idleBytes;
    const before = await level();
    const answers = [];
    for (let reader = 0; reader < 3; reader++)
      answers.push(await (await ours.ask("/v1/simulations", longAnswer)).answer);
    const held = (await level()) - before;
    await untilClaimed().toBe(0);
    // The last answer or two can stay in the heap until the next takes their place. They do not add up.
    await ours.ebb.simulate({ ...longAnswer, replicas: 5000 });
    expect((await level()) - before).toBeLessThan(held / 3);
    expect(await Promise.all(answers.map(textOf))).toEqual([undefined, undefined, undefined]);
  });

  test("readers who pause do not keep it from another tenant", async () => {
    const readers = await Promise.all([0, 1, 2].map(() => ours.ask("/v1/simulations", longAnswer)));
    await Promise.all(readers.map(({ answer }) => answer));
    expect(await claimed()).toBeGreaterThan(45 * MB);
    await largeCall(theirs);
    for (const { reset } of readers) reset();
  });

  test("nor does a tenant who trickles, though alone it may have it all", async () => {
    const { call, answer } = await ours.beginUpload(76 * MB);
    const trickle = setInterval(() => call.write("1,"), 200);
    await untilClaimed().toBeGreaterThan(75 * MB);
    await largeCall(theirs, 2_000_000);
    clearInterval(trickle);
    expect(JSON.parse(await textOf(await answer))).toMatchObject({ status: 503, retryAfter: 2 });
  });
});

describe("work stops when its caller has left", () => {
  const random = openStream(1);
  const column = () => Array.from({ length: 20_000 }, () => Math.round(1000 * random()) + 1);
  const data = Object.fromEntries(["y", ..."abcdefgh"].map((name) => [name, column()]));
  const smooth = "pb(a) + pb(b) + pb(c) + pb(d) + pb(e)";
  const model = { ...longAnswer.model, barrier: 1e9 };

  // Work that ran to its end would be logged as answered.
  test.each([
    ["/v1/simulations", { model, horizon: 1e8, replicas: 1 }],
    ["/v1/fits/gamlss", { data, family: "generalized-gamma", formula: `y ~ ${smooth}`, sigma: `~ ${smooth}` }],
    ["/v1/calibrations/hawkes", { data: simulateEvents(book, 150_000, 1), kernel: "power-law" }],
  ])("%s", async (route, body) => {
    const logs = worker.logs.length;
    const { reset } = await ours.ask(route, body);
    await untilClaimed().toBeGreaterThan(0);
    await sleep(500);
    reset();
    await untilClaimed().toBe(0);
    await expect.poll(() => worker.logs.slice(logs).join()).toContain('"problem":"incomplete-call"');
  });
});

test("a soak of mixed, stalled and dropped calls ends with no memory claimed and no short answer", async () => {
  const { outcomes, ...rest } = await soak(worker, { seed: 1, calls: 4 });
  expect(rest).toEqual({ faults: [], claimedBytes: 0 });
  expect(Math.min(outcomes.whole, outcomes.broken)).toBeGreaterThan(3);
});
