/** Sorts market files into days. Their content tells what each is, and their names which belong together. */
import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { InputError } from "../../shared/errors.ts";
import type { FeedOptions } from "../../shared/market/feeds/options.ts";
import { type FileRole, roleOf } from "../../shared/market/feeds/recognise.ts";
import { machineLimits } from "../../worker/limits.ts";
import { intoDays, type Sorted } from "../pairing.ts";
import type { Given } from "./files.ts";
import { UsageError } from "./wording.ts";

/** By the names of their parts in a call. */
export type Day = Record<string, Given>;

/** A file that cannot be read goes as quotes, so that the service says what is wrong with it. */
export function recognised(chunks: AsyncIterable<Uint8Array>, filename: string, options: object): Promise<FileRole> {
  const context = { limits: machineLimits, reserve: async () => () => {} };
  return roleOf({ filename, chunks }, options as FeedOptions, context).catch((error) =>
    error instanceof InputError ? "quotes" : Promise.reject(error),
  );
}

async function roleOfFile({ location, file }: Given, options: object): Promise<FileRole> {
  const chunks = createReadStream(location, { highWaterMark: 1 << 14 });
  return recognised(chunks, file.name, options).finally(() => chunks.destroy());
}

const lacking: Record<string, string> = {
  messages: "LOBSTER order book file",
  orderbook: "LOBSTER message file",
  snapshots: "day's quotes",
  trades: "day's quotes",
};

const ORDER = ["messages", "pair", "quotes", "orders", "data"];

export async function daysOf(files: readonly Given[], options: object): Promise<Day[]> {
  const sorted: (Sorted & { given: Given })[] = [];
  for (const given of files) {
    const role = await roleOfFile(given, options);
    // Snapshots have the columns of the updates that they go with.
    const isSnapshots = role === "quotes" && /snap/i.test(basename(given.path));
    sorted.push({ given, name: given.path, role: isSnapshots ? "snapshots" : role });
  }
  // With no quotes to go beside, snapshots are a book, and what looks like trades may be its updates.
  const book = ["quotes", "snapshots", "trades"].find((role) => sorted.some((file) => file.role === role));
  const days = intoDays(sorted.map((file) => (file.role === book ? { ...file, role: "quotes" } : file)));
  const [alone] = days.find(([{ role }, beside]) => lacking[role] && !beside) ?? [];
  if (alone) {
    const fault = `${alone.name} needs its ${lacking[alone.role]}.`;
    throw new UsageError(`${fault} Give that too, and name the files of a day alike.`);
  }
  return days
    .sort(([one], [other]) => ORDER.indexOf(one.role) - ORDER.indexOf(other.role))
    .map((day) => Object.fromEntries(day.map(({ role, given }) => [role === "pair" ? "messages" : role, given])));
}
