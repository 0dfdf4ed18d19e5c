import * as fc from "fast-check";
import { parquetMetadata, parquetReadObjects } from "hyparquet";
import { snappyCompress } from "hyparquet-writer/src/snappy.js";
import { describe, expect, test } from "vitest";
import { parquetCutter } from "../../sdk/cut-parquet.ts";
import { codecs } from "../../shared/table/containers/parquet/codecs.ts";
import { numberColumn, Table, textColumn } from "../../shared/table/table.ts";
import { writeParquet } from "../../shared/table/write-parquet.ts";
import { fixture, opened, rowsOf } from "./containers.ts";

const nanos = (k) => 1742292000000000001n + 999999937n * BigInt(k);
const micros = (k) => nanos(k) - (nanos(k) % 1000n);
const levels = (k) => Array.from({ length: k % 3 }, (_, j) => [50 - j / 4, k + j]);
/** As test/fixtures/containers/make.py writes them. */
const columns = {
  instant: ["time", nanos],
  wall: ["time", micros],
  count: ["time", nanos],
  decimal: ["number", (k) => (k - 20) / 100],
  double: ["number", (k) => k / 8],
  unsigned: ["number", (k) => 2 ** 32 - 1 - k],
  flag: ["number", (k) => 1 - (k % 2)],
  word: ["label", (k) => ["bid", "ask", "é"][k % 3]],
  day: ["label", (k) => `2025-03-${String(1 + (k % 28)).padStart(2, "0")}`],
  "top.size": ["number", (k) => 0 - k],
  bids: ["levels", levels],
  asks: ["levels", levels],
};
const mapped = (of, all = columns) =>
  Object.fromEntries(Object.entries(all).map(([name, column]) => [name, of(...column)]));
const wanted = mapped((type) => type);
const rowsFor = (all) =>
  Array.from({ length: 150 }, (_, k) =>
    mapped((type, of) => (k % 7 !== 3 ? of(k) : type === "levels" ? [] : null), all),
  );

describe("reading", () => {
  test.each(["snappy-groups", "gzip-int96", "brotli-v2", "polars"])("%s gives every type exactly", async (name) => {
    expect(await rowsOf(fixture(`${name}.parquet`), wanted)).toEqual(rowsFor(columns));
  });

  test("so does DuckDB's, whose instants are of microseconds", async () => {
    expect(await rowsOf(fixture("duckdb.parquet"), wanted)).toEqual(rowsFor({ ...columns, instant: ["time", micros] }));
  });

  test("the sample spells an instant with its zone, and a wall clock's reading without", async () => {
    const { sample } = await opened(fixture("polars.parquet"));
    expect(sample[1].slice(0, 4)).toEqual([
      "2025-03-18T10:00:00.999999938Z",
      "2025-03-18T10:00:00.999999",
      String(nanos(1)),
      "-0.19",
    ]);
  });

  test("a file that is cut short, fails its checksum, is too large or has another codec says so", async () => {
    const file = fixture("gzip-int96.parquet");
    await expect(opened(file.subarray(0, -9))).rejects.toThrow("Parquet that is damaged or cut short");
    await expect(opened(file.with(60, file[60] ^ 1))).rejects.toThrow("damaged");
    await expect(opened(file, { heldBytes: 1000 })).rejects.toThrow("Store it in parts");
    await expect(opened(fixture("lz4.parquet"))).rejects.toThrow("compressed with LZ4_RAW");
  });

  test("all but the footer's memory is given back", async () => {
    let held = 0;
    const reserve = async (bytes) => {
      let left = bytes;
      held += bytes;
      return () => {
        held -= left;
        left = 0;
      };
    };
    await rowsOf(fixture("polars.parquet"), wanted, { reserve });
    expect(held).toBeLessThan(100_000);
  });
});

test("Snappy's kernel undoes the writer's compression, and refuses what is cut short", async () => {
  const runs = fc.array(fc.tuple(fc.uint8Array({ minLength: 1, maxLength: 90 }), fc.nat(40)), { minLength: 1 });
  const isUndone = (pieces) => {
    const bytes = Uint8Array.from(
      pieces.flatMap(([piece, times]) =>
        Array(times + 1)
          .fill([...piece])
          .flat(),
      ),
    );
    const packed = snappyCompress(bytes);
    expect(codecs.SNAPPY(packed, bytes.length, (plain) => Buffer.compare(plain, bytes))).toBe(0);
    expect(() => codecs.SNAPPY(packed.subarray(0, -1), bytes.length, String)).toThrow("not Snappy");
  };
  await fc.assert(fc.property(runs, isUndone), { seed: 1 });
});

test("the SDK's cuts are whole files of the same rows", async () => {
  const cuts = await Array.fromAsync(parquetCutter.cut({ file: new Blob([fixture("snappy-groups.parquet")]) }, 100));
  const rows = await Promise.all(cuts.map(async ({ content }) => rowsOf(await content.bytes(), wanted)));
  expect(cuts.map(({ skippedLines }) => skippedLines)).toEqual([0, 120]);
  expect(rows.flat()).toEqual(rowsFor(columns));
});

test("writing streams row groups, keeps nanoseconds, and lets a later table tell an empty column's type", async () => {
  const rows = 50_000;
  const empty = numberColumn(new Float64Array(rows).fill(Number.NaN));
  const first = Table.of({
    start: textColumn(Array(rows).fill("1742292000000000001")),
    x: Array(rows).fill(0.1),
    why: empty,
  });
  const second = Table.of({ start: textColumn([null]), x: [Infinity], why: textColumn(["=late"]) });
  const pieces = await Array.fromAsync(writeParquet([first, second]));
  const file = await new Blob(pieces).arrayBuffer();
  const read = await parquetReadObjects({ file });
  expect([pieces.length, parquetMetadata(file).row_groups.length, read.length]).toEqual([2, 2, rows + 1]);
  expect([read[0], read[rows]]).toEqual([
    { start: 1742292000000000001n, x: 0.1, why: null },
    { start: null, x: null, why: "=late" },
  ]);
});
