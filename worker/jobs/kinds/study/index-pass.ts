/** The index's feeds of one day, read a block at a time to give each episode its `indact`. */
import { Replay, type ReplayState } from "../../../../shared/market/replay.ts";
import type { Tape, TapeInfo } from "../../../../shared/market/tape/tape.ts";
import { countingInto, type IndexCount, indexShift } from "../../../../shared/ted/index-activity.ts";
import { openTape } from "../../../datasets/tapes.ts";
import type { Slice } from "../../kind.ts";
import type { StoredTape } from "./spec.ts";

export interface IndexState {
  /** For each threshold. */
  readonly counts: readonly IndexCount[];
  readonly feed: number;
  readonly block: number;
  readonly replay?: ReplayState;
}

export class IndexPass {
  readonly counts: readonly IndexCount[];
  readonly #feeds: readonly StoredTape[];
  readonly #stock: TapeInfo;
  readonly #slice: Slice;
  #feed: number;
  #block: number;
  #saved?: ReplayState;
  #open?: { readonly tape: Tape; readonly replay: Replay };

  constructor(feeds: readonly StoredTape[], stock: TapeInfo, slice: Slice, state: IndexState) {
    this.counts = state.counts;
    this.#feeds = feeds;
    this.#stock = stock;
    this.#slice = slice;
    this.#feed = state.feed;
    this.#block = state.block;
    this.#saved = state.replay;
  }

  get done(): boolean {
    return this.#feed === this.#feeds.length;
  }

  /** The counts with their packed copy, and the book of the feed under way. */
  get bytes(): number {
    const counts = this.counts.reduce((sum, { starts, steps }) => sum + starts.byteLength + steps.byteLength, 0);
    return 2 * counts + (this.#open?.replay.bytes ?? 0);
  }

  /** Reads the next block, and gives about its number of rows. */
  async read(): Promise<number> {
    this.#open ??= await this.#openFeed();
    const { tape, replay } = this.#open;
    const { rows } = this.#feeds[this.#feed];
    replay.play(await tape.block(this.#block++));
    if (this.#block === tape.blockCount) {
      this.#feed++;
      this.#block = 0;
      this.#open = this.#saved = undefined;
    }
    return rows / tape.blockCount;
  }

  save(): IndexState {
    const replay = this.#open?.replay.save() ?? this.#saved;
    return { counts: this.counts, feed: this.#feed, block: this.#block, replay };
  }

  async #openFeed(): Promise<{ tape: Tape; replay: Replay }> {
    const { services, limits } = this.#slice;
    const tape = await openTape(services.blobs, this.#feeds[this.#feed].manifest);
    const listener = countingInto(this.counts, indexShift(tape.info, this.#stock));
    return { tape, replay: new Replay(tape.info, listener, { limits: limits.market, saved: this.#saved }) };
  }
}
