/** The records of each data set's parts. Each part has its own, so that the last of thousands costs what the first did. */
import type { Store } from "../jobs/store.ts";
import type { Part, Receipt } from "./dataset.ts";

/** Receipts are kept so many to a record, as JSON text, which is quick to list. */
const PAGE = 64;

const partKey = (id: string, index: number): string => `dataset/part/${id}/${index}`;
const pageKey = (id: string, index: number): string => `dataset/receipts/${id}/${Math.floor(index / PAGE)}`;
const countKey = (id: string): string => `dataset/stored/${id}`;

/** The parts that are safely stored come first. After them there may be one that is still being written. */
export class Parts {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  storedCount(id: string): number {
    this.#upgrade(id);
    return this.#store.get<number>(countKey(id)) ?? 0;
  }

  at(id: string, index: number): Part | undefined {
    return this.#store.get<Part>(partKey(id, index));
  }

  from(id: string, index: number): Part[] {
    const length = this.storedCount(id) + 1 - index;
    return Array.from({ length }, (_, k) => this.at(id, index + k) ?? []).flat();
  }

  receipts(id: string, from: number): Receipt[] {
    const [count, start] = [this.storedCount(id), from - (from % PAGE)];
    return Array.from({ length: Math.ceil((count - start) / PAGE) }, (_, page) => this.#page(id, start + page * PAGE))
      .flat()
      .slice(from - start, count - start);
  }

  /** The part takes the place of any at its index or after it. */
  begin(id: string, index: number, part: Part): void {
    this.#cutAt(id, index);
    this.#store.put(partKey(id, index), part);
    this.#store.put(countKey(id), index);
  }

  /** Counts the part in this folder as stored, and says whether it still has its place. */
  confirm(id: string, folder: string): boolean {
    const index = this.storedCount(id);
    const [previous, part] = [this.at(id, index - 1), this.at(id, index)];
    if (part?.folder !== folder) return previous?.folder === folder;
    const receipt = {
      rows: (part.info?.rows ?? 0) - (previous?.info?.rows ?? 0),
      bytes: part.bytes,
      checksum: part.checksum,
    };
    this.#store.put(pageKey(id, index), JSON.stringify([...this.#page(id, index).slice(0, index % PAGE), receipt]));
    this.#store.put(countKey(id), index + 1);
    return true;
  }

  delete(id: string): void {
    this.#cutAt(id, 0);
    this.#store.delete(countKey(id));
  }

  #cutAt(id: string, index: number): void {
    for (let at = this.storedCount(id); at >= index; at--) {
      this.#store.delete(partKey(id, at));
      if (at % PAGE === 0) this.#store.delete(pageKey(id, at));
    }
  }

  #page(id: string, index: number): Receipt[] {
    return JSON.parse(this.#store.get<string>(pageKey(id, index)) ?? "[]");
  }

  /** Version 1 kept all of a data set's parts in one record. */
  #upgrade(id: string): void {
    const key = `dataset/parts/${id}`;
    const parts = this.#store.get<(Part & { isStored?: boolean })[]>(key);
    if (!parts) return;
    this.#store.delete(key);
    for (const [index, { isStored, ...part }] of parts.entries()) {
      this.begin(id, index, part);
      if (isStored) this.confirm(id, part.folder);
    }
  }
}
