/** A day's episodes in the blob store, in pieces, so that they are never held together. */
import { InputError } from "../../../../shared/errors.ts";
import type { Table } from "../../../../shared/table/table.ts";
import type { Surroundings } from "../../kind.ts";
import { pack, unpack } from "../../pack.ts";

/** The day's task, its threshold, and the piece's number. */
type Address = readonly [task: number, run: number, piece: number];

const keyOf = (folder: string, address: Address): string => `${folder}episodes/${address.join("/")}`;

export const writePiece = ({ services, folder }: Surroundings, address: Address, episodes: Table): Promise<void> =>
  services.blobs.put(keyOf(folder, address), pack(episodes));

export async function readPiece({ services, folder }: Surroundings, address: Address): Promise<Table> {
  const bytes = await services.blobs.get(keyOf(folder, address));
  if (!bytes) throw new InputError("The study has been deleted.");
  return unpack<Table>(bytes);
}
