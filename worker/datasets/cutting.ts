/** What a client must know to cut a file into parts, from the file's beginning. */
import { InputError } from "../../shared/errors.ts";
import { partOfMember } from "../../shared/market/feeds/read.ts";
import { beginningOf } from "../../shared/table/beginning.ts";
import { headerOf, openSource } from "../../shared/table/containers/list.ts";
import type { ReadOptions } from "../../shared/table/limits.ts";
import type { HeaderBytes } from "../../shared/table/source.ts";
import type { FileUpload } from "../../shared/table/upload.ts";

interface Layout {
  /** The part of a call to send it as. */
  readonly name: string;
  readonly header: HeaderBytes | null;
}

const BEGINNING_BYTES = 2 ** 18;

export const layoutOf = async (upload: FileUpload, options: ReadOptions): Promise<Layout> => ({
  name: upload.name,
  header: (await headerOf(upload, options)) ?? null,
});

export async function layoutOfMember(upload: FileUpload, options: ReadOptions): Promise<Layout> {
  const pieces = await beginningOf(upload, BEGINNING_BYTES, options);
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield* pieces;
  }
  try {
    const source = await openSource({ ...upload, chunks: chunks() }, options);
    const name = partOfMember({ ...source, filename: upload.filename ?? "", isZipped: true });
    return layoutOf({ name, chunks: chunks() }, options);
  } catch (error) {
    // Its fault is told when it is read whole.
    if (error instanceof InputError) return { name: upload.name, header: null };
    throw error;
  }
}
