/** A calibration's data, from market files, a stored day or a posted table. */
import { type EventSample, ROW_BYTES } from "../../../shared/calibration/events/events.ts";
import { eventsOfTable, isEventColumn } from "../../../shared/calibration/events/from-table.ts";
import { eventsOfTape } from "../../../shared/calibration/events/from-tape.ts";
import { InputError } from "../../../shared/errors.ts";
import { Clock } from "../../../shared/market/clock.ts";
import type { FeedOptions } from "../../../shared/market/feeds/options.ts";
import type { TapeInfo } from "../../../shared/market/tape/tape.ts";
import { type Window, type WindowOptions, windowOf } from "../../../shared/market/window.ts";
import { borrowing, discard } from "../../../shared/memory.ts";
import { readTable } from "../../../shared/table/read.ts";
import type { Upload } from "../../../shared/table/upload.ts";
import { datasetOption } from "../../datasets/option.ts";
import { dayOf } from "../../datasets/stored.ts";
import type { Call, FileSpec } from "../../http/operation.ts";
import { feedOptions, marketFiles, windowOptions } from "../../schemas/market.ts";

export const inputOptions = { ...windowOptions, ...datasetOption, ...feedOptions };

export type InputCall = Call<FeedOptions & WindowOptions & { readonly dataset?: string }>;

export const eventFiles = {
  ...marketFiles,
  data: {
    description:
      "Events: `time`, `type` (C_b, LO_b, MO_b, MO_a, LO_a or C_a), `bidQueue` and `askQueue` after the event, " +
      "`midChange` and `spread` in ticks, and `size`. Only `time` is needed",
    table: true,
  },
} satisfies Record<string, FileSpec>;

/** Runs `read` with a call whose memory is given back afterwards: a tape or table is dropped once its events are out. */
export const whileReading = <T>(call: InputCall, read: (reading: InputCall) => Promise<T>): Promise<T> =>
  borrowing(call.reserve, (reserve) => read({ ...call, reserve }));

export function describeWindow(info: TapeInfo, { start, end }: Window): { start: string; end: string } {
  const clock = new Clock(info);
  return { start: clock.timeOfDay(start), end: clock.timeOfDay(end) };
}

/** Every other route takes a market's file as `data`, so one may have been sent here in that way. */
function pointToOrders(error: unknown): never {
  if (error instanceof InputError && error.code === "invalid-input")
    error.message += " If this is a market's own file and not a table of events, send it as orders.";
  throw error;
}

async function postedEvents(upload: Upload, call: InputCall, reading: InputCall): Promise<EventSample> {
  const table = await readTable(upload, { limits: call.limits.tables, reserve: reading.reserve, keep: isEventColumn });
  const capacity = Math.min(table.rowCount, call.limits.calibrations.events);
  await call.reserve(capacity * ROW_BYTES);
  const sample = eventsOfTable(table, call.options, capacity);
  discard([...table.columns.values()].map(({ values }) => values));
  return sample;
}

/** The events, and the window that was taken if they came from a feed. */
export function readEvents(call: InputCall): Promise<{ sample: EventSample; window?: object }> {
  return whileReading(call, async (reading) => {
    const uploads = call.uploads[Symbol.asyncIterator]();
    const first = await uploads.next();
    const refuseMixture = (file: string): never => {
      throw new InputError("A table of events comes alone. Send data, or market files, or a dataset.", { file });
    };
    if (!first.done && first.value.name === "data") {
      if (call.options.dataset !== undefined) refuseMixture("data");
      const sample = await postedEvents(first.value, call, reading).catch(pointToOrders);
      const extra = await uploads.next();
      return extra.done ? { sample } : refuseMixture(extra.value.name);
    }
    async function* all(): AsyncGenerator<Upload> {
      for (let next = first; !next.done; next = await uploads.next()) yield next.value;
    }
    const tape = await dayOf(reading, all());
    const window = windowOf(tape.info, call.options);
    return {
      sample: await eventsOfTape(tape, window, call.limits.calibrations.events, call),
      window: describeWindow(tape.info, window),
    };
  });
}
