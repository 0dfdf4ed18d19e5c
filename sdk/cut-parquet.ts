/** Parquet cut between row groups. Their pages are copied as they are, under a footer that gives their new places. */
import { type ColumnMetaData, type FileMetaData, parquetMetadataAsync, type RowGroup } from "hyparquet";
import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
import { writeMetadata } from "hyparquet-writer/src/metadata.js";
import type { Content, Cutter } from "./cutter.ts";
import { LEAST_FIRST_ROWS } from "./split.ts";

const MAGIC = "PAR1";
/** However well a row is compressed, the service needs about this much for it. */
const ROW_BYTES = 16;

async function blobOf({ file, chunks }: Content): Promise<Blob> {
  if (file) return file;
  const pieces: Blob[] = [];
  for await (const chunk of chunks) pieces.push(new Blob([chunk]));
  return new Blob(pieces);
}

function fileOf(whole: Blob, { version, schema }: FileMetaData, groups: readonly RowGroup[]): Blob {
  const pages: Blob[] = [];
  let offset = BigInt(MAGIC.length);
  const row_groups = groups.map(({ columns, num_rows, total_byte_size }) => ({
    num_rows,
    total_byte_size,
    columns: columns.map(({ meta_data }) => {
      const { statistics: _, bloom_filter_offset: __, ...chunk } = meta_data as ColumnMetaData;
      const start = chunk.dictionary_page_offset || chunk.data_page_offset;
      const shift = offset - start;
      pages.push(whole.slice(Number(start), Number(start + chunk.total_compressed_size)));
      offset += chunk.total_compressed_size;
      chunk.data_page_offset += shift;
      chunk.dictionary_page_offset &&= chunk.dictionary_page_offset + shift;
      return { file_offset: 0n, meta_data: chunk };
    }),
  }));
  const footer = new ByteWriter();
  const num_rows = groups.reduce((sum, group) => sum + group.num_rows, 0n);
  writeMetadata(footer, { version, schema, num_rows, row_groups, metadata_length: 0 });
  return new Blob([MAGIC, ...pages, footer.getBuffer(), MAGIC]);
}

function runsOf(groups: readonly RowGroup[], partBytes: number): RowGroup[][] {
  const runs: RowGroup[][] = [];
  let [size, rows] = [Infinity, 0];
  for (const group of groups.filter(({ num_rows }) => num_rows > 0)) {
    const stored = group.columns.reduce((sum, { meta_data }) => sum + Number(meta_data?.total_compressed_size), 0);
    const bytes = Math.max(stored, ROW_BYTES * Number(group.num_rows));
    if (size + bytes > partBytes && (rows === 0 || rows >= LEAST_FIRST_ROWS)) [runs[runs.length], size] = [[], 0];
    runs[runs.length - 1].push(group);
    size += bytes;
    rows += Number(group.num_rows);
  }
  return runs;
}

export const parquetCutter: Cutter = {
  recognises: (head) => /^PAR1[^ -~\t]/.test(String.fromCharCode(...head.subarray(0, 5))),
  async *cut(content, partBytes) {
    const whole = await blobOf(content);
    const slice = (start: number, end?: number): Promise<ArrayBuffer> => whole.slice(start, end).arrayBuffer();
    // A damaged file goes whole, and the service says what is wrong with it.
    const metadata = await parquetMetadataAsync({ byteLength: whole.size, slice }, { geoparquet: false }).catch(
      () => undefined,
    );
    const runs = runsOf(metadata?.row_groups ?? [], partBytes);
    if (!metadata || runs.length < 2) return yield { content: whole, skippedLines: 0, progress: 1 };
    let skippedLines = 0;
    for (const [at, groups] of runs.entries()) {
      yield { content: fileOf(whole, metadata, groups), skippedLines, progress: (at + 1) / runs.length };
      for (const group of groups) skippedLines += Number(group.num_rows);
    }
  },
};
