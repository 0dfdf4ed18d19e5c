/** An object's own storage. It is synchronous, and writes with no `await` between them are kept or lost together. */
import { pack, unpack } from "./pack.ts";

/** Bytes by key. Keys are ASCII. */
export interface Records {
  read(key: string): Uint8Array | undefined;
  write(key: string, bytes: Uint8Array): void;
  remove(key: string): void;
  /** In order, from `from` up to but not including `to`. */
  keys(from: string, to: string): Iterable<string>;
}

export class Store {
  readonly records: Records;

  constructor(records: Records) {
    this.records = records;
  }

  get<T>(key: string): T | undefined {
    const bytes = this.records.read(key);
    return bytes && unpack<T>(bytes);
  }

  put(key: string, value: unknown): void {
    this.records.write(key, pack(value));
  }

  delete(key: string): void {
    this.records.remove(key);
  }

  /** The entries whose keys start with `prefix`, in order, from the key `from` on. Each is read when it is reached. */
  *list<T>(prefix: string, from = prefix): Generator<[key: string, value: T]> {
    for (const key of this.records.keys(from, `${prefix}\x7f`)) {
      const value = this.get<T>(key);
      if (value !== undefined) yield [key, value];
    }
  }
}

export function memoryRecords(map = new Map<string, Uint8Array>()): Records {
  return {
    read: (key) => map.get(key),
    write: (key, bytes) => void map.set(key, bytes),
    remove: (key) => void map.delete(key),
    keys: (from, to) => [...map.keys()].filter((key) => key >= from && key < to).sort(),
  };
}

/** Cloudflare refuses a row past 2 MB, though the local runtime does not. */
const ROW_BYTES = 1_000_000;

/** SQLite reads a whole row to compare its key, so keys are listed only as they are wanted. */
const KEYS_PER_QUERY = 8;

const SCHEMA =
  "CREATE TABLE IF NOT EXISTS records (key TEXT, part INTEGER, bytes BLOB, PRIMARY KEY (key, part)) WITHOUT ROWID";

export function sqlRecords(storage: DurableObjectStorage): Records & { erase(): Promise<void> } {
  const { sql } = storage;
  // The table is made by the first write, so that an object that is only read, or was erased, stores nothing.
  let exists = sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'records'").toArray().length > 0;
  const query = <Row extends Record<string, SqlStorageValue>>(text: string, ...values: unknown[]): Row[] =>
    exists ? sql.exec<Row>(text, ...values).toArray() : [];
  return {
    read(key) {
      const rows = query<{ bytes: ArrayBuffer }>("SELECT bytes FROM records WHERE key = ? ORDER BY part", key);
      const parts = rows.map(({ bytes }) => new Uint8Array(bytes));
      return parts.length > 1 ? Buffer.concat(parts) : parts[0];
    },
    write(key, bytes) {
      if (!exists) sql.exec(SCHEMA);
      exists = true;
      let part = 0;
      for (; part * ROW_BYTES < bytes.length; part++) {
        const piece = bytes.subarray(part * ROW_BYTES, (part + 1) * ROW_BYTES);
        query("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", key, part, piece);
      }
      query("DELETE FROM records WHERE key = ? AND part >= ?", key, part);
    },
    remove: (key) => void query("DELETE FROM records WHERE key = ?", key),
    *keys(from, to) {
      const text = "SELECT key FROM records WHERE key >= ? AND key < ? AND part = 0 ORDER BY key LIMIT ?";
      for (let next: string | undefined = from; next !== undefined; ) {
        const rows: { key: string }[] = query(text, next, to, KEYS_PER_QUERY + 1);
        next = rows[KEYS_PER_QUERY]?.key;
        for (const { key } of rows.slice(0, KEYS_PER_QUERY)) yield key;
      }
    },
    erase() {
      exists = false;
      return storage.deleteAll();
    },
  };
}
