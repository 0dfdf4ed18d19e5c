/** The beginning of a file, which may have been cut off anywhere, as a whole file of its own. */
import { InputError, LimitError } from "../errors.ts";
import { type Chunks, joined, peek, prepend, retained } from "./chunks.ts";
import { isDbn, metadataBytes, PRELUDE_BYTES, walkRecords } from "./containers/dbn/framing.ts";
import { HeldFile } from "./containers/held.ts";
import { parquet } from "./containers/parquet/parquet.ts";
import type { ReadOptions } from "./limits.ts";
import type { FileUpload } from "./upload.ts";
import { isWorkbook } from "./zip-members.ts";

const [LF, CR] = [10, 13];

/** Up to where the decompression of a file that was cut off fails. */
async function firstBytes(chunks: Chunks, most: number): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of chunks) {
      size += chunk.length;
      pieces.push(chunk.slice(0, most));
      if (size >= most) break;
    }
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof LimitError || size === 0) throw error;
  }
  return joined(pieces).subarray(0, most);
}

function wholeRecords(bytes: Uint8Array): Uint8Array {
  const start = bytes.length < PRELUDE_BYTES ? bytes.length : metadataBytes(bytes);
  return bytes.subarray(0, start + walkRecords(bytes.subarray(start), () => {}));
}

/** The whole documents, or else the whole rows of the first with its brackets closed. */
function wholeJson(text: string): string {
  const closers: string[] = [];
  let cut = { end: text.length, closing: "" };
  let hasDocument = false;
  for (const { 0: token, index } of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{}]/g)) {
    if (token === "[" || token === "{") closers.push(token === "[" ? "]" : "}");
    else if (token[0] !== '"') {
      closers.pop();
      hasDocument ||= closers.length === 0;
      const endsRow = !hasDocument && closers.length < 10 && closers.indexOf("]") === closers.length - 1;
      if (closers.length === 0 || endsRow) cut = { end: index + 1, closing: closers.toReversed().join("") };
    }
  }
  return text.slice(0, cut.end) + cut.closing;
}

/** Where each line ends. In UTF-16 a zero follows the mark. */
export function lineEnds(bytes: Uint8Array): number[] {
  const mark = bytes.includes(LF) ? LF : CR;
  const ends: number[] = [];
  for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1))
    ends.push(at + (bytes[at + 1] === 0 ? 2 : 1));
  return ends;
}

/** Of a decompressed file. Parquet and workbooks say at their end what they hold, so all of one is kept. */
export async function beginningOf(file: FileUpload, most: number, options: ReadOptions): Promise<Uint8Array[]> {
  const { head, rest } = await peek(file.chunks, 8);
  const chunks = prepend(head, rest);
  if (parquet.recognises(head) || isWorkbook(head)) {
    return [...(await HeldFile.of({ ...file, chunks }, "a table", "Preview a smaller one.", options)).pieces()].map(
      retained,
    );
  }
  await options.reserve(4 * most);
  const bytes = await firstBytes(chunks, most);
  if (isDbn(bytes)) return [wholeRecords(bytes)];
  const text = new TextDecoder().decode(bytes);
  if (/^\s*(\[\s*[[{]|\{\s*")/.test(text)) return [new TextEncoder().encode(wholeJson(text))];
  const ends = lineEnds(bytes);
  return [ends.length < 2 ? bytes : bytes.subarray(0, ends.at(-1))];
}
