/** Opens the market files of one call, and keeps their reading within its limits. */
import { LimitError } from "../../errors.ts";
import type { Reserve } from "../../memory.ts";
import { openSource } from "../../table/containers/list.ts";
import { filesOf } from "../../table/decompress.ts";
import type { ReadOptions, TableLimits } from "../../table/limits.ts";
import type { Batch, Source } from "../../table/source.ts";
import type { Upload } from "../../table/upload.ts";
import { Allowance } from "../allowance.ts";
import type { TapeWriter } from "../tape/writer.ts";
import type { Cells } from "./cells.ts";

export interface FeedLimits {
  readonly textBytes: number;
  readonly rows: number;
  readonly files: number;
  readonly priceLevels: number;
}

export interface FeedContext {
  readonly limits: { readonly market: FeedLimits; readonly tables: TableLimits };
  readonly reserve: Reserve;
}

export interface MarketFile extends Source {
  readonly filename: string;
  readonly isZipped: boolean;
}

/** What the reading of a long file has in hand beside the tape: chunks on their way, a batch, and the open block. */
const READING_BYTES = 4_000_000;
const LONG_BYTES = 250_000;

export class Intake {
  readonly #context: FeedContext;
  readonly #allowance: Allowance;
  #tapeBytes = 0;
  #heldBytes = 0;
  #files = 0;
  #rows = 0;
  #bytes = 0;

  constructor(context: FeedContext) {
    this.#context = context;
    this.#allowance = new Allowance(context.reserve);
  }

  get limits(): FeedLimits {
    return this.#context.limits.market;
  }

  /** Counts memory that a reader keeps beside the tape. It is reserved after the batch. */
  hold(bytes: number): void {
    this.#heldBytes += bytes;
  }

  /** The upload's table, or each of those in its zip. */
  async *open(upload: Upload, known?: Pick<ReadOptions, "columnsBefore" | "columnsLater">): AsyncGenerator<MarketFile> {
    const { limits, reserve } = this.#context;
    const options = { limits: { ...limits.tables, textBytes: limits.market.textBytes }, reserve, ...known };
    for await (const file of "json" in upload ? [upload] : filesOf(upload, options.limits, reserve)) {
      if (++this.#files > limits.market.files) {
        const fault = `There are more than ${limits.market.files} market files, counting those in zips.`;
        throw new LimitError("size", `${fault} Send fewer.`, { file: upload.name });
      }
      const source = await openSource(file, options);
      const [filename, sentAs] = [file, upload].map((named) => ("json" in named ? "" : (named.filename ?? "")));
      yield { ...source, filename, isZipped: filename !== "" && filename !== sentAs };
    }
  }

  /** Has `read` read each batch of the cells, with memory reserved as the tape grows. */
  async read(cells: Cells, writer: TapeWriter, read: (batch: Batch) => void): Promise<void> {
    const bytesBefore = this.#tapeBytes - writer.bytes;
    let release: (() => void) | undefined;
    try {
      for await (const batch of cells.batches()) {
        read(batch);
        this.#count(batch.rows, batch.bytes, cells.file);
        if (this.#bytes > LONG_BYTES) release ??= await this.#context.reserve(READING_BYTES);
        this.#tapeBytes = bytesBefore + writer.bytes;
        await this.#allowance.cover(this.#tapeBytes + this.#heldBytes + writer.books.workingBytes);
      }
    } catch (error) {
      writer.discard();
      throw error;
    } finally {
      release?.();
    }
  }

  #count(rows: number, bytes: number, file: string): void {
    const { limits } = this;
    this.#rows += rows;
    this.#bytes += bytes;
    if (this.#rows <= limits.rows && this.#bytes <= limits.textBytes) return;
    const size = this.#rows > limits.rows ? `${limits.rows} lines` : `${limits.textBytes / 1e6} MB once decompressed`;
    throw new LimitError("size", `The market files hold more than ${size}.`, { file, remedy: "stored-day" });
  }
}
