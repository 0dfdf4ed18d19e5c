/** An upload as the texts inside it, read a piece at a time so that a file may be larger than memory. */
import libzstd from "#libzstd";
// biome-ignore lint/style/noRestrictedImports: the client and the service must pass over the same members
import { HEAD_BYTES, isPackaging, isWorkbook } from "../shared/table/zip-members.ts";
// biome-ignore lint/style/noRestrictedImports: the client and the service must read Zstandard alike
import { DAMAGED, isZstd, unzstd } from "../shared/table/zstd.ts";
import { dbnCutter } from "./cut-dbn.ts";
import { parquetCutter } from "./cut-parquet.ts";
import type { Content, Cutter } from "./cutter.ts";
import { bytesOf, gunzip, type Read } from "./gzip.ts";
import type { Bytes } from "./split.ts";
import { type Member, membersOf } from "./zip.ts";

export interface Text extends Content {
  readonly filename: string;
  /** For a binary file, which has no lines to cut between. */
  readonly cutter?: Cutter;
}

type OnRead = (bytes: number) => void;

const PLAIN_PIECE = 1 << 20;
/** A piece is inflated whole, so a compressed one is kept small. */
const COMPRESSED_PIECE = 1 << 16;

class Unreadable extends Error {}

const unreadable = (filename: string, cause: unknown): Error =>
  cause instanceof Unreadable ? cause : new Unreadable(`${filename} ${DAMAGED}.`, { cause });

const reading = (file: Blob, step: number, onRead: OnRead): Read =>
  async function* (from, to) {
    for (let at = from; at < Math.min(to, file.size); at += step) {
      const piece = await bytesOf(file, at, Math.min(at + step, to));
      onRead(piece.length);
      yield piece;
    }
  };

/** Undefined for what has no rows to cut between: an archive within an archive. */
async function textOf(filename: string, content: AsyncGenerator<Bytes>): Promise<Text | undefined> {
  const next = (): Promise<IteratorResult<Bytes>> =>
    content.next().catch((cause) => Promise.reject(unreadable(filename, cause)));
  const first = await next();
  const head: Bytes = first.value ?? new Uint8Array();
  const opening = new TextDecoder().decode(head.subarray(0, 64));
  const isPacked = isZstd(head) || head[0] === 0x1f || opening.startsWith("PK\x03\x04");
  if (isPacked) return undefined;
  async function* chunks(): AsyncGenerator<Bytes> {
    for (let read = first; !read.done; read = await next()) yield read.value;
  }
  return { filename, chunks: chunks(), cutter: [parquetCutter, dbnCutter].find(({ recognises }) => recognises(head)) };
}

/** A Worker, or a page under a strict policy, may not compile wasm. */
function mayUnzstd(): boolean {
  try {
    return Boolean(libzstd());
  } catch {
    return false;
  }
}

/** The part of a call that a zip's member is read as, given its first bytes. */
export type PartOf = (name: string, beginning: File) => Promise<string>;

async function beginningOf(zip: Blob, { path, content }: Member): Promise<File> {
  const pieces: Bytes[] = [];
  let size = 0;
  for await (const piece of content(reading(zip, COMPRESSED_PIECE, () => {}))) {
    pieces.push(piece);
    size += piece.length;
    if (size >= COMPRESSED_PIECE) break;
  }
  return new File(pieces, path);
}

/** By the names of their parts. Undefined for what cannot be cut between rows, and so must go whole. */
export async function textsOf(
  name: string,
  file: Blob,
  onRead: OnRead,
  partOf: PartOf = async () => name,
): Promise<Map<string, Text> | undefined> {
  const filename = (file as File).name ?? name;
  const head = await bytesOf(file, 0, HEAD_BYTES);
  const magic = String.fromCharCode(...head.subarray(0, 4));
  if (isWorkbook(head) || (isZstd(head) && !mayUnzstd())) return undefined;
  const read = reading(file, COMPRESSED_PIECE, onRead);
  const content = (): AsyncGenerator<Bytes> => {
    if (magic.startsWith("\x1f\x8b")) return gunzip(file, read);
    if (isZstd(head)) return unzstd(read(0, file.size), (fault) => new Unreadable(`${filename} ${fault}.`));
    return reading(file, PLAIN_PIECE, onRead)(0, file.size);
  };
  const texts = new Map<string, Text>();
  if (magic !== "PK\x03\x04") {
    const text = await textOf(filename, content());
    return text && texts.set(name, parquetCutter.recognises(head) ? { ...text, file } : text);
  }
  const refuse = (cause: unknown): Promise<never> => Promise.reject(unreadable(filename, cause));
  const tables = (await membersOf(file).catch(refuse))?.filter(({ path }) => !isPackaging(path)) ?? [];
  // Only LOBSTER's two files are cut together.
  if (tables.length === 0 || tables.length > 2) return undefined;
  for (const member of tables) {
    const text = await textOf(member.path, member.content(read));
    if (!text) return undefined;
    const part = text.cutter ? name : await partOf(name, await beginningOf(file, member).catch(refuse));
    if (texts.has(part)) return undefined;
    texts.set(part, text);
  }
  return texts;
}
