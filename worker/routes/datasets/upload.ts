/** Storing a day: in one call, or in parts. */
import * as z from "zod";
import { readPart, readTape } from "../../../shared/market/feeds/read.ts";
import { openCarry } from "../../datasets/carry.ts";
import { layoutOf, layoutOfMember } from "../../datasets/cutting.ts";
import { currency, label } from "../../datasets/option.ts";
import { storeEnding, storePart } from "../../datasets/store-part.ts";
import { anyOf } from "../../datasets/stored.ts";
import { operation } from "../../http/operation.ts";
import { workerLimits } from "../../limits.ts";
import { Problem } from "../../problem.ts";
import { feedOptions, marketFiles } from "../../schemas/market.ts";
import { idempotencyOf } from "../jobs/start.ts";
import { Dataset, datasetParams, detailOf } from "./schemas.ts";

const partsFrom = z
  .int()
  .min(0)
  .optional()
  .describe("List the stored `parts` only from this number on, so that a long upload's answers stay short");

export const createDataset = operation({
  id: "createDataset",
  method: "post",
  path: "/v1/datasets",
  tag: "Data sets",
  summary: "Store a day",
  description:
    "A data set is one day of one book. Sent with its files, it is ready at once. Sent without, it waits for its " +
    "parts, which is how a day too large for one request is stored. The SDK's `uploadDataset` does that for you.",
  access: "datasets:write",
  idempotent: true,
  options: z.strictObject({
    collection: label
      .optional()
      .describe("A name that the days of one study share, so that it need not list their ids"),
    asset: label.optional().describe("By default the symbol that the files give"),
    currency: currency.optional().describe("Of the prices, for `/v1/obligations`"),
    ...feedOptions,
    partsFrom,
  }),
  files: marketFiles,
  answer: Dataset,
  status: 201,
  example: { collection: "sample", asset: "EBB", date: "2024-05-17" },
  async handle(call) {
    const { partsFrom, ...options } = call.options;
    const { collection, asset, currency, ...feed } = options;
    const catalogue = call.services.catalogue(call.tenant);
    const uploads = await anyOf(call.uploads);
    const tape = uploads && (await readTape(uploads, feed, call));
    const idempotency = idempotencyOf(call.request, [options, tape?.info]);
    const labels = { collection, asset, date: feed.date, currency };
    const { id, manifest } = await catalogue.create(labels, feed, idempotency);
    if (tape && !manifest) {
      try {
        await storePart(call, id, 0, tape);
        await catalogue.complete(id, 1);
      } catch (error) {
        // A conflict means that a repeat of this call has taken the data set over.
        if (!(error instanceof Problem && error.code === "conflict")) await catalogue.delete(id);
        throw error;
      }
    }
    return detailOf(await catalogue.inspect(id, partsFrom));
  },
});

export const findHeaders = operation({
  id: "findHeaders",
  method: "post",
  path: "/v1/datasets/headers",
  tag: "Data sets",
  summary: "Find how files are cut into parts",
  description:
    "Send the first lines of each file. The first part is the file's own beginning, and each later part is its header " +
    "and then whole lines. `uploadDataset` asks this for you.",
  access: "datasets:write",
  options: z.strictObject({
    zipped: z.boolean().optional().describe("Each file is a member of a zip, under its path there"),
  }),
  files: marketFiles,
  answer: z.object({
    files: z.array(
      z.object({
        name: z.string().describe("The part to send it as. For a member of a zip, that may be another than the zip's"),
        header: z
          .object({ start: z.int(), end: z.int() })
          .nullable()
          .describe(
            "In bytes, once decompressed; the rows begin at `end`. Null if the file cannot be cut between lines",
          ),
      }),
    ),
  }),
  example: {},
  async handle({ uploads, options, limits, reserve }) {
    const files = [];
    for await (const upload of uploads) {
      const find = options.zipped ? layoutOfMember : layoutOf;
      files.push(
        "json" in upload ? { name: upload.name, header: null } : await find(upload, { limits: limits.tables, reserve }),
      );
    }
    return { files };
  },
});

export const putDatasetPart = operation({
  id: "putDatasetPart",
  method: "put",
  path: "/v1/datasets/{id}/parts/{part}",
  tag: "Data sets",
  summary: "Send a part of a day",
  description:
    "Parts come in order, and each stands alone: whole rows under the file's header, with LOBSTER's two files cut " +
    "at the same rows. Any `snapshots` and `trades` go in the first parts. A part that is sent again takes the place of the first, and of any after it.",
  access: "datasets:write",
  params: { ...datasetParams, part: "The part's number, from 0" },
  options: z.strictObject({
    checksum: z.string().max(100).optional().describe("Your own mark of the part's content, to know it by on resuming"),
    partsFrom,
  }),
  files: marketFiles,
  answer: Dataset,
  example: {},
  async handle(call) {
    const { id, part } = call.params;
    if (!/^\d{1,9}$/.test(part)) throw new Problem("invalid-option", "A part's number is 0, 1, 2…", { field: "part" });
    const index = Number(part);
    const catalogue = call.services.catalogue(call.tenant);
    const { dataset, previous } = await catalogue.before(id, index);
    const carried = await openCarry(call.services.blobs, call.reserve, previous);
    const tape = await readPart(call.uploads, dataset.feed, call, previous?.info, carried.carry);
    await storePart(call, id, index, tape, { previous, carried, checksum: call.options.checksum });
    return detailOf(await catalogue.inspect(id, call.options.partsFrom));
  },
});

export const completeDataset = operation({
  id: "completeDataset",
  method: "post",
  path: "/v1/datasets/{id}/complete",
  tag: "Data sets",
  summary: "Finish an upload in parts",
  description: "Only now can the day be read. It cannot change afterwards.",
  access: "datasets:write",
  params: datasetParams,
  options: z.strictObject({
    parts: z
      .int()
      .min(1)
      .max(10 * workerLimits.datasets.parts)
      .describe("How many parts the day has, so that none can be missing"),
  }),
  answer: Dataset,
  example: { parts: 1 },
  async handle(call) {
    const { id } = call.params;
    await storeEnding(call, id, call.options.parts);
    return detailOf(await call.services.catalogue(call.tenant).inspect(id));
  },
});
