/** A simulated day as LOBSTER's zip: messages, order book and a ReadMe. */
import zlib from "node:zlib";
import { strToU8, Zip, type ZipInputFile } from "fflate";
import { InputError } from "../../../shared/errors.ts";
import type { Steps } from "../../../shared/memory.ts";
import { CLOSE, type DayRequest, LobsterDay, OPEN } from "../../../shared/santa-fe/lobster-day.ts";
import { burnInOf } from "../../../shared/santa-fe/model.ts";

const DEFLATE = 8;

/** A file of the zip, deflated by zlib, which is several times as fast as fflate. Flushed pieces join into one stream. */
class Entry implements ZipInputFile {
  readonly filename: string;
  readonly compression = DEFLATE;
  readonly mtime = "2020-01-01T12:00";
  size = 0;
  crc = 0;
  ondata?: ZipInputFile["ondata"];

  constructor(zip: Zip, filename: string) {
    this.filename = filename;
    zip.add(this);
  }

  push(piece: Uint8Array, isLast = false): void {
    if (piece.length === 0 && !isLast) return;
    this.size += piece.length;
    if (piece.length > 0) this.crc = zlib.crc32(piece, this.crc);
    const finishFlush = isLast ? zlib.constants.Z_FINISH : zlib.constants.Z_SYNC_FLUSH;
    // A copy, since zlib's answer holds on to a larger buffer.
    this.ondata?.(null, new Uint8Array(zlib.deflateRawSync(piece, { level: 1, finishFlush })), isLast);
  }
}

function readMe({ book, messages }: LobsterDay, request: DayRequest): string {
  const ending = book.inCrisis ? `a crisis at model time ${book.time}` : "the close, with no crisis";
  const model = { ...request.model, burnIn: burnInOf(request.model) };
  return (
    `A Santa Fe book simulated by Ebb: ${messages} messages, ending with ${ending}.\n` +
    `One unit of model time is ${(CLOSE - OPEN) / request.horizon} seconds.\n${JSON.stringify({ ...request, model })}\n`
  );
}

function* writeDay(zip: Zip, request: DayRequest, stem: string, check: (day: LobsterDay) => void): Steps<void> {
  const names = [`${stem}_message_${request.levels}.csv`, `${stem}_orderbook_${request.levels}.csv`, "ReadMe.txt"];
  const [messages, orderbook, notes] = names.map((name) => new Entry(zip, name));
  const day = new LobsterDay(request);
  let work = 0;
  for (const rows of day.rows()) {
    check(day);
    messages.push(rows.messages);
    orderbook.push(rows.orderbook);
    yield day.work - work;
    work = day.work;
  }
  if (day.messages === 0) {
    const cause = day.book.inCrisis
      ? "A side emptied during the burn-in. Raise ticks or lambda, or lower mu."
      : "Raise horizon.";
    throw new InputError(`The day has no messages. ${cause}`, { field: day.book.inCrisis ? "model" : "horizon" });
  }
  messages.push(new Uint8Array(), true);
  orderbook.push(new Uint8Array(), true);
  notes.push(strToU8(readMe(day, request)), true);
}

/** The files' names begin with `stem`. `check` is called as the day goes on, and may stop it by throwing. */
export function* dayArchive(request: DayRequest, stem: string, check: (day: LobsterDay) => void): Steps<Uint8Array[]> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  yield* writeDay(zip, request, stem, check);
  zip.end();
  return chunks;
}
