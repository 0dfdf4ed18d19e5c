import * as z from "zod";
import { filesOf } from "../../../shared/table/decompress.ts";
import type { FileUpload } from "../../../shared/table/upload.ts";
import { type Call, operation } from "../../http/operation.ts";
import { batchOptions, checkBatchSize, encodeBatch } from "../../monitors/batch.ts";
import { marketFiles } from "../../schemas/market.ts";
import { oneMonitor, Receipt } from "./schemas.ts";

/** A batch is held as its text, as JSON, and on its way to the monitor. */
const COPIES = 3;

async function textOf(upload: FileUpload, { limits, reserve }: Call<unknown>): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const file of filesOf(upload, limits.tables, reserve)) {
    for await (const chunk of file.chunks) {
      bytes += chunk.length;
      checkBatchSize(bytes, limits);
      await reserve(COPIES * chunk.length);
      chunks.push(Buffer.from(chunk));
    }
  }
  return Buffer.concat(chunks).toString();
}

export const updateMonitor = operation({
  ...oneMonitor,
  id: "updateMonitor",
  method: "post",
  path: "/v1/monitors/{id}/updates",
  summary: "Send a batch of updates",
  description:
    "The tables are as in `/v1/ted`, as JSON or CSV. Once this call has answered, the batch is never lost. A bad " +
    "batch is refused whole and keeps its number free. A gap in the numbers gets 409 with `nextSequence`. An empty " +
    "batch says that the feed is alive. The SDK's `feedMonitor` batches, numbers and resends for you.",
  access: "monitors:write",
  options: z.strictObject(batchOptions),
  files: {
    quotes: marketFiles.quotes,
    orders: marketFiles.orders,
    data: { description: "Any other feed that its columns tell, such as level updates or a ready series", table: true },
    sponsor: { description: "The market maker's own quotes or orders, for `duties`", table: true },
  },
  answer: Receipt,
  example: {
    quotes: { time: [34_200, 34_201, 34_210], bid: [10, 9.97, 10], ask: [10.01, 10.01, 10.01] },
    until: 34_211,
  },
  async handle(call) {
    const { sequence, ...marks } = call.options;
    const tables: Record<string, unknown> = {};
    for await (const upload of call.uploads)
      tables[upload.name] = "json" in upload ? upload.json : await textOf(upload, call);
    const bytes = encodeBatch({ ...tables, ...marks });
    checkBatchSize(bytes.length, call.limits);
    return call.services.monitor(call.tenant, call.params.id).update({ sequence, bytes });
  },
});
