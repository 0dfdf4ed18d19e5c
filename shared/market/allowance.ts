import type { Reserve } from "../memory.ts";

const STEP_BYTES = 2_000_000;

/** Keeps a reservation a step ahead of something that grows as a tape is read. */
export class Allowance {
  readonly #reserve: Reserve;
  readonly #releases: (() => void)[] = [];
  #bytes = 0;

  constructor(reserve: Reserve) {
    this.#reserve = reserve;
  }

  async cover(bytes: number): Promise<void> {
    if (bytes < this.#bytes) return;
    const more = bytes + STEP_BYTES - this.#bytes;
    this.#releases.push(await this.#reserve(more));
    this.#bytes += more;
  }

  release(): void {
    for (const release of this.#releases.splice(0)) release();
    this.#bytes = 0;
  }
}
