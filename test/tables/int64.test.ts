import * as fc from "fast-check";
import { expect, test } from "vitest";
import { setCounts } from "../../shared/table/containers/int64.ts";
import { TimeColumn } from "../../shared/table/typed-columns.ts";

test("counts are split into seconds as BigInt splits them, across the edges of their halves", () => {
  const edge = fc.tuple(
    fc.bigInt(-2n, 2n),
    fc.constantFrom(1n, 999_999_999n, 2n ** 31n, 2n ** 32n),
    fc.bigInt(-1n, 1n),
  );
  const step = fc.option(edge.map(([times, size, off]) => times * size + off));
  const property = fc.property(
    fc.constantFrom(1e3, 1e6, 1e9),
    fc.bigInt(-9n, 9n),
    fc.array(step),
    (unit, half, steps) => {
      const perSecond = BigInt(unit);
      const start = (((1_700_000_000n * perSecond) >> 31n) + half) << 31n;
      const counts = BigInt64Array.from(steps, (each) => start + (each ?? 0n));
      const indices = Int32Array.from(steps, (each, row) => (each === null ? -1 : row));
      const column = new TimeColumn(0);
      column.begin(steps.length);
      setCounts(column, new Int32Array(counts.buffer), indices, unit, 1);
      expect(steps.map((_, row) => column.kinds[row] && [column.seconds[row], column.nanos[row]])).toEqual(
        [...counts].map((count, row) =>
          indices[row] < 0 ? 0 : [Number(count / perSecond), Number(count % perSecond) * (1e9 / unit)],
        ),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
