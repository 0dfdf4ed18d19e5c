import * as z from "zod";
import { LimitError } from "../../../shared/errors.ts";
import { paced } from "../../../shared/memory.ts";
import { CLOSE, type DayCost, estimateDay, OPEN } from "../../../shared/santa-fe/lobster-day.ts";
import { ORDER_BYTES } from "../../../shared/santa-fe/resting-orders.ts";
import { operation } from "../../http/operation.ts";
import { Download } from "../../http/stream.ts";
import type { Limits } from "../../limits.ts";
import { horizon, SantaFeModel, seed } from "../../schemas/models.ts";
import { dayArchive } from "./day-archive.ts";

const options = z.strictObject({
  model: SantaFeModel,
  horizon: horizon.describe("The model time that is stretched over 09:30 to 16:00"),
  seed,
  levels: z.int().min(1).max(50).default(5).describe("Occupied prices shown on each side"),
  date: z.iso.date().default("2020-01-02").describe("The day that the files are named for"),
});

type Options = z.output<typeof options>;

/** Deflated, with room to spare. */
const BYTES_PER_CELL = 2;

const cellsIn = (messages: number, { levels }: Options): number => messages * (6 + 4 * levels);

/** `leeway` lets a day that was accepted on its estimate run past it. */
function checkCost(cost: DayCost, request: Options, limits: Limits["simulations"], leeway = 1): void {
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
    await reserve(4e6 + ORDER_BYTES * orders + BYTES_PER_CELL * cellsIn(cost.messages, request));
    const stem = `SANTAFE_${request.date}_${OPEN * 1000}_${CLOSE * 1000}`;
    // Finished before it is sent, so that a day that overruns a limit gets a problem and not half a file.
    const archive = await paced(
      dayArchive(request, stem, (day) => checkCost(day, request, limits, limits.overshoot)),
      reserve,
    );
    return new Download(archive, {
      "Content-Type": "application/zip",
      "Content-Disposition": `attachment; filename="${stem}.zip"`,
    });
  },
});
