import alea from "seedrandom/lib/alea.js";
import { expect, test } from "vitest";
import { changedSpans, RUN } from "../../shared/numerics/simd/columns.ts";

test.each([0, 1, 2, 9, RUN, RUN + 1, 2 * RUN + 3])(
  "the spans of %d rows are those that a plain search finds",
  (rows) => {
    const random = alea(`spans ${rows}`);
    const column = () => Float64Array.from({ length: rows + 5 }, () => +(random() < 0.1));
    const groups = Array.from({ length: 4 }, () => [column(), column()]);
    const { starts, ends } = changedSpans(groups, rows);
    const found = Array.from(starts, (start, row) => (start < ends[row] ? [start, ends[row]] : [-1, 0]));
    const expected = Array.from({ length: rows }, (_, row) => {
      const differs = (columns) => row > 0 && columns.some((values) => values[row] !== values[row - 1]);
      return [groups.findIndex(differs), groups.findLastIndex(differs) + 1];
    });
    expect(found.join()).toBe(expected.join());
  },
);
