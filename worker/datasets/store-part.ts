import { randomBytes } from "node:crypto";
import { readEnding } from "../../shared/market/feeds/read.ts";
import { indexPart } from "../../shared/market/seek.ts";
import type { MemoryTape } from "../../shared/market/tape/tape.ts";
import { discard } from "../../shared/memory.ts";
import type { Call } from "../http/operation.ts";
import { type Carried, openCarry, packCarry } from "./carry.ts";
import { folderOf, type Part } from "./dataset.ts";
import { indexOf, planBundles, writeBundles } from "./tapes.ts";

type Storing = Pick<Call<unknown>, "services" | "tenant" | "limits" | "reserve">;

/** Writes a part of a day, between the catalogue's claim of its bytes and the word that they are stored. */
export async function storePart(
  call: Storing,
  id: string,
  index: number,
  tape: MemoryTape | undefined,
  { previous, checksum, carried }: { previous?: Part; checksum?: string; carried?: Carried } = {},
): Promise<Part> {
  const { services, tenant } = call;
  const catalogue = services.catalogue(tenant);
  const blocks = tape?.blocks ?? [];
  const folder = `${folderOf(id)}${index}-${randomBytes(6).toString("hex")}/`;
  const bundles = planBundles(folder, blocks);
  const { blobs = [], carriedBytes } = carried ? packCarry(carried, folder, call.limits.datasets.carriedBytes) : {};
  const bytes = [...blocks, ...blobs.map(([, blob]) => blob)].reduce((sum, { length }) => sum + length, 0);
  const part = { folder, bundles, bytes, checksum, carriedBytes, info: tape?.info };
  await catalogue.claim(id, index, part, previous?.folder);
  await writeBundles(services.blobs, bundles, blocks);
  for (const [key, blob] of blobs) await services.blobs.put(key, blob);
  const before = previous?.bundles.at(-1);
  if (tape && (before || !previous?.info)) {
    await indexPart(
      { ...tape, index: indexOf(services.blobs, bundles, tape.block, before) },
      before !== undefined,
      call,
    );
  }
  discard(blocks);
  await catalogue.confirm(id, folder);
  return part;
}

/** Finishes a day of `count` parts, so that it is the day that one call would have read. */
export async function storeEnding(call: Storing, id: string, count: number): Promise<void> {
  const { blobs } = call.services;
  const catalogue = call.services.catalogue(call.tenant);
  const { dataset, part } = await catalogue.last(id, count);
  if (dataset.manifest) return;
  const { carry } = await openCarry(blobs, call.reserve, part);
  const { info, blocks } = readEnding(dataset.feed, call, part.info, carry);
  const bundles = planBundles(`${part.folder}end`, blocks);
  await writeBundles(blobs, bundles, blocks);
  await catalogue.complete(id, count, { folder: part.folder, bundles, info });
}
