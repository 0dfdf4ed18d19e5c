/** A day's files, cut between rows into parts that each stand alone. The service says where each header is. */

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Run {
  readonly content: Blob;
  readonly rows: number;
  /** The file's lines before this run that it does not repeat. */
  readonly skippedLines: number;
}

const [LF, CR, ZERO, NINE] = [10, 13, 48, 57];
const BEGINNING_BYTES = 1 << 18;
/** No last part is left shorter, since the service learns a part's layout from its own rows. */
const LEAST_TAIL = 1 << 16;
/** The service learns how to read a file from so many rows, so the first part has them all. */
export const LEAST_FIRST_ROWS = 100;

/** Where each file's header lies, given their beginnings, or null for one that cannot be cut between its lines. */
export type FindHeaders = (beginnings: Blob[]) => Promise<({ start: number; end: number } | null)[]>;

function hasDigit(bytes: Bytes, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (bytes[at] >= ZERO && bytes[at] <= NINE) return true;
  return false;
}

/** Hands out a file's rows in runs, each under the file's header. A line without a digit is no row. */
class Rows {
  readonly #chunks: AsyncIterator<Bytes>;
  #header: Bytes = new Uint8Array();
  /** The header with any titles, until the first run has taken them. */
  #above?: Bytes;
  #titleLines = 0;
  #unread: Bytes = new Uint8Array();
  #lines = 0;
  #lineEnd = LF;

  constructor(chunks: AsyncIterable<Bytes>) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  /** The whole lines among its first bytes. */
  async beginning(): Promise<Blob> {
    const isAll = await this.#endsWithin(BEGINNING_BYTES);
    const bytes = this.#unread.subarray(0, BEGINNING_BYTES);
    if (!bytes.includes(LF)) this.#lineEnd = CR;
    return new Blob([isAll ? bytes : bytes.subarray(0, bytes.lastIndexOf(this.#lineEnd) + 1 || undefined)]);
  }

  takeHeader({ start, end }: { start: number; end: number }): void {
    this.#above = this.#cut(end);
    this.#header = this.#above.subarray(start);
    this.#titleLines = this.#above.subarray(0, start).filter((byte) => byte === this.#lineEnd).length;
  }

  /** Reads ahead, if it must, to see whether fewer bytes are left. */
  async #endsWithin(bytes: number): Promise<boolean> {
    if (this.#unread.length >= bytes) return false;
    const pieces: Bytes[] = [];
    for (let size = 0; size < bytes && (await this.hasMore()); ) {
      size += this.#unread.length;
      pieces.push(this.#cut(Infinity));
    }
    this.#unread = new Uint8Array(await new Blob(pieces).arrayBuffer());
    return this.#unread.length < bytes;
  }

  async hasMore(): Promise<boolean> {
    while (this.#unread.length === 0) {
      const { done, value } = await this.#chunks.next();
      if (done) return false;
      this.#unread = value;
    }
    return true;
  }

  /** Whole lines, until they hold `rows` rows or `bytes` bytes. */
  async take(rows: number, bytes: number): Promise<Run> {
    const least = this.#above ? LEAST_FIRST_ROWS : 0;
    const skippedLines = this.#above ? 0 : this.#titleLines + this.#lines;
    const pieces = [this.#above ?? this.#header];
    this.#above = undefined;
    let [count, size, inRow, isFull] = [0, 0, false, false];
    while (!isFull && (await this.hasMore())) {
      const chunk = this.#unread;
      let at = 0;
      while (!isFull && at < chunk.length) {
        const newline = chunk.indexOf(this.#lineEnd, at);
        const end = newline < 0 ? chunk.length : newline + 1;
        if (!inRow && hasDigit(chunk, at, end)) {
          inRow = true;
          count++;
        }
        at = end;
        if (newline < 0) break;
        this.#lines++;
        isFull = inRow && (count >= rows || (size + at >= bytes && count >= least));
        inRow = false;
      }
      size += at;
      pieces.push(this.#cut(at));
      if (isFull && count < rows) isFull = !(await this.#endsWithin(Math.min(LEAST_TAIL, bytes / 4)));
    }
    return { content: new Blob(pieces), rows: count, skippedLines };
  }

  #cut(length: number): Bytes {
    const piece = this.#unread.subarray(0, length);
    this.#unread = this.#unread.subarray(length);
    return piece;
  }
}

/**
 * Parts of about `bytes` of the first file. Any other file is cut at the same rows, since LOBSTER's two files pair up
 * row by row. Rows that one file has beyond the other's end make a further part, for the service to refuse.
 * Undefined if some file cannot be cut.
 */
export async function split(
  texts: readonly AsyncIterable<Bytes>[],
  bytes: number,
  findHeaders: FindHeaders,
): Promise<AsyncGenerator<Run[]> | undefined> {
  const files = texts.map((chunks) => new Rows(chunks));
  const headers = await findHeaders(await Promise.all(files.map((file) => file.beginning())));
  for (const [j, header] of headers.entries()) {
    if (!header) return undefined;
    files[j].takeHeader(header);
  }
  return runsOf(files, bytes);
}

async function* runsOf(files: readonly Rows[], bytes: number): AsyncGenerator<Run[]> {
  const [first, ...others] = files;
  for (let isFirst = true; ; isFirst = false) {
    const lead = await first.take(Infinity, bytes);
    const [rows, most] = lead.rows > 0 ? [lead.rows, Infinity] : [Infinity, bytes];
    const runs = [lead, ...(await Promise.all(others.map((file) => file.take(rows, most))))];
    if (!isFirst && runs.every((run) => run.rows === 0)) return;
    yield runs;
  }
}
