import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { serviceWith } from "../jobs/support.ts";
import { World } from "../jobs/world.ts";

/** A service that has a fixture's records and blobs, at the time when they were stored. */
function restore(name) {
  const { now, objects, blobs = {}, ...fixture } = JSON.parse(readFileSync(`test/fixtures/${name}.json`, "utf8"));
  const clock = vi.spyOn(Date, "now").mockReturnValue(now);
  onTestFinished(() => clock.mockRestore());
  const world = new World(objects);
  const { ebb } = serviceWith({}, (...host) => {
    const services = world.makeServices(...host);
    for (const [key, text] of Object.entries(blobs)) services.blobs.put(key, Buffer.from(text, "base64"));
    return services;
  });
  return { ...fixture, world, ebb };
}

test("a flux job stored in version 1 gives the same results, and its note as a warning too", async () => {
  // It left out an unfinished upload.
  const { ebb, id, results } = restore("flux-job-v1");
  // The p-values are worked out from the stored sums, by a test that has changed since.
  const kept = JSON.parse(JSON.stringify(results.coefficients, (key, value) => (key === "pValue" ? undefined : value)));
  expect(await ebb.jobResults({ id })).toMatchObject({
    ...results,
    coefficients: kept,
    warnings: [{ code: "unfinished-uploads", message: results.notes[0] }],
  });
});

test("a flux job that version 1 stopped after its fit ends with the coefficients that version 1 gave", async () => {
  const { ebb, world, id, coefficients } = restore("flux-fit-v1");
  expect((await ebb.getJob({ id })).status).toBe("running");
  for (const shard of world.storing("shard")) world.alarms.set(shard, Date.now());
  for (let step = 0; step < 5; step++) await world.step();
  const results = await ebb.jobResults({ id });
  expect(results).toMatchObject({ status: "succeeded", failures: [] });
  for (const [name, { estimate }] of Object.entries(coefficients))
    expect(results.coefficients[name].estimate / estimate).toBeCloseTo(1, 4);
});
