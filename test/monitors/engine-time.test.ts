import { describe, expect, test } from "vitest";
import { spellTimeOfDay } from "../../shared/market/clock.ts";
import { openStream } from "../../shared/numerics/random.ts";
import { at, market, moments, NOON, quote, stamp } from "./engine-quotes.ts";
import { asJson, Host, storedDay, tapeOfRows } from "./engine-support.ts";

describe("the wall clock", () => {
  const wall = { clock: "wall", staleMs: 10_000, alerts: [{ longerThanMs: 5000 }, { longerThanMs: 60_000 }] };

  test("raises an alert at its moment, once, though no update comes", async () => {
    const host = await Host.of(wall);
    await host.take({ quotes: [at(0, 1), at(1, 3)] }, 1000);
    expect(host.monitor.status(1010)).toMatchObject({ status: "drought", drought: { start: stamp(1), elapsedMs: 10 } });
    expect(await host.wait(7000)).toEqual([1026, 6001]);
    host.restore();
    await host.take({ quotes: [at(8, 1)] }, 8000);
    await host.wait(9000);
    expect(moments(host)).toEqual([["duration", stamp(6)]]);
    expect(host.episodes).toMatchObject([{ durationMs: 7000, censored: 0 }]);
    expect(host.monitor.status(9000)).toMatchObject({ status: "liquid", drought: null, time: stamp(9) });
  });

  test("calls a silent feed stale, and its drought ends where it was last heard of", async () => {
    const host = await Host.of(wall);
    await host.take({ quotes: [at(0, 1), at(1, 3)] }, 1000);
    await host.take({}, 3000);
    await host.wait(200_000);
    expect(moments(host)).toEqual([
      ["duration", stamp(6)],
      ["stale", stamp(13)],
    ]);
    expect(host.monitor.status(200_000)).toMatchObject({ status: "stale", drought: null });
    await host.take({ quotes: [at(200, 1), at(201, 1)] }, 201_000);
    expect(host.alerts).toHaveLength(2);
    expect(host.episodes).toMatchObject([{ censored: 1, durationMs: expect.closeTo(2000) }]);
    expect(host.monitor.status(201_000).today.observedMs).toBeCloseTo(4000);
  });

  test("loses nothing of a feed that was only held up", async () => {
    const host = await Host.of(wall);
    await host.take({ quotes: [at(0, 1), at(1, 3)] }, 1000);
    await host.wait(50_000);
    await host.take({ quotes: [at(2, 1), at(49, 1)] }, 50_000);
    expect(host.episodes).toMatchObject([{ censored: 0, durationMs: 1000 }]);
  });

  test("gives a late row of a settled timestamp the next nanosecond, and in the end needs no timer", async () => {
    const host = await Host.of({ ...wall, alerts: [{ barrier: 9, probability: 0.9 }] });
    await host.take({ quotes: [at(0, 1), at(1, 3)] }, 1000);
    await host.wait(1100);
    await host.take({ quotes: [at(1, 1)] }, 1100);
    await host.wait(1e9);
    expect(host.episodes).toMatchObject([{ durationMs: 1e-6 }]);
    expect(host.days).toMatchObject([{ figures: { lateRows: 1 } }]);
    expect(host.monitor.dueAt).toBeUndefined();
  });
});

test("a first batch within one second is not taken for a spreadsheet's day numbers", async () => {
  const host = await Host.of({});
  const quotes = [10.01, 10.03, 10.01, 10.01].map((ask, k) => ({ time: 45_429.125 + k / 4, bid: 10, ask }));
  await host.take({ quotes });
  expect(host.episodes).toMatchObject([{ durationMs: 250 }]);
});

test("on the feed's clock, only rows and until move the time", async () => {
  const host = await Host.of({ alerts: [{ longerThanMs: 5000 }] });
  expect(host.monitor.status(0).status).toBe("waiting");
  await host.take({ quotes: [at(0, 3)] });
  expect(host.monitor.dueAt).toBeUndefined();
  await host.take({ until: "12:00:05.5" });
  expect(moments(host)).toEqual([["duration", stamp(5)]]);
  expect(host.monitor.status(1e9).drought).toMatchObject({
    isStartSeen: false,
    elapsedMs: 5500,
    tailProbability: null,
  });
});

describe("days", () => {
  const dated = (rows, date) =>
    rows.map((row) => ({ ...row, time: String(Date.parse(date) * 1000 + Math.round(row.time * 1e6)) }));

  test("roll over within a batch, each as its own stored day", async () => {
    const dates = ["2024-05-17", "2024-05-20", "2024-05-21"];
    const rows = dates.flatMap((date, k) => dated([...market(30, openStream(k + 1)), at(900, 4), at(901, 4)], date));
    const host = await Host.of({});
    await host.takeAtRandom("quotes", rows, openStream(9), 100);
    await host.take({ until: "2024-05-22T00:00:00Z" });
    expect(host.days.map(({ figures }) => figures.date)).toEqual(dates);
    expect(host.monitor.status(0).status).toBe("closed");
    const stored = [];
    for (const date of dates)
      stored.push(await storedDay(await tapeOfRows("quotes", rows, { date, pauses: false }), { threshold: 1 }));
    expect(asJson(host.episodes.slice(0, -1))).toEqual(asJson(stored.flatMap(({ episodes }) => episodes).slice(0, -1)));
    expect(host.episodes.at(-1)).toMatchObject({ censored: 1, durationMs: (NOON - 900) * 1000 });
  });

  test("carry a book of orders over midnight, with its ages", async () => {
    const order = (time, id, action, side, price) => ({ time: `2024-05-${time}Z`, id, action, side, price, size: 5 });
    const host = await Host.of({});
    const orders = [
      order("17T23:00:00", 1, "add", "bid", 100),
      order("17T23:00:00", 2, "add", "ask", 100.01),
      order("17T23:30:00", 3, "add", "ask", 100.05),
      order("18T00:10:00", 4, "add", "bid", 99),
      order("18T00:30:00", 2, "delete", "ask", 100.01),
      order("18T00:31:00", 5, "add", "ask", 100.01),
    ];
    await host.take({ orders, until: "2024-05-18T00:32:00Z" });
    expect(host.episodes).toMatchObject([{ durationMs: 60_000, spreads: 5, askAge: 3_600_000, bid: 2 }]);
  });

  test("carry level updates and their trades over midnight", async () => {
    const message = (time, fields) => ({
      time: `2024-05-${time}Z`,
      bids: null,
      asks: null,
      price: null,
      size: null,
      ...fields,
    });
    const update = (time, size) => message(time, { type: "update", bids: [], asks: [[100.01, size]] });
    const trade = (time) => message(time, { type: "trade", price: 100.01, size: 5 });
    const host = await Host.of({});
    const snapshot = {
      type: "snapshot",
      bids: [[100, 5]],
      asks: [
        [100.01, 5],
        [100.04, 5],
      ],
    };
    for (const data of [
      [message("17T23:00:00", snapshot)],
      [trade("17T23:10:00"), update("17T23:10:00", 0), update("17T23:10:01", 5)],
      [update("18T00:00:01", 6)],
      [trade("18T00:10:00"), update("18T00:10:00", 0), update("18T00:10:02", 5), update("18T00:10:03", 6)],
    ])
      await host.take({ data });
    expect(host.episodes).toMatchObject([{ durationMs: 1000 }, { durationMs: 2000, spreads: 4, mobuy: 1 }]);
  });

  test("of a session that spans midnight end with it, wherever it is joined", async () => {
    const times = ["17T10:00", "17T16:30", "17T18:30", "17T23:59", "18T00:01", "18T16:00", "18T18:01"];
    const quotes = times.map((time, k) => quote(`2024-05-${time}:00Z`, k === 3 ? 4 : 1));
    const host = await Host.of({ start: "18:00", end: "17:00" });
    await host.take({ quotes });
    expect(host.days.map(({ figures }) => figures.observedMs / 3_600_000)).toEqual([6.5, 21.5]);
    expect(host.episodes).toMatchObject([{ durationMs: 120_000, censored: 0 }]);
  });
});

test.each([
  ["before the open", {}, "2018-01-02T04:00", "09:31:00", "15:59:00"],
  ["after its own close", { start: "09:00", end: "16:00" }, "2018-01-02T17:00", "24:00:00", "24:00:00"],
  ["with only an end", { end: "16:00" }, "2018-01-02T10:00", "10:00:00", "16:00:00"],
])("a day that begins %s has its hours", async (_, hours, first, start, end) => {
  const host = await Host.of(hours);
  await host.take({ quotes: [{ DT: `${first}:00`, BID: 100, BIDSIZ: 1, OFR: 100.01, OFRSIZ: 1 }] });
  const { watch } = host.monitor.save().today;
  expect([watch.hours.start, watch.hours.end, watch.info.last].map(spellTimeOfDay)).toEqual([start, end, "24:00:00"]);
});
