import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Table, textColumn } from "../../shared/table/table.ts";
import { pack, unpack } from "../../worker/jobs/pack.ts";

test("any nesting of JSON, odd numbers, bigints, Maps, Sets and typed arrays comes back equal", () => {
  const key = fc.oneof(fc.constantFrom("$", "toJSON", "value", "__proto__"), fc.string());
  const value = fc.anything({ key, withBigInt: true, withMap: true, withSet: true, maxDepth: 4 });
  const arrays = fc.oneof(fc.float64Array(), fc.int32Array(), fc.uint8Array(), fc.bigInt64Array());
  const survives = fc.property(value, arrays, (first, second) => {
    expect(unpack(pack([first, { second }]))).toEqual([first, { second }]);
  });
  fc.assert(survives, { seed: 1, numRuns: 500 });
});

test("a table keeps its text, its missing cells and a column named __proto__", () => {
  const table = new Table([
    ["__proto__", textColumn(["a", null])],
    ["x", { values: Float64Array.of(Number.NaN, -Infinity) }],
  ]);
  const asRows = vi.spyOn(Table.prototype, "toJSON");
  expect(unpack(pack({ table })).table).toStrictEqual(table);
  expect(asRows).not.toHaveBeenCalled();
});

test("a view of a large array takes only its own bytes, and can be read from any offset", () => {
  const bytes = pack(Float64Array.from({ length: 1000 }, (_, i) => i).subarray(3, 5));
  expect(bytes.length).toBeLessThan(100);
  expect(unpack(Uint8Array.of(0, ...bytes).subarray(1))).toEqual(Float64Array.of(3, 4));
});

test("a value of a later version is refused, not misread", () => {
  expect(() => unpack(pack(1).with(0, 2))).toThrow("version 2");
});
