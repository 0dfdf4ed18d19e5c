import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { InputError } from "../../shared/errors.ts";
import { decompressed } from "../../shared/table/decompress.ts";
import { workerLimits } from "../../worker/limits.ts";
import { fileUpload } from "../support/uploads.ts";
import { dbnFile, dbnRecord, fixture, opened, rowsOf, structs, symbolMapping } from "./containers.ts";

const latin1 = (text) => Buffer.from(text, "latin1");

describe("xlsx", () => {
  const wanted = { time: "time", bid: "number", ask: "number" };

  test("the first visible sheet is read below its title, with times to the millisecond", async () => {
    expect(await rowsOf(fixture("quotes.xlsx"), wanted)).toEqual(await rowsOf(fixture("control.csv"), wanted));
    expect((await rowsOf(fixture("quotes.xlsx"), { note: "label" })).slice(1, 3)).toEqual([
      { note: 'a "b", <c>' },
      { note: null },
    ]);
  });

  test("prefixes, rich and inline text, formulas, errors and the 1904 calendar", async () => {
    const parts = {
      "xl/worksheets/a.xml": `<x:sheetData><x:row><x:c t="s"><x:v>0</x:v></x:c><x:c t="inlineStr"><x:is><x:t>y</x:t></x:is></x:c></x:row>
        <x:row r="3"><x:c s="1"><x:v>1.5</x:v></x:c><x:c><x:f>A1</x:f><x:v>50.100000000000001</x:v></x:c></x:row>
        <x:row><x:c s="2"><x:v>2</x:v></x:c><x:c r="B4" t="e"><x:v>#N/A</x:v></x:c></x:row></x:sheetData>`,
      "xl/workbook.xml": '<workbook><workbookPr date1904="1"/><sheet r:id="r1"/></workbook>',
      "xl/_rels/workbook.xml.rels": '<Relationship Id="r1" Target="worksheets/a.xml"/>',
      "xl/styles.xml":
        '<s><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="14"/></cellXfs></s>',
      "xl/sharedStrings.xml": "<si><r><t>wh</t></r><r><t>en</t></r><rPh><t>no</t></rPh></si>",
    };
    const book = zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, latin1(xml)])));
    expect(await rowsOf(book, { when: "label", y: "number" })).toEqual([
      { when: "1904-01-02 12:00:00.000", y: 50.1 },
      { when: "1904-01-03", y: null },
    ]);
  });

  /** A chart's sheet comes first, and the parts' names differ in case. */
  function bookWith(cell) {
    const parts = {
      "xl/workbook.xml": '<workbook><sheet r:id="r1"/><sheet r:id="r2"/></workbook>',
      "xl/_rels/workbook.xml.rels": `<Relationship Id="r1" Type="x/chartsheet" Target="chartsheets/a.xml"/>
        <Relationship Id="r2" Target="./worksheets/a.xml"/>`,
      "xl/sharedStrings.xml": "<si><t>x</t></si><si><t>y</t></si><si><t>a_x000D_b_x005F_x0041_</t></si>",
      "xl/worksheets/A.xml": `<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row><row><c><v>1</v></c>${cell}</row>`,
    };
    return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, latin1(xml)])));
  }

  test.each([
    ['<c t="s"><v>2</v></c>', "a b_x0041_"],
    ['<c t="b"><v>0</v></c>', "FALSE"],
    ['<c t="b"/>', null],
    ['<c t="s"/>', null],
    ['<c t="str"><f>""</f><v></v></c>', null],
  ])("%s is %s", async (cell, y) => {
    expect(await rowsOf(bookWith(cell), { y: "label" })).toEqual([{ y }]);
  });

  test("a formula that was never worked out is no blank, nor is a string that the workbook lacks", async () => {
    expect((await rowsOf(bookWith("<c><f>A2</f><v/></c>"), { y: "label" }))[0].y).toMatch(/no saved value/);
    await expect(rowsOf(bookWith('<c t="s"><v>3</v></c>'), { y: "label" })).rejects.toThrow(/no xlsx workbook/);
  });
});

test.each([
  ["7z", latin1("7z\xbc\xaf\x27\x1c\0\x04")],
  ["xz", latin1("\xfd7zXZ\0\0\x04")],
  ["bzip2", latin1("BZh91AY&SY")],
  ["ITCH", gzipSync(latin1("\0\x0cS\0\0\0\0\x0a\x0a\x60\xaa\xdb\x93O"))],
  ["tar", gzipSync(latin1(`${"a.csv".padEnd(257, "\0")}ustar\x0000`))],
  ["Feather", latin1("ARROW1\0\0")],
  ["xls", latin1("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")],
  ["OpenDocument", zipSync({ mimetype: latin1("application/vnd.oasis.opendocument.spreadsheet") }, { level: 0 })],
  ["UTF-16", Buffer.from("\uFEFFx,y\n1,2\n", "utf16le")],
  ["web page", latin1("<!DOCTYPE html><title>403</title>")],
])("%s is refused by its name", async (name, file) => {
  await expect(opened(file)).rejects.toThrow(name);
});

test.each(["PAR1,x", "DBN,x", "ORC,x", "BZh,x"])("a CSV may open with %s", async (header) => {
  expect(await rowsOf(`${header}\n1,2\n`, { x: "number" })).toEqual([{ x: 2 }]);
});

describe("a damaged file is read or refused as input, and nothing else", () => {
  const numRuns = Number(process.env.EBB_FUZZ_RUNS ?? 60);
  const typed = (header) =>
    Object.fromEntries(header.map((name, j) => [name, ["time", "number", "label", "id", "levels"][j % 5]]));
  const sheet = "xl/worksheets/sheet2.xml";
  const members = unzipSync(fixture("quotes.xlsx"));
  const records = [dbnRecord(symbolMapping(2), { out: "Z" }), ...Array(3).fill(dbnRecord(structs.mbo, {}))];
  const files = [
    "snappy-groups.parquet",
    "brotli-v2.parquet",
    "polars.parquet",
    "duckdb.parquet",
    "quotes.jsonl",
    "stamped-capture.log",
    "wrapped-newest-first.json",
  ];
  test.each([
    ...files.map((name) => [name, fixture(name), (bytes) => bytes]),
    ["DBN", dbnFile(2, records, [{ symbol: "Z", id: "0", start: 1, end: 2 }]), (bytes) => bytes],
    ["a sheet", members[sheet], (bytes) => zipSync({ ...members, [sheet]: bytes }, { level: 0 })],
  ])("%s", { timeout: 100 * numRuns + 10_000 }, async (_, original, pack) => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(...latin1('\0\xff{}[]",:<>/9')));
    const place = fc.noBias(fc.nat(original.length - 1));
    const survives = async (edits) => {
      const bytes = Uint8Array.from(original);
      for (const [at, value] of edits) bytes[at] = value;
      await rowsOf(pack(bytes), typed, { chunk: 65_536 }).catch((error) => {
        if (!(error instanceof InputError)) throw error;
      });
    };
    await fc.assert(fc.asyncProperty(fc.array(fc.tuple(place, byte), { minLength: 1, maxLength: 4 }), survives), {
      seed: 1,
      numRuns,
    });
  });
});

test("a Zstandard window is reserved while its file is read", async () => {
  const windowOf8MB = Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, 13 << 3, 1 | (1 << 3), 0, 0, 65);
  let held = 0;
  const reserve = async (bytes) => {
    held += bytes;
    return () => (held -= bytes);
  };
  const seen = [];
  for await (const chunk of decompressed(fileUpload("data", windowOf8MB), workerLimits.tables, reserve))
    seen.push([...chunk], held);
  expect([...seen, held]).toEqual([[65], 2 ** 23, 0]);
});
