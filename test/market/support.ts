import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { createClient } from "../../sdk/local.ts";
import { replayTape } from "../../shared/market/driver.ts";
import { readEnding, readPart, readTape } from "../../shared/market/feeds/read.ts";
import { tapeOf } from "../../shared/market/tape/tape.ts";
import { pack, unpack } from "../../worker/jobs/pack.ts";
import { workerLimits } from "../../worker/limits.ts";
import { fileUpload, unlimited } from "../support/uploads.ts";

export const context = { limits: workerLimits, reserve: unlimited };
export const tedDefaults = { levels: 5, cash: 25_000, lags: 5, lagSeconds: 1, lagWeight: 0.75 };

export const asUploads = (files) => Object.entries(files).map(([name, content]) => fileUpload(name, content));
export const tapeFrom = (files, options = {}) => readTape(asUploads(files), options, context);

const ebb = createClient({ threads: 0 });

/** /v1/ted in this process. Text and bytes go as files. */
export function ted(files, options = {}) {
  const asFile = (content) =>
    typeof content === "string" || content instanceof Uint8Array ? new Blob([content]) : content;
  return ebb.ted({
    ...Object.fromEntries(Object.entries(files).map(([name, file]) => [name, asFile(file)])),
    ...options,
  });
}

export const refusal = (files, options) =>
  ted(files, options).then(
    () => expect.unreachable("The call was not refused"),
    (error) => error.problem,
  );

export const lines = (...rows) => `${rows.join("\n")}\n`;
export const durations = ({ episodes }) => episodes.map((episode) => episode.durationMs);

export const fixture = (name) => readFileSync(`test/fixtures/market/${name}`);
export const corners = { messages: fixture("corners_message.csv"), orderbook: fixture("corners_orderbook.csv") };

/** Each part's files are read after those before, with the carry stored between them. */
export async function tapeInParts(parts, options = {}) {
  const blocks = [];
  let [info, carry] = [undefined, {}];
  for (const files of parts) {
    const part = await readPart(asUploads(files), options, context, info, carry);
    [info, carry] = [part?.info, unpack(pack(carry))];
    blocks.push(...(part?.blocks ?? []));
  }
  const ending = readEnding(options, context, info, carry);
  return tapeOf(ending.info, [...blocks, ...ending.blocks]);
}

/** The book at each timestamp, with each level as its price in ticks and its size. */
export async function booksOf(tape) {
  const books = [];
  const pairs = (side) => Array.from({ length: side.count }, (_, rank) => [side.at(rank).price, side.at(rank).size]);
  const settled = ({ halted, asks, bids }) =>
    books.push(halted ? "unobserved" : { asks: pairs(asks), bids: pairs(bids) });
  await replayTape(tape, { settled });
  return books;
}
