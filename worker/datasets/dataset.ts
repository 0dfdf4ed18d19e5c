/** A data set is one asset's day, as the catalogue records it. */
import type { FeedOptions } from "../../shared/market/feeds/options.ts";
import { weighRows } from "../../shared/market/tape/block.ts";
import type { TapeInfo } from "../../shared/market/tape/tape.ts";
import type { Bundle } from "./tapes.ts";

export interface Labels {
  readonly collection?: string;
  readonly asset?: string;
  readonly date?: string;
  readonly currency?: string;
}

export interface Dataset extends Labels {
  readonly id: string;
  /** How each of its parts is read. */
  readonly feed: FeedOptions;
  readonly createdAt: number;
  readonly bytes: number;
  /** The idempotency key that it was created with. */
  readonly key?: string;
  /** Both are set once the upload is complete. */
  readonly info?: TapeInfo;
  readonly manifest?: string;
}

export type ReadyDataset = Dataset & Required<Pick<Dataset, "info" | "manifest">>;

export interface Part {
  /** The prefix of its blobs. Each attempt at a part has its own, so a late one cannot overwrite another. */
  readonly folder: string;
  readonly bundles: readonly Bundle[];
  readonly bytes: number;
  readonly checksum?: string;
  /** Of the day up to the part's end; undefined while no row has been kept. */
  readonly info?: TapeInfo;
  /** Of what it leaves for the next part, if it leaves anything. */
  readonly carriedBytes?: number;
}

/** What follows the last part, in its folder. Like the manifest, it is too small to be counted against the cap. */
export type Ending = Required<Pick<Part, "folder" | "bundles" | "info">>;

/** What a caller is told of a part that is safely stored. */
export interface Receipt {
  readonly rows: number;
  readonly bytes: number;
  readonly checksum?: string;
}

export interface Inspection {
  readonly dataset: Dataset;
  readonly receipts: readonly Receipt[];
  /** Of the day up to the last stored part. */
  readonly info?: TapeInfo;
}

export interface Filter {
  readonly collection?: string;
  readonly assets?: readonly string[];
  readonly from?: string;
  readonly to?: string;
  readonly status?: "uploading" | "ready";
}

export const folderOf = (id: string): string => `datasets/${id}/`;

/** The first parts may hold no row of the day, or only those that build its opening book. */
export const hasBegun = (info?: TapeInfo): info is TapeInfo => info !== undefined && !Number.isNaN(info.first);

export const weighedRows = ({ info, bytes }: ReadyDataset): number => weighRows(info.rows, bytes);

export const statusOf = ({ manifest }: Dataset): "uploading" | "ready" => (manifest ? "ready" : "uploading");

export function matches(dataset: Dataset, { collection, assets, from, to, status }: Filter): boolean {
  const { asset, date } = dataset;
  return (
    (collection === undefined || dataset.collection === collection) &&
    (assets === undefined || (asset !== undefined && assets.includes(asset))) &&
    (from === undefined || (date !== undefined && date >= from)) &&
    (to === undefined || (date !== undefined && date <= to)) &&
    (status === undefined || statusOf(dataset) === status)
  );
}
