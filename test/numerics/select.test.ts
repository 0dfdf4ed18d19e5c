import * as fc from "fast-check";
import { expect, test } from "vitest";
import { median, select } from "../../shared/numerics/select.ts";

test("order statistics are those of a sort, for long, tied and ordered values", async () => {
  const shapes = fc.constantFrom(
    Math.sin,
    (i) => i,
    (i) => -i,
    (i) => i % 3,
    (i) => Math.round(50 * Math.sin(i * i)),
  );
  const lengths = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 3990, max: 9000 }));
  const property = fc.property(lengths, shapes, fc.nat(), (length, shape, k) => {
    const values = Float64Array.from({ length }, (_, i) => shape(i) + 100_000);
    const sorted = values.toSorted();
    expect(select(values.slice(), k % length)).toBe(sorted[k % length]);
    expect(median(values)).toBe((sorted[(length - 1) >> 1] + sorted[length >> 1]) / 2);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
