/** x(13), `indact`: the additions, cancellations and executions in the index's stocks in the second before an episode. */
import { InputError } from "../errors.ts";
import { shiftBetween } from "../market/clock.ts";
import { type BookLimits, replayTape } from "../market/replay.ts";
import type { Tape, TapeInfo } from "../market/tape/tape.ts";
import { isActivity, RECENT } from "./covariates.ts";

const refuse = (message: string): InputError => new InputError(message, { file: "index" });

/** For each list of starts, which are in order and on the stock's clock, the messages of all the index's feeds. */
export async function indexActivity(
  stock: TapeInfo,
  startLists: readonly Float64Array[],
  feeds: readonly Tape[],
  limits: BookLimits,
): Promise<Float64Array[]> {
  // A message adds one to a range of episodes, which is kept as a step up and a step down, and summed at the end.
  const steps = startLists.map(({ length }) => new Float64Array(length + 1));
  for (const feed of feeds) {
    const { info } = feed;
    if (!info.details.includes("messages")) {
      throw refuse("An index feed must hold orders' messages, as LOBSTER's message file or a feed of orders does.");
    }
    const shift = shiftBetween(info, stock);
    if (shift === undefined) {
      throw refuse("One of the index and the stock is in UTC and the other in local time. Set date and timeZone.");
    }
    if (info.last + shift < stock.first - RECENT || info.first + shift > stock.last) {
      throw refuse("An index feed covers none of the stock's time. Send the index's files of the same day.");
    }
    const ranges = startLists.map(() => ({ from: 0, to: 0 }));
    const count = (time: number): void => {
      for (let list = 0; list < ranges.length; list++) {
        const range = ranges[list];
        const starts = startLists[list];
        while (range.from < starts.length && starts[range.from] <= time) range.from++;
        while (range.to < starts.length && starts[range.to] <= time + RECENT) range.to++;
        steps[list][range.from]++;
        steps[list][range.to]--;
      }
    };
    await replayTape(feed, { message: ({ kind, time }) => isActivity(kind) && count(time + shift) }, { limits });
  }
  return steps.map((counts) => {
    for (let i = 1; i < counts.length; i++) counts[i] += counts[i - 1];
    return counts.subarray(0, -1);
  });
}
