import { strToU8, Zip, ZipDeflate } from "fflate";
import * as z from "zod";
import { InputError, LimitError } from "../../../shared/errors.ts";
import { CLOSE, estimateDay, LobsterDay, OPEN } from "../../../shared/santa-fe/lobster-day.ts";
import { burnInOf } from "../../../shared/santa-fe/model.ts";
import type { Limits } from "../../http/limits.ts";
import { operation } from "../../http/operation.ts";
import { horizon, SantaFeModel, seed } from "./models.ts";

const options = z.strictObject({
  model: SantaFeModel,
  horizon: horizon.describe("The model time that is stretched over 09:30 to 16:00"),
  seed,
  levels: z.int().min(1).max(50).default(5).describe("Occupied prices shown on each side"),
  date: z.iso.date().default("2020-01-02").describe("The day that the files are named for"),
});

type Options = z.output<typeof options>;

const BYTES_PER_ORDER = 140;
/** Deflated, and held twice while the archive is joined. */
const BYTES_PER_CELL = 2;

const cellsIn = (messages: number, { levels }: Options): number => messages * (6 + 4 * levels);

/** `leeway` lets a day that was accepted on its estimate run past it. */
function checkCost(
  cost: { messages: number; work: number },
  request: Options,
  limits: Limits["simulations"],
  leeway = 1,
): void {
  if (cellsIn(cost.messages, request) > leeway * limits.dayCells) {
    const most = Math.floor(limits.dayCells / cellsIn(1, request)).toLocaleString("en");
    throw new LimitError("size", `The day would pass ${most} messages. Lower horizon or levels.`, { field: "horizon" });
  }
  if (cost.work > leeway * limits.work) {
    const message =
      "A day is simulated order by order, and this one is past the work limit. Lower horizon, ticks or burnIn.";
    throw new LimitError("work", message, { field: "horizon" });
  }
}

function readMe({ book, messages }: LobsterDay, request: Options): string {
  const ending = book.inCrisis ? `a crisis at model time ${book.time}` : "the close, with no crisis";
  const model = { ...request.model, burnIn: burnInOf(request.model) };
  return (
    `A Santa Fe book simulated by Ebb: ${messages} messages, ending with ${ending}.\n` +
    `One unit of model time is ${(CLOSE - OPEN) / request.horizon} seconds.\n${JSON.stringify({ ...request, model })}\n`
  );
}

/** The whole archive, once `write` has added its files and ended them. */
function zipped(write: (zip: Zip) => void): Promise<Blob> {
  return new Promise((resolve, reject) => {
    const chunks: Uint8Array[] = [];
    const zip = new Zip((error, chunk, isLast) => {
      if (error) return reject(error);
      chunks.push(chunk);
      if (isLast) resolve(new Blob(chunks));
    });
    write(zip);
    zip.end();
  });
}

function writeDay(zip: Zip, request: Options, stem: string, limits: Limits["simulations"]): void {
  const names = [`${stem}_message_${request.levels}.csv`, `${stem}_orderbook_${request.levels}.csv`, "ReadMe.txt"];
  const [messages, orderbook, notes] = names.map((name) => {
    const entry = Object.assign(new ZipDeflate(name, { level: 1, mem: 4 }), { mtime: "2020-01-01T12:00" });
    zip.add(entry);
    return entry;
  });
  const day = new LobsterDay(request);
  for (const rows of day.rows()) {
    checkCost(day, request, limits, limits.overshoot);
    messages.push(strToU8(rows.messages));
    orderbook.push(strToU8(rows.orderbook));
  }
  if (day.messages === 0) {
    const cause = day.book.inCrisis
      ? "A side emptied during the burn-in. Raise ticks or lambda, or lower mu."
      : "Raise horizon.";
    throw new InputError(`The day has no messages. ${cause}`, { field: day.book.inCrisis ? "model" : "horizon" });
  }
  messages.push(new Uint8Array(), true);
  orderbook.push(new Uint8Array(), true);
  notes.push(strToU8(readMe(day, request)), true);
}

export const simulatedDay = operation({
  id: "simulateDay",
  method: "post",
  path: "/v1/simulations/day",
  tag: "Simulations",
  summary: "Simulate a trading day as LOBSTER files",
  description:
    "Runs one Santa Fe book order by order, and gives a zip that every market route takes as `messages`. The day ends " +
    "early if a side empties; the zip's ReadMe.txt says so. Its draws are not those of `/v1/simulations`.",
  access: "compute",
  options,
  answer: z.string().meta({ format: "binary" }),
  produces: "application/zip",
  example: { model: { type: "santa-fe", ticks: 120, lambda: 10, nu0: 1, mu: 20, alphaK: 0.1, beta: 0.5 }, horizon: 50 },
  async handle({ options: request, limits: { simulations: limits }, reserve }) {
    const { ticks, lambda, nu0 } = request.model;
    const orders = ticks * (1 + lambda / nu0);
    if (orders > limits.dayOrders) {
      const message = `The book would hold over ${limits.dayOrders.toLocaleString("en")} orders. Lower ticks or lambda/nu0.`;
      throw new LimitError("size", message, { field: "model.ticks" });
    }
    const cost = estimateDay(request);
    checkCost(cost, request, limits);
    await reserve(4e6 + BYTES_PER_ORDER * orders + BYTES_PER_CELL * cellsIn(cost.messages, request));
    const stem = `SANTAFE_${request.date}_${OPEN * 1000}_${CLOSE * 1000}`;
    // Finished before it is sent, so that a day that overruns a limit gets a problem and not half a file.
    const archive = await zipped((zip) => writeDay(zip, request, stem, limits));
    return new Response(archive, {
      headers: { "Content-Type": "application/zip", "Content-Disposition": `attachment; filename="${stem}.zip"` },
    });
  },
});
