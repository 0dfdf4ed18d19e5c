/** Every kind of file that holds rows. */
import { peek, prepend } from "../chunks.ts";
import { decompressed } from "../decompress.ts";
import type { ReadOptions } from "../limits.ts";
import type { Container, HeaderBytes, Source } from "../source.ts";
import type { FileUpload, Upload } from "../upload.ts";
import { csv } from "./csv.ts";
import { dbn } from "./dbn/dbn.ts";
import { json } from "./json/json.ts";
import { jsonSource } from "./json/value-source.ts";
import { parquet } from "./parquet/parquet.ts";
import { unread } from "./unread.ts";
import { xlsx } from "./xlsx/xlsx.ts";

/** The first to recognise a file reads it. Whatever none does is taken for CSV. */
const containers: readonly Container[] = [parquet, dbn, ...unread, xlsx, json];

const HEAD_BYTES = 1024;

/** A file may be compressed once more than the zip or gzip that it came in. */
async function recognise(upload: FileUpload, { limits, reserve }: ReadOptions): Promise<[Container, FileUpload]> {
  const { head, rest } = await peek(decompressed(upload, limits, reserve), HEAD_BYTES);
  const container = containers.find(({ recognises }) => recognises(head.subarray(0, HEAD_BYTES))) ?? csv;
  return [container, { ...upload, chunks: prepend(head, rest) }];
}

export async function openSource(upload: Upload, options: ReadOptions): Promise<Source> {
  if ("json" in upload) return jsonSource(upload, options);
  const [container, file] = await recognise(upload, options);
  return container.open(file, options);
}

/** Undefined for a file that cannot be cut between its lines. */
export async function headerOf(beginning: FileUpload, options: ReadOptions): Promise<HeaderBytes | undefined> {
  const [container, file] = await recognise(beginning, options);
  return container.headerOf?.(file, options);
}
