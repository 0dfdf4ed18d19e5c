/** Whole files are read whole and cut ones are refused, through every interface and on every Node. */
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { constants, gzipSync, zstdCompressSync } from "node:zlib";
import { zipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { nodeOf } from "../support/nodes.ts";
import { served } from "../support/served.ts";

const { ebb } = await served();

const quotes = (rows) =>
  Buffer.from(
    `time,bid,ask\n${Array.from({ length: rows }, (_, row) => `${row + 1},10,${11 + (row % 7)}\n`).join("")}`,
  );
const zstd = (bytes) => zstdCompressSync(bytes, { params: { [constants.ZSTD_c_checksumFlag]: 1 } });
const skippable = (kind, bytes) =>
  Buffer.concat([Buffer.from(Uint32Array.of(0x184d2a50 + kind, bytes.length).buffer), bytes]);
const announced = (frame) => Buffer.concat([skippable(0, Buffer.from(Uint32Array.of(frame.length).buffer)), frame]);
const halves = (text, pack) =>
  [text.subarray(0, text.length >> 1), text.subarray(text.length >> 1)].map((half) => pack(half));
const packers = {
  gzip: gzipSync,
  zstd: zstdCompressSync,
  "checked zstd": zstd,
  pzstd: (text) => announced(zstd(text)),
};

const ROWS = 12_000;
const text = quotes(ROWS);
const whole = {
  ...Object.fromEntries(Object.entries(packers).map(([name, pack]) => [name, Buffer.concat(halves(text, pack))])),
  "gzip that ends in an empty member": Buffer.concat([gzipSync(text), gzipSync("")]),
  "zstd among skippable and empty frames": Buffer.concat([
    skippable(7, text),
    zstd(""),
    zstd(text),
    skippable(14, text.subarray(0, 9)),
  ]),
  zip: zipSync({ "day.csv": text }),
};
if (spawnSync("pzstd", ["-V"]).error)
  console.warn("pzstd is not installed, so only an imitation of its output is read");
else whole["pzstd's own"] = execFileSync("pzstd", ["-q", "-c"], { input: text });

// A cut exactly between two members leaves a whole file, which nothing can tell from the one that was meant.
const cut = {};
for (const [name, pack] of Object.entries(packers)) {
  const [first, second] = halves(quotes(4), pack);
  const file = Buffer.concat([first, second]);
  for (let at = 4; at < file.length; at++) if (at !== first.length) cut[`${name} cut at ${at}`] = file.subarray(0, at);
  for (const lost of [1, 5, 200]) cut[`long ${name} less ${lost}`] = whole[name].subarray(0, -lost);
}
cut["zstd with a changed digit"] = Buffer.from(
  zstd("time,bid,ask\n1,10,17\n").toString("latin1").replace("17", "18"),
  "latin1",
);

const folder = mkdtempSync(join(tmpdir(), "ebb-files-"));
afterAll(() => rmSync(folder, { recursive: true }));
for (const [name, bytes] of Object.entries({ ...whole, ...cut })) writeFileSync(join(folder, name), bytes);

const damaged = expect.stringMatching(/damaged or cut short/);
const outcomeOf = (store) =>
  store.then(
    ({ rows }) => rows,
    ({ message }) => message,
  );

test("the Worker refuses a file wherever it is cut, and stores nothing of it", async () => {
  for (const [name, quotes] of Object.entries(cut))
    expect(await outcomeOf(ebb.createDataset({ quotes })), name).toEqual(damaged);
  expect((await ebb.listDatasets()).storage.count).toBe(0);
});

test("the Worker reads every frame and member", async () => {
  for (const [name, quotes] of Object.entries(whole))
    expect(await outcomeOf(ebb.createDataset({ quotes })), name).toBe(ROWS);
});

test("a zstd header cannot ask for a gigabyte", async () => {
  const opening = (windowLog) => [0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) << 3];
  const greedy = Uint8Array.of(...opening(30), 1, 0, 0);
  for (const quotes of [greedy, Buffer.concat([zstd(text), greedy])])
    await expect(ebb.createDataset({ quotes })).rejects.toThrow("a window over 32 MB");
});

test.for([20, 22, 24])("on Node %i, ebb/local and uploadDataset do the same", async (major, { skip }) => {
  const node = nodeOf(major, skip);
  const outcomes = JSON.parse((await promisify(execFile)(node, ["test/sdk/read-files.mjs", folder])).stdout);
  for (const name in whole) expect(outcomes[name], name).toEqual({ rows: [ROWS, ROWS], stored: 2 });
  for (const name in cut) expect(outcomes[name], name).toEqual({ rows: [damaged, damaged], stored: 0 });
});
