import assert from "node:assert/strict";

/** Compares episodes with a table that test/bench/ted.py wrote: times exactly, and all else to ten digits. */
export function expectSameTable(episodes, csv) {
  const [header, ...rows] = csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const names = ["start", "end", "durationMs", ...header.slice(3)];
  assert.equal(episodes.length, rows.length);
  const faults = rows.flatMap((cells, row) =>
    names.flatMap((name, column) => {
      const [found, cell] = [episodes[row][name], cells[column]];
      const isClose = typeof found === "number" && Math.abs(found - Number(cell)) <= 1e-10 * Math.abs(found) + 1e-7;
      const agrees = cell === "" ? found === null : column < 2 ? found === cell : isClose;
      return agrees ? [] : [{ row, name, found, expected: cell }];
    }),
  );
  assert.deepEqual(faults.slice(0, 5), []);
}
