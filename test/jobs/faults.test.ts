import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { openStream } from "../../shared/numerics/random.ts";
import { linear, runSweep, serviceWith } from "./support.ts";
import { World } from "./world.ts";

const request = { model: linear, vary: { alpha: [0.3, 0.6, 0.9], barrier: [5, 20] }, horizon: 200, replicas: 40 };
const unbroken = await runSweep(serviceWith().ebb, request);

afterEach(() => vi.restoreAllMocks());

/** Repeats a call until it gets through, as the SDK does. */
const insist = (call) => call().catch((error) => (error.code === "busy" ? insist(call) : Promise.reject(error)));

test("under any mix of lost calls, replies, alarms and checkpoints and of evictions, jobs give the unbroken result", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const clock = vi.spyOn(Date, "now").mockReturnValue(1.8e12);
  const faults = new Set();
  const setting = fc.record({
    seed: fc.nat(),
    shards: fc.integer({ min: 1, max: 5 }),
    slices: fc.integer({ min: 3, max: 30 }),
  });
  const endsWell = fc.asyncProperty(setting, async ({ seed, shards, slices }) => {
    const [world, random] = [new World(), openStream(seed)];
    const { ebb } = serviceWith({ shards, running: 2, sliceSeconds: 0.002 / slices }, world.makeServices);
    world.goesWrong = (fault) => random() < 0.15 && faults.add(fault);
    const start = (idempotencyKey) => insist(() => ebb.startSweep(request, { idempotencyKey }));
    const jobs = [await start("a"), await start("b"), await start("c")];
    const doomed = await start("d");

    const progress = new Map();
    for (let step = 0, open = jobs.length; open > 0; step++) {
      expect(step).toBeLessThan(1000);
      await world.step();
      clock.mockReturnValue(Date.now() + 4000);
      if (step === slices % 7) await insist(() => ebb.cancelJob({ id: doomed.id }));
      const seen = await Promise.all(jobs.map(({ id }) => insist(() => ebb.getJob({ id }))));
      for (const job of seen) {
        expect(job.progress).toBeGreaterThanOrEqual(progress.get(job.id) ?? 0);
        progress.set(job.id, job.progress);
      }
      open = seen.filter(({ finishedAt }) => !finishedAt).length;
    }

    world.goesWrong = () => false;
    await ebb.cancelJob({ id: doomed.id });
    expect((await ebb.listJobs()).jobs).toHaveLength(4);
    for (const { id } of jobs) expect((await ebb.jobResults({ id })).rows).toEqual(unbroken.rows);
    clock.mockReturnValue(Date.now() + 8 * 86_400_000);
    await ebb.listJobs();
    for (let step = 0; step < 3; step++) {
      clock.mockReturnValue(Date.now() + 60_000);
      await world.step();
    }
    expect([...world.storing("coordinator"), ...world.storing("shard")]).toEqual([]);
  });
  await fc.assert(endsWell, { seed: 1, numRuns: 20 });
  expect(faults.size).toBe(5);
});

test("a job that nobody reads gets past a lost alarm, by its tenant's alarm", async () => {
  const clock = vi.spyOn(Date, "now").mockReturnValue(1.8e12);
  const world = new World();
  const { ebb } = serviceWith({}, world.makeServices);
  const { id } = await ebb.startSweep(request);
  expect(world.alarms.delete(`shard:${id}/0`)).toBe(true);
  clock.mockReturnValue(Date.now() + 60_000);
  await world.step();
  await world.step();
  expect(await ebb.jobResults({ id })).toMatchObject({ status: "succeeded", rows: unbroken.rows });
});

test("a slice is not run again, nor its task failed, while the coordinator is out of reach", async () => {
  const world = new World();
  const { ebb } = serviceWith({}, world.makeServices);
  const { id } = await ebb.startSweep(request);
  world.goesWrong = (fault) => fault === "call";
  for (let step = 0; step < 20; step++) await world.step();
  world.goesWrong = () => false;
  await world.step();
  expect(await ebb.jobResults({ id })).toMatchObject({ status: "succeeded", rows: unbroken.rows });
});
