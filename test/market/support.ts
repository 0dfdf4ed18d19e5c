import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { createClient } from "../../sdk/local.ts";
import { readTape } from "../../shared/market/feeds/read.ts";
import { workerLimits } from "../../worker/http/limits.ts";
import { fileUpload, unlimited } from "../support/uploads.ts";

export const context = { limits: workerLimits, reserve: unlimited };
export const tedDefaults = { levels: 5, cash: 25_000, lags: 5, lagSeconds: 1, lagWeight: 0.75 };

export const asUploads = (files) => Object.entries(files).map(([name, content]) => fileUpload(name, content));
export const tapeFrom = (files, options = {}) => readTape(asUploads(files), options, context);

const ebb = createClient();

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

/** Compares episodes with a table that test/bench/ted.py wrote: times exactly, and all else to ten digits. */
export function expectTable(episodes, csv) {
  const [header, ...rows] = csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const names = ["start", "end", "durationMs", ...header.slice(3)];
  expect(episodes).toHaveLength(rows.length);
  const faults = rows.flatMap((cells, row) =>
    names.flatMap((name, column) => {
      const [found, cell] = [episodes[row][name], cells[column]];
      const isClose = typeof found === "number" && Math.abs(found - Number(cell)) <= 1e-10 * Math.abs(found) + 1e-7;
      const agrees = cell === "" ? found === null : column < 2 ? found === cell : isClose;
      return agrees ? [] : [{ row, name, found, expected: cell }];
    }),
  );
  expect(faults.slice(0, 5)).toEqual([]);
}
