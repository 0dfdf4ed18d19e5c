/** The fields of nested objects as columns. The objects of a list within a message each make a row. */
import { InputError } from "../../../errors.ts";
import { isObject } from "./values.ts";

/** Stands in a path for each object of a list. */
const EACH = null;
export type Path = readonly (string | typeof EACH)[];

const DEEPEST = 8;
/** A side's levels stay one cell. */
const LEVELS = /^(bids?|asks?|offers?|buy|sell)$/i;

interface Branch {
  readonly children: Map<Path[number], Branch>;
  isLeaf?: boolean;
  type?: "text" | "list";
}

/** Every path that the messages shown to it have. */
export class Survey {
  readonly #root: Branch = { children: new Map() };
  readonly #paths: { path: Path; branch: Branch }[] = [];

  get size(): number {
    return this.#paths.length;
  }

  add(value: unknown, branch = this.#root, path: Path = []): void {
    const descend = (key: Path[number], inner: unknown): void => {
      let child = branch.children.get(key);
      if (!child) {
        child = { children: new Map() };
        branch.children.set(key, child);
      }
      if (typeof inner === "string" && inner !== "") child.type ??= "text";
      else if (Array.isArray(inner)) child.type = "list";
      if (!child.isLeaf || typeof inner === "object") this.add(inner, child, [...path, key]);
    };
    const isLevels = (): boolean => LEVELS.test(path.at(-1) ?? "");
    const isRows = Array.isArray(value) && isObject(value[0]) && !path.includes(EACH) && !isLevels();
    const isByPrice = isObject(value) && isLevels() && Object.keys(value).every((key) => /^\d/.test(key));
    if (isRows) for (const row of value) descend(EACH, row);
    else if (isObject(value) && !isByPrice && path.length < DEEPEST) for (const key in value) descend(key, value[key]);
    else if (!branch.isLeaf && typeof path.at(-1) === "string") {
      branch.isLeaf = true;
      this.#paths.push({ path, branch });
    }
  }

  pathsAfter(count: number): Path[] {
    return this.#paths.slice(count).map(({ path }) => path);
  }

  /** Without those that were only an empty list or a null where other messages go deeper. */
  get fields(): { path: Path; type?: Branch["type"] }[] {
    return this.#paths
      .filter(({ branch }) => branch.children.size === 0)
      .map(({ path, branch }) => ({ path, type: branch.type }));
  }
}

/**
 * A field within a wrapping, such as `data.bid`, goes by the shortest ending of its dotted name that is its alone.
 * One within a side keeps the side: `bid.price`.
 */
export function namesOf(paths: readonly Path[]): string[] {
  const endings = paths.map((path) => {
    const keys = path.filter((key) => key !== EACH);
    const side = keys.findIndex((key) => /bid|ask|offer/i.test(key));
    return keys.slice(0, side < 0 ? undefined : side + 1).map((_, at) => keys.slice(at).join("."));
  });
  const uses = new Map<string, number>();
  for (const ending of endings.flat()) uses.set(ending, (uses.get(ending) ?? 0) + 1);
  return endings.map((own) => own.findLast((ending) => uses.get(ending) === 1) ?? own[0]);
}

/** A message, and the object of its list that makes this row. */
export interface Row {
  readonly message: unknown;
  readonly item?: unknown;
}

export function cellAt({ message, item }: Row, path: Path): unknown {
  let value = message;
  for (let at = Math.max(0, path.indexOf(EACH)); at < path.length; at++) {
    const key = path[at];
    if (key === EACH) value = item;
    else value = isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }
  return value;
}

export const listOf = (path: Path): Path | undefined =>
  path.includes(EACH) ? path.slice(0, path.indexOf(EACH)) : undefined;

export const isInOtherList = (path: Path, list?: Path): boolean =>
  path.includes(EACH) && String(listOf(path)) !== String(list);

/** The one list that the paths lead through, if any. */
export function soleList(paths: readonly Path[], file: string): Path | undefined {
  const list = paths.map(listOf).find(Boolean);
  const other = paths.find((path) => isInOtherList(path, list));
  if (!other) return list;
  const names = [list, listOf(other)].map((path) => path?.join(".")).join(" and ");
  throw new InputError(`The columns of ${file} lie in two lists of rows, ${names}. Send one.`, { file });
}

export function rowsIn(message: unknown, list?: Path): Row[] {
  if (!list) return [{ message }];
  const items = cellAt({ message }, list);
  return Array.isArray(items) ? items.map((item) => ({ message, item })) : [];
}
