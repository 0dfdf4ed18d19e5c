/** Parquet. Its footer comes last, so the file is held as it came, and only the wanted columns' pages are decoded. */
import { type ColumnMetaData, parquetMetadata, parquetSchema, type RowGroup, type SchemaTree } from "hyparquet";
import { InputError, LimitError } from "../../../errors.ts";
import { borrowing, type Reserve } from "../../../memory.ts";
import { checkColumns, type ReadOptions } from "../../limits.ts";
import type { Batch, Container, Source } from "../../source.ts";
import type { TypedColumn } from "../../typed-columns.ts";
import type { FileUpload } from "../../upload.ts";
import { BATCH_ROWS, SAMPLE_ROWS, textOf } from "../cells.ts";
import { HeldFile } from "../held.ts";
import { opensWith } from "../unread.ts";
import { codecs } from "./codecs.ts";
import { type Cursor, FlatCursor, ListCursor, listsOf } from "./cursors.ts";
import { type Leaf, pagesOf, startOf } from "./pages.ts";
import { Room } from "./room.ts";
import { meaningOf } from "./types.ts";

/** What each byte of a footer becomes. */
const FOOTER_GROWTH = 12;
/** Decoded pages take this many times the bytes of the same cells as text. */
const DECODED_GROWTH = 4;

/** A column as its reader sees it: one leaf, or all those of a list. */
interface Field {
  readonly name: string;
  readonly leaves: Leaf[];
}

function fieldsOf(root: SchemaTree): Field[] {
  const fields: Field[] = [];
  let index = 0;
  function visit(
    { element, children, path }: SchemaTree,
    above: { defined: number; depth: number; list?: Field },
  ): void {
    const defined = above.defined + Number(element.repetition_type !== "REQUIRED");
    const depth = above.depth + Number(element.repetition_type === "REPEATED");
    const isList = depth > 0 || children.some((child) => child.element.repetition_type === "REPEATED");
    // pandas gives this name to an index that has none, which in CSV is blank and comes first.
    const field = above.list ?? { name: path.join(".").replace(/^__index_level_0__$/, ""), leaves: [] };
    if (!above.list && (isList || children.length === 0)) fields.push(field);
    if (children.length === 0) field.leaves.push({ index: index++, element, defined, depth });
    for (const child of children) visit(child, { defined, depth, list: isList ? field : undefined });
  }
  for (const child of root.children) visit(child, { defined: 0, depth: 0 });
  return [...fields.filter(({ name }) => name === ""), ...fields.filter(({ name }) => name !== "")];
}

const typeOf = ({ leaves: [leaf] }: Field): ReturnType<NonNullable<Source["typeOf"]>> =>
  leaf.depth > 0 ? "list" : meaningOf(leaf.element).type;

class ParquetFile {
  readonly fields: readonly Field[];
  readonly #name: string;
  readonly #file: HeldFile;
  readonly #groups: readonly RowGroup[];
  readonly #options: ReadOptions;
  #decodedBytes = 0;

  constructor(name: string, file: HeldFile, footer: Uint8Array, options: ReadOptions) {
    const metadata = parquetMetadata(footer, { geoparquet: false });
    this.fields = fieldsOf(parquetSchema(metadata));
    this.#name = name;
    this.#file = file;
    this.#groups = metadata.row_groups.filter((group) => group.num_rows > 0);
    this.#options = options;
  }

  /** A column at a time, so that a wide file takes no more memory than its largest page. */
  async sample(): Promise<string[][]> {
    const sample: string[][] = [];
    for (const field of this.fields) {
      let row = 0;
      await borrowing(this.#options.reserve, async (reserve) => {
        for await (const { rows, cursors } of this.#runs([field], reserve)) {
          for (let at = 0; at < rows && row < SAMPLE_ROWS; at++, row++) {
            sample[row] ??= [];
            sample[row].push(textOf(cursors[0].cell(at)));
          }
          if (row === SAMPLE_ROWS) break;
        }
      });
    }
    return sample;
  }

  async *batches(columns: readonly TypedColumn[]): AsyncGenerator<Batch> {
    const indices = [...new Set(columns.map(({ index }) => index))];
    const allRows = this.#groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
    const bytesPerRow = this.#file.size / allRows;
    const releases: (() => void)[] = [];
    const reserve: Reserve = async (bytes) => releases[releases.push(await this.#options.reserve(bytes)) - 1];
    const starts = this.#startsOnward();
    let rowsBefore = 0;
    try {
      for await (const { rows, cursors, group } of this.#runs(
        indices.map((index) => this.fields[index]),
        reserve,
      )) {
        this.#file.release(starts[group]);
        const cursorOf = (index: number): Cursor => cursors[indices.indexOf(index)];
        for (const column of columns) {
          column.begin(rows);
          cursorOf(column.index).fill(column, rows);
        }
        const firstLine = rowsBefore + 1;
        rowsBefore += rows;
        const text = (row: number, column: number): string => textOf(cursorOf(column).cell(row));
        yield { rows, bytes: Math.ceil(rows * bytesPerRow), line: (row) => firstLine + row, text };
      }
    } catch (error) {
      throw faultOf(error, this.#name);
    } finally {
      this.#file.release();
      for (const release of releases) release();
    }
  }

  /** For each row group, the first byte of it or of any after it. */
  #startsOnward(): number[] {
    const starts = this.#groups.map(({ columns }) =>
      columns.reduce((first, { meta_data }) => Math.min(first, meta_data ? startOf(meta_data) : 0), Infinity),
    );
    for (let at = starts.length - 2; at >= 0; at--) starts[at] = Math.min(starts[at], starts[at + 1]);
    return starts;
  }

  /** Runs of rows that all the fields have at hand. */
  async *#runs(
    fields: readonly Field[],
    reserve: Reserve,
  ): AsyncGenerator<{ rows: number; cursors: Cursor[]; group: number }> {
    const rooms = new Map<object, Room>();
    const roomFor = (user: object): Room => {
      const room = rooms.get(user) ?? this.#room(reserve);
      rooms.set(user, room);
      return room;
    };
    for (const [place, group] of this.#groups.entries()) {
      const cursors = fields.map((field) => this.#cursor(group, field, roomFor));
      for (let left = Number(group.num_rows), rows = 0; left > 0; left -= rows) {
        const read = rows;
        rows = Math.min(left, BATCH_ROWS);
        for (const cursor of cursors) rows = Math.min(rows, await cursor.advance(read));
        if (rows === 0) throw new RangeError("A column ends early");
        yield { rows, cursors, group: place };
      }
    }
  }

  #cursor({ columns }: RowGroup, { leaves }: Field, roomFor: (user: object) => Room): Cursor {
    const pages = leaves.map((leaf) => {
      const chunk = columns[leaf.index].meta_data as ColumnMetaData;
      const codec = codecs[chunk.codec];
      if (codec) return pagesOf(this.#file, chunk, codec, leaf, roomFor(leaf));
      const fault = `The file ${this.#name} is Parquet compressed with ${chunk.codec}, which is not read.`;
      throw new InputError(`${fault} Write it with snappy, zstd or gzip.`, { file: this.#name });
    });
    if (leaves[0].depth === 0) return new FlatCursor(pages[0], meaningOf(leaves[0].element));
    const lists = leaves.map(({ element, depth }, j) =>
      listsOf(pages[j], meaningOf(element), depth, roomFor(element).make),
    );
    return new ListCursor(
      lists,
      leaves.map(({ element }) => element.name),
    );
  }

  /** Memory that one page after another uses, reserved as the largest so far needs it. */
  #room(reserve: Reserve): Room {
    const { heldBytes, textBytes } = this.#options.limits;
    let reserved = 0;
    return new Room(async (bytes) => {
      this.#decodedBytes += bytes;
      if (this.#decodedBytes > DECODED_GROWTH * textBytes) {
        const fault = `The columns used in the Parquet file ${this.#name} are too large once decoded.`;
        throw new LimitError("size", `${fault} Send less at once.`, { file: this.#name, remedy: "own-machine" });
      }
      if (bytes > heldBytes) {
        const fault = `A page of the Parquet file ${this.#name} takes more than ${heldBytes / 1e6} MB once decoded.`;
        throw new LimitError("size", `${fault} Write it with smaller row groups.`, { file: this.#name });
      }
      if (bytes <= reserved) return;
      await reserve(bytes - reserved).catch((cause) => Promise.reject(new Interruption("", { cause })));
      reserved = bytes;
    });
  }
}

/** Carries the refusal of memory past the place where a decoder's errors are put down to the file. */
class Interruption extends Error {}

function faultOf(error: unknown, file: string): unknown {
  if (error instanceof Interruption) return error.cause;
  if (error instanceof InputError) return error;
  return new InputError(`The file ${file} is Parquet that is damaged or cut short. Write it again.`, { file });
}

async function open(upload: FileUpload, options: ReadOptions): Promise<Source> {
  const { name } = upload;
  const file = await HeldFile.of(
    upload,
    "Parquet",
    "Store it in parts, each of whole row groups, or drop the columns that are not needed.",
    options,
  );
  const tail = file.slice(Math.max(0, file.size - 8), file.size);
  const footerBytes = 8 + tail.subarray(0, 4).reduceRight((length, byte) => 256 * length + byte, 0);
  if (footerBytes > file.size) throw faultOf(undefined, name);
  await options.reserve(FOOTER_GROWTH * footerBytes);
  try {
    const parquet = new ParquetFile(name, file, file.slice(file.size - footerBytes, file.size), options);
    const header = parquet.fields.map((field) => field.name);
    checkColumns(header.length, options.limits, name);
    return {
      name,
      header,
      width: header.length,
      sample: await parquet.sample(),
      typeOf: (column) => typeOf(parquet.fields[column]),
      batches: (columns) => parquet.batches(columns),
    };
  } catch (error) {
    throw faultOf(error, name);
  }
}

export const parquet: Container = { name: "Parquet", recognises: opensWith(/^PAR1[^ -~\t]/), open };
