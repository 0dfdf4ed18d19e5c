import alea from "seedrandom/lib/alea.js";
import { expect, test } from "vitest";
import { OrderIndex } from "../../shared/market/book/order-index.ts";

test.each([
  ["small", (k) => k],
  ["negative", (k) => (k % 2 === 0 ? -(k >> 1) : k >> 1)],
  ["as large as a double holds", (k) => Number.MAX_SAFE_INTEGER - k],
  ["alike in their low bits", (k) => k * 2 ** 32],
  ["fractions", (k) => k / 7],
])("the index agrees with a Map on ids that are %s", (name, idOf) => {
  const random = alea(name);
  const [index, map] = [new OrderIndex(), new Map()];
  let disagreements = 0;
  for (let step = 0; step < 20_000; step++) {
    const id = idOf(Math.floor(3000 * random() ** 2));
    const known = map.get(id);
    if (index.get(id) !== known || index.size !== map.size) disagreements++;
    if (known) {
      map.delete(id);
      index.delete(known);
    } else index.add(map.set(id, { id, nextInBucket: undefined }).get(id));
  }
  expect(map.size).toBeGreaterThan(1000);
  expect(disagreements).toBe(0);
});
