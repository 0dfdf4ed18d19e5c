/** A column's pages, one at a time. hyparquet decodes their headers and values, and leaves dictionaries unexpanded. */
import zlib from "node:zlib";
import type { ColumnMetaData, DataPageHeader, DecodedArray, Encoding, SchemaElement } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { readDataPage } from "hyparquet/src/datapage.js";
import { viewOf } from "../../views.ts";
import type { HeldFile } from "../held.ts";
import type { Codec } from "./codecs.ts";
import { isOneRun, readHybrid } from "./hybrid.ts";
import { Reused, type Room } from "./room.ts";

/** A column of the file, at the end of a path through its schema. */
export interface Leaf {
  /** Its place among a row group's columns. */
  readonly index: number;
  readonly element: SchemaElement;
  /** The definition level of a value that is there. */
  readonly defined: number;
  /** How many lists it lies within. */
  readonly depth: number;
}

/** It lasts until the next page of its column is read. */
export interface Page {
  readonly length: number;
  /** The page's own, or its column's dictionary, as they are stored. */
  readonly values: DecodedArray;
  /** Of each entry in `values`, or -1 for a null. */
  readonly indices: Int32Array;
  readonly hasNulls: boolean;
  /** Each entry is the value after the last one's. */
  readonly isInOrder: boolean;
  /** Within a list: 0 where a row begins, and otherwise the depth of the list that goes on. */
  readonly repetitions?: Int32Array;
}

/** With its statistics, which writers keep far shorter. */
const LONGEST_HEADER = 2 ** 15;
/** Of an entry's levels and index, and of a value that is decoded as an object of its own. */
const [ENTRY_BYTES, OBJECT_BYTES] = [12, 120];

const BITS: Record<string, number | undefined> = { BOOLEAN: 1, INT32: 32, FLOAT: 32, INT64: 64, DOUBLE: 64 };

const widthOf = (level: number): number => 32 - Math.clz32(level);

function valuesOf(
  bytes: Uint8Array,
  count: number,
  encoding: Encoding,
  { element }: Leaf,
  memory: Reused,
): DecodedArray {
  if (count === 0) return [];
  if (encoding === "RLE") return readHybrid(bytes.subarray(4), 1, memory.integers(count));
  const bits = encoding === "PLAIN" ? BITS[element.type ?? ""] : undefined;
  if (bits && count * bits > 8 * bytes.length) throw new RangeError("A page is too short");
  const header = { num_values: count, encoding } as Parameters<typeof readDataPage>[1];
  // With an empty path, it looks for no levels before the values.
  const decoder = { type: element.type, element, schemaPath: [] } as unknown as Parameters<typeof readDataPage>[2];
  // Plain numbers stay where they are copied to. Other values are read from a copy that ends where the page does.
  return readDataPage(bits ? memory.copyOf(bytes) : new Uint8Array(bytes), header, decoder).dataPage;
}

interface Body {
  readonly length: number;
  readonly encoding: Encoding;
  readonly repetitions: Uint8Array;
  readonly definitions: Uint8Array;
  readonly values: Uint8Array;
}

/** The first version of a page, which compresses its levels with its values. */
function bodyOf(bytes: Uint8Array, { num_values: length, encoding }: DataPageHeader, leaf: Leaf): Body {
  let values = bytes;
  const [repetitions, definitions] = [leaf.depth, leaf.defined].map((most) => {
    const end = most > 0 ? 4 + viewOf(values).getUint32(0, true) : 0;
    const levels = values.subarray(4, end);
    values = values.subarray(end);
    return levels;
  });
  return { length, encoding, repetitions, definitions, values };
}

function withBody(
  stored: Uint8Array,
  header: ReturnType<typeof parquetHeader>,
  unpack: Codec,
  leaf: Leaf,
  read: (body: Body) => Page,
): Page {
  const { data_page_header: first, data_page_header_v2: second, uncompressed_page_size: size } = header;
  if (first) return unpack(stored, size, (bytes) => read(bodyOf(bytes, first, leaf)));
  if (!second) throw new RangeError("A page has no header");
  const definitionsAt = second.repetition_levels_byte_length;
  const valuesAt = definitionsAt + second.definition_levels_byte_length;
  const [repetitions, definitions] = [stored.subarray(0, definitionsAt), stored.subarray(definitionsAt, valuesAt)];
  const readValues = (values: Uint8Array): Page =>
    read({ length: second.num_values, encoding: second.encoding, repetitions, definitions, values });
  const packed = stored.subarray(valuesAt);
  const isPacked = second.is_compressed !== false && size > valuesAt;
  return isPacked ? unpack(packed, size - valuesAt, readValues) : readValues(packed);
}

function countOf(levels: Int32Array, level: number): number {
  let count = 0;
  for (let at = 0; at < levels.length; at++) if (levels[at] === level) count++;
  return count;
}

const rangeOf = (length: number): Int32Array => new Int32Array(length).map((_, at) => at);
/** The indices of a page with no dictionary and no nulls, which all those of a usual length share. */
let usualRange: Int32Array | undefined;

function range(length: number): Int32Array {
  usualRange ??= rangeOf(2 ** 18);
  return length <= usualRange.length ? usualRange.subarray(0, length) : rangeOf(length);
}

function pageOf(body: Body, dictionary: DecodedArray, leaf: Leaf, room: Room): Page {
  const { length, encoding } = body;
  const isFull = leaf.defined === 0 || isOneRun(body.definitions, leaf.defined, length);
  const levels = isFull
    ? undefined
    : readHybrid(body.definitions, widthOf(leaf.defined), room.definitions.integers(length));
  const count = levels ? countOf(levels, leaf.defined) : length;
  const repetitions =
    leaf.depth > 0 ? readHybrid(body.repetitions, widthOf(leaf.depth), room.repetitions.integers(length)) : undefined;
  const codes = encoding.endsWith("_DICTIONARY")
    ? readHybrid(body.values.subarray(1), body.values[0], room.values.integers(count), dictionary.length)
    : undefined;
  const values = codes ? dictionary : valuesOf(body.values, count, encoding, leaf, room.values);
  const indices = codes ?? range(count);
  const hasNulls = count < length;
  const page = { length, values, indices, hasNulls, isInOrder: !codes && !hasNulls, repetitions };
  if (!levels || !hasNulls) return page;
  for (let at = 0, next = 0; at < length; at++) levels[at] = levels[at] === leaf.defined ? indices[next++] : -1;
  return { ...page, indices: levels };
}

export const startOf = (chunk: ColumnMetaData): number =>
  Number(chunk.dictionary_page_offset || chunk.data_page_offset);

export async function* pagesOf(
  file: HeldFile,
  chunk: ColumnMetaData,
  unpack: Codec,
  leaf: Leaf,
  room: Room,
): AsyncGenerator<Page> {
  const valueBytes = BITS[leaf.element.type ?? ""] ? 16 : OBJECT_BYTES;
  let at = startOf(chunk);
  let [dictionary, dictionaryBytes]: [DecodedArray, number] = [[], 0];
  for (let left = Number(chunk.num_values); left > 0; ) {
    const reader = { view: viewOf(file.slice(at, Math.min(at + LONGEST_HEADER, file.size))), offset: 0 };
    const header = parquetHeader(reader);
    const { dictionary_page_header: ofDictionary, uncompressed_page_size: size } = header;
    const { num_values: length = -1, encoding = "" } =
      ofDictionary ?? header.data_page_header ?? header.data_page_header_v2 ?? {};
    if (!(length >= 0 && size >= 0)) throw new RangeError("A page has no size");
    const isCoded = !ofDictionary && encoding.endsWith("_DICTIONARY");
    const bytes = header.compressed_page_size + size + length * (ENTRY_BYTES + (isCoded ? 0 : valueBytes));
    await room.make(dictionaryBytes + bytes);
    const start = at + reader.offset;
    at = start + header.compressed_page_size;
    const stored = file.slice(start, at);
    if (header.crc !== undefined && zlib.crc32(stored) !== header.crc >>> 0)
      throw new RangeError("A page's checksum is wrong");
    if (ofDictionary) {
      dictionary = unpack(stored, size, (plain) => valuesOf(plain, length, "PLAIN", leaf, new Reused()));
      dictionaryBytes = bytes;
    } else if (length > 0) {
      left -= length;
      yield withBody(stored, header, unpack, leaf, (body) => pageOf(body, dictionary, leaf, room));
    }
  }
}
