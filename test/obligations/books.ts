/** Small feeds for worked answers. Times are in seconds. */
import { xetra } from "../../shared/ted/obligations/rules.ts";

/** Rules under which the book's droughts are those of Eq. 1. */
export const anySize = { classes: xetra.classes.map((each) => ({ ...each, minQuoteSize: 0 })) };

/** Rows of [time, bid, bidSize, ask, askSize]. A price of "" is an empty side. */
export const quotes = (...rows) =>
  new Blob([`time,bid,bidSize,ask,askSize\n${rows.map((row) => row.join(",")).join("\n")}\n`]);

/** One quote that stands from 0 to 100. */
export const standing = (...quote) => quotes([0, ...quote], [100, ...quote]);

/** A spread of one tick of 0.01, but for the given [start, end] spells of five. */
export function droughts(spells, end = 100) {
  const row = (time, ticks) => [time, 10, 5000, (10 + ticks / 100).toFixed(2), 5000];
  const rows = spells.flatMap(([from, to]) => (to === undefined ? [row(from, 5)] : [row(from, 5), row(to, 1)]));
  const isOpen = spells.at(-1)?.length === 1;
  return quotes(...(spells[0]?.[0] === 0 ? [] : [row(0, 1)]), ...rows, row(end, isOpen ? 5 : 1));
}

const OPEN = 36_000;

/** The hours of `market`, which are too few of its session for a verdict unless they are asked for. */
export const hours = { start: "10:00", end: "10:01:40" };

/**
 * LOBSTER's pair for 100 s from 10:00, with a deep book at 100.00 and 100.10. Each event is [time, shares] for a trade
 * against a hidden order at 100, or [time, "halt" | "resume"].
 */
export function market(events = []) {
  const messageOf = (what) => ({ halt: "7,0,0,-1,-1", resume: "7,0,0,1,-1" })[what] ?? `5,0,${what},1000000,1`;
  const rows = [
    [0, "1,1,9000,1000000,1"],
    ...events.map(([time, what]) => [time, messageOf(what)]),
    [100, "1,2,1,900000,1"],
  ];
  return {
    messages: new Blob(rows.map(([time, message]) => `${OPEN + time},${message}\n`)),
    orderbook: new Blob(rows.map(() => "1001000,9000,1000000,9000\n")),
  };
}

/** A sponsor on that market's clock that quotes validly in the given [start, end] spells. */
export function sponsorIn(...spells) {
  return quotes(
    ...spells.flatMap(([from, to]) => [
      [OPEN + from, 99, 400, 101, 400],
      [OPEN + to, "", "", "", ""],
    ]),
  );
}
