import * as fc from "fast-check";
import alea from "seedrandom/lib/alea.js";
import { expect, test } from "vitest";
import { replayTape } from "../../shared/market/driver.ts";
import { Replay } from "../../shared/market/replay.ts";
import { openBlock } from "../../shared/market/tape/block.ts";
import { ColumnUnpacker } from "../../shared/market/tape/packing.ts";
import { MID_EVENT } from "../../shared/market/tape/tape.ts";
import { analyse } from "../../shared/ted/analyse.ts";
import { DutyEngine } from "../../shared/ted/obligations/engine.ts";
import { TedScan } from "../../shared/ted/scan.ts";
import { pack, unpack } from "../../worker/jobs/pack.ts";
import { databentoDay, lobsterDay, quotesDay } from "../market/generate.ts";
import { context, corners, fixture, lines, tapeFrom, tedDefaults } from "../market/support.ts";

const limits = context.limits.market;

/** A tape's rows as a live feed would send them. */
function eventsOf({ info, blocks }) {
  const books = [];
  const levels = (side) =>
    Array.from({ length: side.count }, (_, rank) => ({ ...side.at(rank), price: side.at(rank).price * info.tick }));
  const replay = new Replay(info, {
    message: ({ asks, bids }) => books.push({ asks: levels(asks), bids: levels(bids) }),
  });
  return blocks.flatMap((bytes) => {
    const { time, kind, side, price, size, id } = openBlock(bytes, new ColumnUnpacker(), 1);
    if (info.content === "levels") replay.play(bytes);
    return Array.from(time, (_, row) => ({
      ...{ time: time[row], side: side[row], price: price[row], size: size[row], id: id[row] },
      kind: kind[row] % MID_EVENT,
      midEvent: kind[row] >= MID_EVENT,
      book: books.shift(),
    }));
  });
}

/** Pushes every event. At random the clock advances, and all is rebuilt from its stored bytes, most often in a tie. */
function feedLive(tape, seed, build) {
  const random = alea(String(seed));
  let consumer = build();
  let replay = new Replay(tape.info, consumer, limits);
  const perhapsRestart = (chance) => {
    if (random() > chance) return;
    const saved = unpack(pack([consumer.save(), replay.save()]));
    consumer = build(saved[0]);
    replay = new Replay(tape.info, consumer, limits, saved[1]);
  };
  const often = 20 / tape.info.rows;
  for (const event of eventsOf(tape)) {
    perhapsRestart(event.time === replay.time ? 10 * often : often);
    if (random() < 0.3) {
      replay.advance(
        event.time - (random() < 0.5 ? 0 : Math.floor(random() * (event.time - Math.max(replay.time, 0)))),
      );
      perhapsRestart(3 * often);
    }
    replay.push(event);
  }
  replay.finish();
  return consumer;
}

const day = (seed) => ({ seed, messages: 4500, seconds: 300, resting: 20 });
const feeds = [
  ["quotes", (seed) => ({ quotes: quotesDay(day(seed)) }), 50],
  ["levels", (seed) => lobsterDay({ ...day(seed), levels: 3 }), 30],
  ["orders", (seed) => ({ orders: databentoDay(day(seed)) }), 50],
  ["orders that lose a deletion", () => ({ orders: fixture("orders-lost-delete.csv") }), 5],
  ["a book that halts and crosses", () => corners, 1],
];
const lenient = { holdMs: 100, minMs: 20, crossingMs: 250, pauseMs: 5000, keepsUnseenStarts: true };

test.each(feeds)("%s, pushed one at a time, give the episodes and covariates of the batch", async (_, files, least) => {
  const property = fc.asyncProperty(fc.nat(), fc.constantFrom({}, lenient), async (seed, droughtRules) => {
    const tape = await tapeFrom(files(seed));
    const batch = await analyse(tape, { ...tedDefaults, droughtRules, quantile: [0.3, 0.7] }, context);
    const options = { ...tedDefaults, droughtRules, threshold: batch.results.map(({ threshold }) => threshold) };
    const scan = feedLive(tape, seed, (saved) => new TedScan(tape.info, options, limits, saved));
    expect(batch.results[0].episodes.rowCount).toBeGreaterThanOrEqual(least);
    expect(scan.drain().map((table) => table.toJSON())).toEqual(batch.results.map(({ episodes }) => episodes.toJSON()));
    const tallies = ({ finders, progress }) => [finders.map(({ state }) => state), progress.observed];
    expect(tallies(scan)).toEqual(tallies(batch.scan));
  });
  await fc.assert(property, { seed: 12, numRuns: 5, endOnFailure: true });
});

test.each(feeds)("%s, pushed one at a time, give the presence and droughts of the batch", async (_, files) => {
  const tape = await tapeFrom(files(7));
  const { first: start, last: end, tick } = tape.info;
  const rules = {
    sessions: [{ name: "day", start, end, terms: { maxSpread: { ticks: 3 }, minPresence: 0.9 } }],
    replenishment: { threshold: { ticks: 4 }, holdMs: 50, withinMs: 0, maxLateShare: 0.1, maxDroughtShare: 1 },
    ...{ tick, exchangeRate: 1, minObserved: 0, activity: "messages", maxBreaches: 1000 },
  };
  const judging = (saved) => {
    const engine = new DutyEngine({ market: tape.info, firms: [{ participant: "book", isBook: true }] }, rules, saved);
    const { message, settled } = engine.consumerOf("market", tape.info);
    const [advance, finish] = [(time) => engine.advance(time), () => engine.finish()];
    return { message, settled, advance, finish, save: () => engine.save(), day: () => engine.verdicts().firms[0] };
  };
  const batch = judging();
  await replayTape(tape, batch);
  const { byClock, byActivity, breaches, duties, resilience } = batch.day();
  expect(feedLive(tape, 7, judging).day()).toMatchObject({ byClock, byActivity, breaches, duties, resilience });
  expect(resilience.droughts).toBeGreaterThan(0);
});

test("the clock alone opens a drought and ends it, on a feed whose end is not known", async () => {
  const { info } = await tapeFrom({ quotes: lines("time,bid,ask", "0,10,11", "1,10,12") }, { tick: 1 });
  const options = { ...tedDefaults, threshold: 1, droughtRules: { holdMs: 1000 } };
  const scan = new TedScan({ ...info, last: Infinity }, options, limits);
  const replay = new Replay(info, scan);
  const side = (price) => [{ price, size: 1, orders: 0 }];
  const quote = (seconds, ask) => replay.push({ time: seconds * 1e9, book: { bids: side(10), asks: side(ask) } });
  quote(0, 11);
  quote(1, 13);
  replay.advance(1e9);
  expect(scan.finders[0].state.open).toBeUndefined();
  replay.advance(3e9);
  expect(scan.finders[0].state.open).toMatchObject({ start: 1e9, end: 3e9 });
  expect(() => quote(2, 11)).toThrow("in order");
  quote(4, 11);
  replay.advance(5e9 - 1);
  expect(scan.drain()[0].rowCount).toBe(0);
  replay.advance(5e9);
  expect(scan.drain()[0].toJSON()).toMatchObject([{ durationMs: 3000, censored: 0, spreads: 3 }]);
});

test("a tape of levels can be entered at any block, and only what is read counts as work", async () => {
  const tape = await tapeFrom({ quotes: quotesDay({ messages: 9000 }) });
  const read = async (block) => {
    const [spreads, work] = [[], []];
    const consumer = { rowWork: 2, message: ({ spread }) => spreads.push(spread) };
    await replayTape(tape, consumer, context, { from: { block }, afterBlock: (each) => work.push(each) });
    return { spreads, work };
  };
  expect(await read(1)).toEqual({ spreads: (await read(0)).spreads.slice(4096), work: [2 * 4096, 2 * 808] });
});
