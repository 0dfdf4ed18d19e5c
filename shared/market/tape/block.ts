/** A block's layout: the version, the packed columns of its messages, then those of its book if the feed shows one. */
import { InputError } from "../../errors.ts";
import type { ColumnUnpacker } from "./packing.ts";
import { TAPE_VERSION } from "./tape.ts";

export const BLOCK_ROWS = 4096;
const VERSION_BYTES = 8;

/** Prices are in currency. A series keeps its value in `size`. */
export interface Block {
  readonly time: Float64Array;
  readonly kind: Float64Array;
  readonly side: Float64Array;
  readonly price: Float64Array;
  readonly size: Float64Array;
  readonly id: Float64Array;
  readonly book?: BookChanges;
}

/** The levels that differ from the row before; the block's first row starts from an empty book. */
export interface BookChanges {
  /** For each row, how many of the changes below are its asks', and how many after those are its bids'. */
  readonly asks: Float64Array;
  readonly bids: Float64Array;
  readonly price: Float64Array;
  /** Zero where the level has gone. */
  readonly size: Float64Array;
  readonly orders: Float64Array;
}

export function joinBlock(messages: Uint8Array, book: Uint8Array = new Uint8Array(0)): Uint8Array {
  const block = new Uint8Array(VERSION_BYTES + messages.length + book.length);
  block[0] = TAPE_VERSION;
  block.set(messages, VERSION_BYTES);
  block.set(book, VERSION_BYTES + messages.length);
  return block;
}

/** Side, price, size and id. */
const ORDER_COLUMNS = [2, 3, 4, 5];

/** `booksOnly` saves the work of decoding what each message says about its order. */
export function openBlock(block: Uint8Array, unpacker: ColumnUnpacker, booksOnly = false): Block {
  if (block[0] !== TAPE_VERSION) {
    throw new InputError(`This day was stored in version ${block[0]} of the tape format. Upload it again.`);
  }
  const [time, kind, side, price, size, id, asks, bids, ...level] = unpacker.unpack(
    block.subarray(VERSION_BYTES),
    booksOnly ? ORDER_COLUMNS : [],
  );
  const book = asks && { asks, bids, price: level[0], size: level[1], orders: level[2] };
  return { time, kind, side, price, size, id, book };
}
