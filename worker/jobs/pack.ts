/**
 * Values as bytes, for storage and for calls between objects: JSON, and also NaN, ±∞, −0, bigints, Maps, Sets, typed
 * arrays and Tables. The layout is a version, the JSON's length, the JSON, then the typed arrays' bytes.
 */
import { type Column, Table } from "../../shared/table/table.ts";

const VERSION = 1;
const HEADER_BYTES = 8;

const arrayTypes = {
  Float64Array,
  Float32Array,
  BigInt64Array,
  Int32Array,
  Uint32Array,
  Int16Array,
  Uint16Array,
  Int8Array,
  Uint8Array,
};
type ArrayName = keyof typeof arrayTypes;

type Tagged =
  | readonly ["number" | "bigint", string]
  | readonly ["Array", { value?: unknown }[]]
  | readonly ["Set", unknown[]]
  | readonly ["Map" | "Object", [string, unknown][]]
  | readonly ["Table", [string, Column][]]
  | readonly [ArrayName, start: number, end: number];

export function pack(value: unknown): Uint8Array {
  const arrays: Uint8Array[] = [];
  let arrayBytes = 0;
  const tag = (item: unknown): Tagged | undefined => {
    if (typeof item === "bigint") return ["bigint", String(item)];
    if (typeof item === "number") {
      if (Object.is(item, -0)) return ["number", "-0"];
      return Number.isFinite(item) ? undefined : ["number", String(item)];
    }
    if (typeof item !== "object" || item === null) return undefined;
    if (Array.isArray(item))
      return item.includes(undefined) ? ["Array", Array.from(item, (value) => ({ value }))] : undefined;
    if (item instanceof Table) return ["Table", [...item.columns]];
    if (item instanceof Map) return ["Map", [...item]];
    if (item instanceof Set) return ["Set", [...item]];
    if (!ArrayBuffer.isView(item)) return Object.hasOwn(item, "$") ? ["Object", Object.entries(item)] : undefined;
    arrays.push(new Uint8Array(item.buffer, item.byteOffset, item.byteLength));
    arrayBytes += item.byteLength;
    return [(item as Uint8Array)[Symbol.toStringTag], arrayBytes - item.byteLength, arrayBytes];
  };
  // A walk and not a replacer, which would see a Table only after `toJSON` had made an object of each row.
  const spell = (item: unknown): unknown => {
    const tagged = tag(item);
    if (tagged) return { $: tagged.map(spell) };
    if (typeof item !== "object" || item === null) return item;
    if (Array.isArray(item)) return item.map(spell);
    return Object.fromEntries(Object.entries(item).map(([key, inner]) => [key, spell(inner)]));
  };
  const text = JSON.stringify({ value: spell(value) });
  // Padded, so that doubles can be read where they lie.
  const json = new TextEncoder().encode(text.padEnd(8 * Math.ceil(text.length / 8)));

  const bytes = new Uint8Array(HEADER_BYTES + json.length + arrayBytes);
  new Uint32Array(bytes.buffer, 0, 2).set([VERSION, json.length]);
  let offset = HEADER_BYTES;
  for (const piece of [json, ...arrays]) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes;
}

/** `inPlace` gives each Uint8Array as a part of `bytes`, and not as a copy. */
export function unpack<T>(bytes: Uint8Array, { inPlace = false } = {}): T {
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  const [version, jsonBytes] = [header.getUint32(0, true), header.getUint32(4, true)];
  if (version !== VERSION) throw new Error(`A stored value has version ${version}, and this Ebb reads ${VERSION}`);
  const arrays = bytes.subarray(HEADER_BYTES + jsonBytes);
  const untag = (tagged: Tagged): unknown => {
    switch (tagged[0]) {
      case "number":
        return Number(tagged[1]);
      case "bigint":
        return BigInt(tagged[1]);
      case "Array":
        return tagged[1].map(({ value }) => value);
      case "Set":
        return new Set(tagged[1]);
      case "Map":
        return new Map(tagged[1]);
      case "Object":
        return Object.fromEntries(tagged[1]);
      case "Table":
        return new Table(tagged[1]);
      default: {
        const own = arrays.subarray(tagged[1], tagged[2]);
        return inPlace && tagged[0] === "Uint8Array" ? own : new arrayTypes[tagged[0]](new Uint8Array(own).buffer);
      }
    }
  };
  // A walk takes a fifth of a reviver's time.
  const revive = (item: unknown): unknown => {
    if (typeof item !== "object" || item === null) return item;
    const fields = item as Record<string, unknown>;
    if (Array.isArray(item)) for (let at = 0; at < item.length; at++) item[at] = revive(item[at]);
    else for (const key of Object.keys(fields)) fields[key] = revive(fields[key]);
    return fields.$ ? untag(fields.$ as Tagged) : item;
  };
  const json = new TextDecoder().decode(bytes.subarray(HEADER_BYTES, HEADER_BYTES + jsonBytes));
  return revive(JSON.parse(json).value) as T;
}
