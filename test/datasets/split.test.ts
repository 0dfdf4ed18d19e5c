import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { split } from "../../sdk/split.ts";
import { textsOf as open } from "../../sdk/unpack.ts";
import { headerOf } from "../../shared/table/containers/list.ts";
import { layoutOfMember } from "../../worker/datasets/cutting.ts";
import { workerLimits } from "../../worker/limits.ts";
import { fileUpload, unlimited } from "../support/uploads.ts";

const findHeaders = async (beginnings) => {
  const headers = [];
  for (const blob of beginnings)
    headers.push(await headerOf({ name: "file", chunks: blob.stream() }, { limits: workerLimits.tables }));
  return headers;
};

async function partsOf(texts, bytes, chunkSize) {
  const files = texts.map((text) => fileUpload("file", text, chunkSize).chunks);
  return Array.fromAsync(await split(files, bytes, findHeaders), (runs) =>
    Promise.all(runs.map(({ content }) => content.text())),
  );
}

const textsOf = (name, file, onRead) =>
  open(name, file, onRead, async (_, member) => {
    const upload = { name, filename: member.name, chunks: member.stream() };
    return (await layoutOfMember(upload, { limits: workerLimits.tables, reserve: unlimited })).name;
  });

const rowsIn = (text) => text.split(/\r?\n/).filter((line) => /\d/.test(line));

async function read(texts) {
  const whole = async ({ chunks }) => Buffer.concat(await Array.fromAsync(chunks)).toString();
  return Object.fromEntries(await Promise.all([...texts].map(async ([name, text]) => [name, await whole(text)])));
}

describe("cutting files into parts", () => {
  test("the first part has the titles and a hundred rows, and each later one has the header alone", async () => {
    const head = "\ufeffQuotes;;\r\n2024-05-17;;\r\n\r\ntime;bid_px_00;ask_px_00\r\n";
    const first = "1;10,1;10,2\r\n".repeat(100);
    const parts = await partsOf([`${head}${first}2;;10,3\r\n3;10,1;10,2`], 1);
    expect(parts.flat()).toEqual([
      head.slice(1) + first,
      ...["2;;10,3\r\n", "3;10,1;10,2"].map((row) => `time;bid_px_00;ask_px_00\r\n${row}`),
    ]);
  });

  test("a row of data that opens with words is not taken for a header", async () => {
    const rows = ["binance,BTCUSDT,1,9.5\n".repeat(100), "binance,BTCUSDT,2,9.6\n"];
    const parts = await partsOf([`exchange,symbol,timestamp,bid\n${rows.join("")}`], 1);
    expect(parts.flat()).toEqual(rows.map((row) => `exchange,symbol,timestamp,bid\n${row}`));
  });

  test("two files are cut at the same rows, whatever their blank lines, line ends and chunks", async () => {
    const ends = fc.constantFrom("\n", "\r\n", "\n\n", "\r\n,,,\r\n");
    const rows = fc.array(fc.tuple(fc.nat(), ends, fc.nat(), ends), { minLength: 90, maxLength: 160, size: "max" });
    const property = fc.asyncProperty(
      rows,
      fc.integer({ min: 1, max: 200 }),
      fc.integer({ min: 1, max: 50 }),
      async (all, bytes, chunk) => {
        const texts = [
          all.map(([a, end]) => `${a},1${end}`).join(""),
          all.map(([, , b, end]) => `-${b},2${end}`).join(""),
        ];
        const parts = await partsOf(texts, bytes, chunk);
        for (const [first, second] of parts) expect(rowsIn(second).length).toBe(rowsIn(first).length);
        for (const j of [0, 1]) expect(parts.flatMap((part) => rowsIn(part[j]))).toEqual(rowsIn(texts[j]));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("lines may end in a carriage return alone", async () => {
    const first = `time,bid\r${"1,2\r".repeat(100)}`;
    expect((await partsOf([`${first}3,4\r`], 1)).flat()).toEqual([first, "time,bid\r3,4\r"]);
  });

  test("no row is lost across the chunks of a long file", async () => {
    const text = Array.from({ length: 20_000 }, (_, row) => `${row},${row % 7}\n`).join("");
    const parts = (await partsOf([text], 10_000, 777)).flat();
    expect(parts.join("")).toBe(text);
    expect(Math.max(...parts.map(({ length }) => length))).toBeLessThan(12_510);
  });

  test("rows that one file has beyond the other's end are still sent", async () => {
    expect(await partsOf(["1\n2\n", "7\n8\n9\n"], 100)).toEqual([
      ["1\n2\n", "7\n8\n"],
      ["", "9\n"],
    ]);
  });
});

describe("opening files", () => {
  const [messages, orderbook] = ["34200,1,1,5,100,1\n".repeat(50), "101,5,100,5\n".repeat(50)];

  test("gzip is inflated, and the bytes read are counted as stored", async () => {
    const file = new Blob([gzipSync(messages)]);
    let count = 0;
    expect(await read(await textsOf("messages", file, (bytes) => (count += bytes)))).toEqual({ messages });
    expect(count).toBe(file.size);
  });

  test("LOBSTER's zip gives its two files, past a readme and a Mac's shadows", async () => {
    const zip = zipSync({
      "LOBSTER_ReadMe.txt": Buffer.from("About the message file"),
      "__MACOSX/._AMZN_message_1.csv": Buffer.from("shadow"),
      "day/AMZN_orderbook_1.csv": Buffer.from(orderbook),
      "day/AMZN_message_1.csv": Buffer.from(messages),
    });
    expect(await read(await textsOf("messages", new Blob([zip]), () => {}))).toEqual({ messages, orderbook });
  });

  test("a zip whose members are not compressed is read too", async () => {
    const members = { "a_message_1.csv": Buffer.from(messages), "a_orderbook_1.csv": Buffer.from(orderbook) };
    const zip = new Blob([zipSync(members, { level: 0 })]);
    expect(await read(await textsOf("messages", zip, () => {}))).toEqual({ messages, orderbook });
  });

  test("bytes inside a gzip member that look like the next one's header do not end it", async () => {
    const text = Buffer.concat([Buffer.from(messages), gzipSync("").subarray(0, 10), Buffer.from(messages)]);
    const file = new Blob([gzipSync(text, { level: 0 }), gzipSync(orderbook)]);
    expect(await read(await textsOf("messages", file, () => {}))).toEqual({ messages: text + orderbook });
  });

  test("a gzip that is cut short is an error that names the file", async () => {
    const file = new File([gzipSync(messages).subarray(0, -12)], "day.csv.gz");
    await expect(textsOf("messages", file, () => {}).then(read)).rejects.toThrow("day.csv.gz is damaged or cut short");
  });

  test("a damaged zip is read aright, passed on whole or refused", async () => {
    const zip = zipSync({ "a_message_1.csv": Buffer.from(messages), "a_orderbook_1.csv": Buffer.from(orderbook) });
    const property = fc.asyncProperty(fc.integer({ min: 4, max: zip.length - 1 }), fc.nat(255), async (at, byte) => {
      const opening = textsOf("messages", new Blob([zip.with(at, byte)]), () => {});
      await opening
        .then((texts) => texts && read(texts))
        .then(
          (found) => found && expect(found).toEqual({ messages, orderbook }),
          (error) => expect(error.message).toMatch("damaged"),
        );
    });
    await fc.assert(property, { seed: 2, numRuns: 200 });
  });
});
