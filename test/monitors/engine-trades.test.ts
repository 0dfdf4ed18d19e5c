import { expect, test } from "vitest";
import { Host, storedDay, tapeOfRows } from "./engine-support.ts";

const START = Date.UTC(2025, 2, 18, 14);
const quote = (ms, bid, ask) => ({ time: START + ms, bid, ask });

/** Droughts that a sale and a purchase open by turns. The trade has no side, and is stamped `lag` before its quote. */
function rowsWith(isTradeFirst, lag) {
  const droughts = Array.from({ length: 6 }, (_, k) => {
    const wide = k % 2 ? quote(1000 * k + 100, 100, 105) : quote(1000 * k + 100, 96, 101);
    const trade = { time: wide.time - lag, price: 100 + (k % 2), size: 1 };
    return [quote(1000 * k, 100, 101), ...(isTradeFirst ? [trade, wide] : [wide, trade])];
  });
  return [...droughts.flat(), quote(6000, 100, 101), quote(7000, 100, 101)];
}

test.each([
  ["before its quote", true, 0, 3],
  ["after its quote", false, 0, 3],
  ["after a later quote", false, 50, 0],
])(
  "a trade that comes %s opens the same droughts as in a file, however it is batched",
  async (_, isTradeFirst, lag, bought) => {
    const rows = rowsWith(isTradeFirst, lag);
    const flows = (episodes) => episodes.map(({ durationMs, mobuy, mosell }) => ({ durationMs, mobuy, mosell }));
    const { episodes } = await storedDay(await tapeOfRows("quotes", rows, { tick: 1 }), { threshold: 1 });
    expect(episodes.filter(({ mobuy }) => mobuy)).toHaveLength(bought);
    for (const size of [1, 2, 4]) {
      const host = await Host.of({ tick: 1 });
      for (let from = 0; from < rows.length; from += size) {
        await host.take({ quotes: rows.slice(from, from + size) });
        host.restore();
      }
      expect(flows(host.episodes)).toEqual(flows(episodes));
    }
  },
);
