import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openSource } from "../../shared/table/containers/list.ts";
import { IdColumn, LabelColumn, NumberColumn, TimeColumn } from "../../shared/table/typed-columns.ts";
import { workerLimits } from "../../worker/limits.ts";
import { fileUpload, unlimited } from "../support/uploads.ts";

const open = (text, chunk = 65_536) =>
  openSource(fileUpload("data", text, chunk), { limits: workerLimits.tables, reserve: unlimited });

function cellAt(column, row) {
  if (column.type === "label") return column.labels[column.codes[row]];
  if (column.type !== "time") return column.values[row] + 0;
  return column.kinds[row] && [column.kinds[row], column.seconds[row], column.nanos[row]];
}

/** Plain rows come first, so that the layout is not in doubt. */
const OPENING = 101;
const digits = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(..."0123456789"), minLength, maxLength, size: "max" });
const joined = (...parts) => fc.tuple(...parts).map((pieces) => pieces.join(""));
const among = fc.constantFrom;
const junk = fc.string({ unit: among(...'0019-+.eE: xé\n"'), maxLength: 20 });
const numeral = joined(
  among("", "", "-"),
  digits(0, 20),
  among("", "."),
  digits(0, 12),
  among("", "", "e-07", "E+03", "e5"),
);
const count = joined(among("1", "17", "17000000", "0"), digits(0, 11), among("", "", "."), digits(0, 17));
const spelt = joined(
  among("2024-05-17T09:31:", "2024-05-17T09:32:", "09:31:"),
  digits(2, 2),
  among("", ".5", ".000000001", ".1234567895"),
  among("", "", "Z"),
);

test.each([
  ["numbers", () => new NumberColumn(1), fc.oneof(numeral, junk)],
  ["ids", () => new IdColumn(1), fc.oneof(numeral, digits(14, 17), junk)],
  ["labels", () => new LabelColumn(1), fc.oneof(junk, joined(among("a long label that is shared "), digits(0, 2)))],
  ["spelt times", () => new TimeColumn(1), fc.oneof({ arbitrary: spelt, weight: 9 }, junk)],
  ...["s", "ms", "us", "ns"].map((unit) => [
    `counts of ${unit}`,
    () => new TimeColumn(1, { unit }),
    fc.oneof({ arbitrary: count, weight: 9 }, junk),
  ]),
])("the kernel reads %s as each would be read alone, however it is quoted and cut", async (_, make, cell) => {
  const dress = fc.constantFrom(
    (text) => text,
    (text) => text,
    (text) => ` ${text} `,
    (text) => `"${text}"`,
  );
  const drawn = await fc.sample(fc.tuple(cell, dress, among("\n", "\r\n")), { seed: 5, numRuns: 6000 });
  const rows = drawn.map(
    ([text, wrap, end]) => `1,${/["\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : wrap(text)}${end}`,
  );
  const source = await open(`a,b\n${"1,\n".repeat(OPENING)}${rows.join("")}`, 999);
  const [column, alone] = [make(), make()];
  const [found, lines] = [[], []];
  for await (const batch of source.batches([column])) {
    for (let row = 0; row < batch.rows; row++) {
      found.push(cellAt(column, row));
      lines.push(batch.line(row));
    }
  }
  alone.begin(1);
  let line = OPENING + 2;
  const wrong = drawn.filter(([text], k) => {
    alone.set(0, text);
    const isRight = String(found[OPENING + k]) === String(cellAt(alone, 0)) && lines[OPENING + k] === line;
    line += text.split("\n").length;
    return !isRight;
  });
  expect(wrong.slice(0, 5).map(([text]) => text)).toEqual([]);
  expect(found).toHaveLength(OPENING + drawn.length);
});

test("short numerals are read two at a time as each would be read alone", async () => {
  const short = fc.oneof(
    fc.string({ unit: among(..."0179-.+/:"), maxLength: 9 }),
    joined(among("", "-"), digits(0, 4), among("."), digits(0, 4)),
  );
  const drawn = await fc.sample(short, { seed: 5, numRuns: 2000 });
  // After a cell that is not short the kernel goes singly for a while, so plain ones come between.
  const cells = drawn.flatMap((text, k) => [...Array(k === 0 ? OPENING : 34 + (k % 2)).fill("2.5"), text]);
  const source = await open(`a,b\n${cells.map((text) => `1,${text}\n`).join("")}`);
  const [column, alone] = [new NumberColumn(1), new NumberColumn(1)];
  const found = [];
  for await (const { rows } of source.batches([column])) found.push(...column.values.subarray(0, rows));
  alone.begin(cells.length);
  for (const [row, text] of cells.entries()) alone.set(row, text);
  expect(cells.filter((_, row) => !Object.is(found[row] + 0, alone.values[row] + 0)).slice(0, 5)).toEqual([]);
});

test("a batch still names its cells after another file has been scanned", async () => {
  const [first, second] = await Promise.all(["x,y\n1,a\n\n2,b\n", "p,q\n3,c\n"].map((text) => open(text)));
  const { value: batch } = await first.batches([new NumberColumn(0)]).next();
  await second.batches([new NumberColumn(0)]).next();
  expect([batch.text(1, 1), batch.line(1)]).toEqual(["b", 4]);
});

test("a row may be longer than a scan, and a trailer is no row", async () => {
  const long = "x".repeat(600_000);
  const source = await open(`a|b|c|d|e\n${"1|w|3|4|5\n".repeat(OPENING)}2|${long}|3|4|5\nEND|20250318|102||\n`);
  const column = new LabelColumn(1);
  const labels = [];
  for await (const { rows } of source.batches([column]))
    for (let row = 0; row < rows; row++) labels.push(cellAt(column, row));
  expect(labels).toEqual([...Array(OPENING).fill("w"), long]);
});
