import { expect, test } from "vitest";
import { duration, grouped, percent } from "../../shared/spelling.ts";

test.each([0, 999, -123, 1000, -1_234_567, 12_345.678_91, 0.000_123_4])("%d is grouped as Intl groups it", (value) => {
  expect(grouped(value)).toBe(value.toLocaleString("en", { maximumFractionDigits: 20 }));
});

test("durations take the unit that reads best, and shares lose their binary noise", () => {
  expect([0.25, 1234, -59_000, 5_700_000].map(duration)).toEqual(["0.25 ms", "1.23 s", "-59 s", "95 min"]);
  expect([percent(0.07), percent(2 / 3, 2)]).toEqual(["7%", "67%"]);
});
