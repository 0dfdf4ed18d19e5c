/** An upload as the texts inside it, read a piece at a time so that a file may be larger than memory. */
import type { Bytes } from "./split.ts";

export interface Text {
  readonly filename: string;
  readonly chunks: AsyncIterable<Bytes>;
}

type Format = "gzip" | "zstd";
type OnRead = (bytes: number) => void;

const PIECE_BYTES = 1 << 20;
/** A zip's directory lies at its end, and a LOBSTER zip's is short. */
const DIRECTORY_BYTES = 1 << 16;
const DIRECTORY_ENTRY = 0x02014b50;
const DEFLATED = 8;
const GZIP_HEADER = new Uint8Array([0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0]);

const viewOf = async (blob: Blob): Promise<DataView<ArrayBuffer>> => new DataView(await blob.arrayBuffer());

/** Zstandard has no web API, and Node has it from 22.15 on. */
const hasZstd = (): boolean => Boolean(globalThis.process?.getBuiltinModule?.("node:zlib").createZstdDecompress);

function inflater(format: Format): DecompressionStream {
  if (format !== "zstd") return new DecompressionStream(format);
  const { Duplex } = process.getBuiltinModule("node:stream");
  return Duplex.toWeb(process.getBuiltinModule("node:zlib").createZstdDecompress()) as unknown as DecompressionStream;
}

async function* chunksOf(filename: string, blob: Blob, onRead: OnRead, format?: Format): AsyncGenerator<Bytes> {
  // A piece is inflated whole, so a compressed one is kept small.
  const step = format ? PIECE_BYTES / 16 : PIECE_BYTES;
  let at = 0;
  const stored = new ReadableStream<Bytes>({
    async pull(controller) {
      const piece = new Uint8Array(await blob.slice(at, at + step).arrayBuffer());
      at += step;
      onRead(piece.length);
      if (piece.length > 0) controller.enqueue(piece);
      else controller.close();
    },
  });
  const reader = (format ? stored.pipeThrough(inflater(format)) : stored).getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value as Bytes;
  } catch (cause) {
    throw new Error(`${filename} is damaged or cut short, and cannot be read to its end.`, { cause });
  }
}

/** The order book and the messages of a compressed LOBSTER zip, if that is what it is. */
async function unzip(zip: Blob, onRead: OnRead): Promise<Map<string, Text> | undefined> {
  const tail = await viewOf(zip.slice(-DIRECTORY_BYTES));
  const texts = new Map<string, Text>();
  for (let at = 0; at + 46 < tail.byteLength; at++) {
    if (tail.getUint32(at, true) !== DIRECTORY_ENTRY) continue;
    const path = new TextDecoder().decode(tail.buffer.slice(at + 46, at + 46 + tail.getUint16(at + 28, true)));
    const [, filename, kind] = /(?:^|\/)((?!\.)[^/]*?(message|orderbook)[^/]*\.csv)$/i.exec(path) ?? [];
    if (!filename) continue;
    const name = /^m/i.test(kind) ? "messages" : "orderbook";
    const [method, size, entry] = [
      tail.getUint16(at + 10, true),
      tail.getUint32(at + 20, true),
      tail.getUint32(at + 42, true),
    ];
    if (texts.has(name) || method !== DEFLATED || Math.max(entry, size) + 30 > zip.size) return undefined;
    const head = await viewOf(zip.slice(entry, entry + 30));
    const start = entry + 30 + head.getUint16(26, true) + head.getUint16(28, true);
    // Framed as a gzip, with the directory's CRC and length, the member is checked as it is inflated.
    const [crc, length] = [at + 16, at + 24].map((field) => tail.buffer.slice(field, field + 4));
    const framed = new Blob([GZIP_HEADER, zip.slice(start, start + size), crc, length]);
    texts.set(name, { filename, chunks: chunksOf(filename, framed, onRead, "gzip") });
  }
  return texts.size === 2 ? texts : undefined;
}

/** By the names of their parts. Undefined for what cannot be cut between rows here: JSON, another zip, or Zstandard outside Node. */
export async function textsOf(name: string, file: Blob, onRead: OnRead): Promise<Map<string, Text> | undefined> {
  const head = String.fromCharCode(...new Uint8Array(await file.slice(0, 4).arrayBuffer()));
  if (head === "PK\x03\x04") return unzip(file, onRead);
  const filename = (file as File).name ?? name;
  const format = head === "(\xb5/\xfd" ? "zstd" : head.startsWith("\x1f\x8b") ? "gzip" : undefined;
  if ((format === "zstd" && !hasZstd()) || /^\s*[[{]/.test(head) || /\.json(\.\w+)?$/i.test(filename)) return undefined;
  const chunks = chunksOf(filename, file, onRead, format);
  return new Map([[name, { filename, chunks }]]);
}
