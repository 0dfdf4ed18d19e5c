/** A DBN stream is its metadata, and then records that each open with their length in words and their type. */
import { viewOf } from "../../views.ts";

/** "DBN", the version, and the length of the rest of the metadata. */
export const PRELUDE_BYTES = 8;
export const LATEST_VERSION = 3;
/** Length, rtype, publisher, instrument and `ts_event`. */
const RECORD_HEADER_BYTES = 16;
export const SYMBOL_MAPPING = 0x16;

export const isDbn = (head: Uint8Array): boolean =>
  String.fromCharCode(...head.subarray(0, 3)) === "DBN" && head[3] < 9;

export const metadataBytes = (head: Uint8Array): number => PRELUDE_BYTES + viewOf(head).getUint32(4, true);

/** Visits each whole record, and returns where they end. That is short of the end at a cut or damaged record. */
export function walkRecords(bytes: Uint8Array, visit: (at: number, length: number) => void): number {
  let at = 0;
  for (
    let length = 4 * bytes[0];
    length >= RECORD_HEADER_BYTES && at + length <= bytes.length;
    length = 4 * bytes[at]
  ) {
    visit(at, length);
    at += length;
  }
  return at;
}

/** No record is longer, so more bytes than this that make none are damaged. */
export const LONGEST_RECORD = 4 * 255;
