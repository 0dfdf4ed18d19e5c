import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";

const DIRECTORY_ENTRY = "PK\x01\x02";
const [CHECKSUM_AT, CHECKSUM_END] = [16, 20];

/** Checks each file of a zip archive against the directory at the archive's end, which fflate's `Unzip` does not read. */
export class ZipChecksums {
  readonly #unconfirmed = new Set<number>();
  #checksum = 0;
  #tail: Uint8Array = new Uint8Array();

  get areConfirmed(): boolean {
    return this.#unconfirmed.size === 0;
  }

  addContent(piece: Uint8Array): void {
    if (piece.length > 0) this.#checksum = crc32(piece, this.#checksum);
  }

  endFile(): void {
    this.#unconfirmed.add(this.#checksum);
    this.#checksum = 0;
  }

  /** Takes the archive's own bytes, a slice at a time, after the content that each slice gave. */
  confirmFrom(slice: Uint8Array): void {
    if (this.areConfirmed) return;
    const bytes = Buffer.concat([this.#tail, slice]);
    let at = bytes.indexOf(DIRECTORY_ENTRY);
    for (; at >= 0 && at + CHECKSUM_END <= bytes.length; at = bytes.indexOf(DIRECTORY_ENTRY, at + 1)) {
      this.#unconfirmed.delete(bytes.readUInt32LE(at + CHECKSUM_AT));
    }
    this.#tail = bytes.subarray(-CHECKSUM_END);
  }
}
