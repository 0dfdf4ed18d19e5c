/** A tenant's data sets. Every change is made with no `await` inside it, so that the storage cap is never overrun. */

import { randomBytes } from "node:crypto";
import { InputError } from "../../shared/errors.ts";
import { dateOf } from "../../shared/market/clock.ts";
import { noSnapshot } from "../../shared/market/feeds/opening-book.ts";
import type { TapeInfo } from "../../shared/market/tape/tape.ts";
import type { Blobs } from "../jobs/blobs.ts";
import type { Idempotency } from "../jobs/entry.ts";
import type { Host } from "../jobs/host.ts";
import { megabytes } from "../limits.ts";
import { Problem } from "../problem.ts";
import {
  type Dataset,
  type Ending,
  type Filter,
  folderOf,
  hasBegun,
  type Inspection,
  type Labels,
  matches,
  type Part,
  type ReadyDataset,
} from "./dataset.ts";
import { Parts } from "./parts.ts";
import { writeManifest } from "./tapes.ts";

const RETRY_MS = 60_000;
const DAY_MS = 86_400_000;

interface Usage {
  readonly count: number;
  readonly bytes: number;
}

interface Expiry {
  readonly id: string;
  readonly at: number;
}

type CatalogueHost = Host<{ readonly blobs: Blobs }>;

export class Catalogue {
  readonly #host: CatalogueHost;
  readonly #parts: Parts;

  constructor(host: CatalogueHost) {
    this.#host = host;
    this.#parts = new Parts(host.store);
  }

  async create(labels: Labels, feed: Dataset["feed"], idempotency?: Idempotency): Promise<Dataset> {
    const { store, limits } = this.#host;
    const earlier = idempotency && store.get<{ id: string; request: string }>(`dataset/key/${idempotency.key}`);
    if (earlier) {
      if (earlier.request === idempotency.request) return this.get(earlier.id);
      throw new Problem("conflict", "This Idempotency-Key was used with other options. Send a new key.");
    }
    if (this.usage().count >= limits.datasets.count) {
      throw new Problem("quota-exceeded", `A tenant keeps at most ${limits.datasets.count} data sets. Delete some.`);
    }
    const createdAt = Date.now();
    // Ids sort by age, so a list needs no other index.
    const id = `ds_${createdAt.toString(16).padStart(11, "0")}${randomBytes(10).toString("hex")}`;
    const dataset: Dataset = { id, ...labels, feed, createdAt, bytes: 0, key: idempotency?.key };
    store.put(`dataset/id/${id}`, dataset);
    if (idempotency) store.put(`dataset/key/${idempotency.key}`, { id, request: idempotency.request });
    this.#count(1, 0);
    await this.#renew(id);
    return dataset;
  }

  get(id: string): Dataset {
    const dataset = this.#host.store.get<Dataset>(`dataset/id/${id}`);
    if (dataset) return dataset;
    throw new Problem("not-found", `There is no data set ${id.slice(0, 60)}. GET /v1/datasets lists yours.`);
  }

  /** The data set, and the parts of it that are safely stored. */
  inspect(id: string, partsFrom = 0): Inspection {
    const dataset = this.get(id);
    const count = this.#parts.storedCount(id);
    return {
      dataset,
      receipts: this.#parts.receipts(id, partsFrom),
      info: dataset.info ?? this.#parts.at(id, count - 1)?.info,
    };
  }

  ready(ids: readonly string[]): ReadyDataset[] {
    return ids.map((id) => {
      const dataset = this.get(id);
      if (dataset.manifest) return dataset as ReadyDataset;
      throw new Problem(
        "conflict",
        `The upload of data set ${id} is not finished. Send its other parts and complete it.`,
      );
    });
  }

  /** Oldest first. */
  list(filter: Filter, limit: number, after = ""): Dataset[] {
    const found: Dataset[] = [];
    for (const [, dataset] of this.#host.store.list<Dataset>("dataset/id/", `dataset/id/${after}`)) {
      if (dataset.id !== after && matches(dataset, filter) && found.push(dataset) === limit) break;
    }
    return found;
  }

  usage(): Usage {
    return this.#host.store.get<Usage>("dataset/usage") ?? { count: 0, bytes: 0 };
  }

  /** What part `index` carries on from. */
  before(id: string, index: number): { dataset: Dataset; previous?: Part } {
    const [dataset, count] = [this.get(id), this.#parts.storedCount(id)];
    const most = this.#host.limits.datasets.parts;
    if (dataset.manifest)
      throw new Problem("conflict", "This data set is complete, and cannot change. Create another.");
    if (index >= most) throw new Problem("too-large", `A data set has at most ${most} parts. Make them larger.`);
    if (index > count) throw new Problem("conflict", `Parts come in order, and part ${count} is next.`);
    return { dataset, previous: this.#parts.at(id, index - 1) };
  }

  /** Counts a part's bytes before they are written. It takes the place of any part at its index or after it. */
  async claim(id: string, index: number, part: Part, previousFolder?: string): Promise<void> {
    const { store, limits } = this.#host;
    const { dataset, previous } = this.before(id, index);
    if (previous?.folder !== previousFolder) throw superseded();
    const replaced = this.#parts.from(id, index);
    const bytes = replaced.reduce((sum, each) => sum - each.bytes, dataset.bytes + part.bytes);
    const total = this.usage().bytes + bytes - dataset.bytes;
    if (total > limits.datasets.storedBytes) {
      const cap = megabytes(limits.datasets.storedBytes);
      throw new Problem("quota-exceeded", `Your data sets would take ${megabytes(total)} of ${cap}. Delete some.`);
    }
    this.#parts.begin(id, index, part);
    store.put(`dataset/id/${id}`, { ...dataset, bytes });
    this.#count(0, bytes - dataset.bytes);
    await Promise.all([this.#renew(id), this.#discard(replaced.map(({ folder }) => folder))]);
  }

  /** Records that a claimed part has been written. */
  async confirm(id: string, folder: string): Promise<void> {
    if (this.#parts.confirm(id, folder)) return;
    await this.#discard([folder]);
    throw superseded();
  }

  /** The caller says how many parts there are, so that a day whose end never came is not taken for whole. */
  last(id: string, count: number): { dataset: Dataset; part: Part & { info: TapeInfo } } {
    const [dataset, stored] = [this.get(id), this.#parts.storedCount(id)];
    if (stored !== count) {
      throw new Problem("conflict", `The data set has ${stored} parts, not ${count}.`, { field: "parts" });
    }
    const { info, ...part } = this.#parts.at(id, count - 1) as Part;
    if (!hasBegun(info)) throw new InputError("No row of the parts is of the day. Check the venue, symbol and date.");
    return { dataset, part: { ...part, info } };
  }

  async complete(id: string, count: number, ending?: Ending): Promise<void> {
    const { dataset, part } = this.last(id, count);
    if (dataset.manifest) return;
    const { info, folder, bundles: lastBundles } = ending ?? { ...part, bundles: [] };
    if (info.awaitsSnapshot) throw noSnapshot("quotes");
    const manifest = `${folder}manifest`;
    const bundles = this.#parts
      .from(id, 0)
      .slice(0, count)
      .flatMap((each) => each.bundles);
    await writeManifest(this.#host.services.blobs, manifest, info, [...bundles, ...lastBundles]);
    if (this.#parts.from(id, count - 1).at(-1)?.folder !== folder) {
      await this.#discard([manifest, ...lastBundles.map(({ key }) => key)]);
      throw superseded();
    }
    const labels = { asset: dataset.asset ?? info.symbol, date: dateOf(info) ?? dataset.date };
    this.#host.store.put(`dataset/id/${id}`, { ...dataset, ...labels, info, manifest } satisfies Dataset);
    this.#host.store.delete(`dataset/expiry/${id}`);
  }

  async delete(id: string): Promise<void> {
    const { store } = this.#host;
    const { bytes, key } = this.get(id);
    store.delete(`dataset/id/${id}`);
    this.#parts.delete(id);
    store.delete(`dataset/expiry/${id}`);
    if (key) store.delete(`dataset/key/${key}`);
    this.#count(-1, -bytes);
    await this.#discard([folderOf(id)]);
  }

  async alarm(): Promise<void> {
    const { store } = this.#host;
    await this.#discard([...store.list<string>("dataset/trash/")].map(([, prefix]) => prefix));
    let next = Infinity;
    for (const [, { id, at }] of store.list<Expiry>("dataset/expiry/")) {
      if (at <= Date.now()) await this.delete(id);
      else next = Math.min(next, at);
    }
    if (next < Infinity) await this.#host.wakeBy(next);
  }

  /** An upload that is given up would count against the cap for ever, so it lasts only while parts keep coming. */
  #renew(id: string): Promise<void> {
    const at = Date.now() + this.#host.limits.datasets.unfinishedDays * DAY_MS;
    this.#host.store.put(`dataset/expiry/${id}`, { id, at } satisfies Expiry);
    return this.#host.wakeBy(at);
  }

  #count(datasets: number, bytes: number): void {
    const usage = this.usage();
    this.#host.store.put("dataset/usage", { count: usage.count + datasets, bytes: usage.bytes + bytes });
  }

  /** Blobs are noted before they are deleted, so that the alarm finishes what a restart or an outage cuts short. */
  async #discard(prefixes: readonly string[]): Promise<void> {
    if (prefixes.length === 0) return;
    const { store, services } = this.#host;
    for (const prefix of prefixes) store.put(`dataset/trash/${prefix}`, prefix);
    await this.#host.wakeBy(Date.now() + RETRY_MS);
    for (const prefix of prefixes) {
      await services.blobs.clear(prefix);
      store.delete(`dataset/trash/${prefix}`);
    }
  }
}

const superseded = (): Problem =>
  new Problem(
    "conflict",
    "Another call changed this data set meanwhile. Inspect it, and send its parts one at a time.",
  );
