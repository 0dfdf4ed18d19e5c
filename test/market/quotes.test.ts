import { describe, expect, test } from "vitest";
import { durations, lines, refusal, ted } from "./support.ts";

/** Three quotes with one episode, from the second to the third. */
const quotesAt = (times, header = "time,bid,ask") =>
  lines(header, ...times.map((time, i) => `${time},10.00,10.0${i === 1 ? 3 : 1}`));
const one = { threshold: 1 };

describe("times", () => {
  test("an episode of 100 ns since 1970 is exact, and the same times as JSON numbers are refused", async () => {
    const time = ["1700000000000000000", "1700000000000000001", "1700000000000000101"];
    const { episodes } = await ted({ data: { time, spread: [1, 2, 1] } }, one);
    expect(episodes).toMatchObject([{ start: time[1], end: time[2], durationMs: 0.0001 }]);
    const { detail } = await refusal({ data: { time: time.map(Number), spread: [1, 2, 1] } }, one);
    expect(detail).toMatch(/lost its last digits/);
  });

  test.each([
    ["2024-05-17T13:59:58Z", "2024-05-17T13:59:59.75Z", "2024-05-17T14:00:01Z"],
    ["2024-05-17 09:59:58-04:00", "2024-05-17 09:59:59.750-04:00", "2024-05-17 10:00:01-04:00"],
    ["2024-05-17 19:29:58 +0530", "2024-05-17 19:29:59.75 +0530", "2024-05-17 19:30:01 +0530"],
    ["13:59:58", "13:59:59.75", "14:00:01"].map((time) => `2024-05-17 ${time} +0000 UTC`),
    ["09:59:58", "09:59:59.75", "10:00:01"].map((time) => `2024-05-17 ${time} -0400 EDT`),
    ["09:59:58", "09:59:59.75", "10:00:01"].map((time) => `2024-05-17T${time}-04:00[America/New_York]`),
    ["1715954398", "1715954399.75", "1715954401"],
    ['"1,715,954,398"', '"1,715,954,399.75"', '"1,715,954,401"'],
    ["1715954398000", "1715954399750", "1715954401000"],
    ["1715954398000000", "1715954399750000", "1715954401000000"],
  ])("%s is an instant", async (...times) => {
    expect((await ted({ quotes: quotesAt(times) }, one)).episodes).toMatchObject([
      { start: "1715954399750000000", durationMs: 1250 },
    ]);
  });

  test.each([
    "2024-05-17 ",
    "2024/05/17 ",
    "20240517-",
    "17.05.2024 ",
    "5/17/2024 ",
    "17/05/24 ",
    "17-May-2024 ",
    "17MAY2024:",
  ])("a local time after %s counts from its midnight", async (date) => {
    const { episodes, feed } = await ted(
      { quotes: quotesAt(["13:59:58", "13:59:59.75", "14:00:01"].map((time) => date + time)) },
      one,
    );
    expect(feed).toMatchObject({ date: "2024-05-17", clock: "local" });
    expect(episodes).toMatchObject([{ start: "50399750000000", durationMs: 1250 }]);
  });

  test.each(["EDT", "CST", "US/Eastern", "America/New_York"])(
    "a time in %s stays on the file's clock",
    async (zone) => {
      const quotes = quotesAt(["13:59:58", "13:59:59.75", "14:00:01"].map((time) => `20240517 ${time} ${zone}`));
      expect((await ted({ quotes }, one)).episodes).toMatchObject([{ start: "50399750000000", durationMs: 1250 }]);
    },
  );

  test("a few tenths of a second are not taken for fractions of a day", async () => {
    expect(durations(await ted({ quotes: quotesAt([0.4, 0.45, 0.6]) }, one))).toEqual([150]);
  });

  test("twelve-hour times, a separate date, and a unit in the column's name are read", async () => {
    expect(durations(await ted({ quotes: quotesAt(["11:59:58 AM", "11:59:59 AM", "12:00:01 PM"]) }, one))).toEqual([
      2000,
    ]);
    const wrds = quotesAt(["20240517,9:45:00", "20240517,9:45:01.5", "20240517,9:45:02"], "DATE,TIME_M,BID,ASK");
    expect(await ted({ quotes: wrds }, one)).toMatchObject({
      feed: { date: "2024-05-17" },
      summary: { medianMs: 500 },
    });
    expect(durations(await ted({ quotes: quotesAt([0, 5, 12], "time_ms,bid,ask") }, one))).toEqual([7]);
  });

  test("Daily TAQ's packed digits and pandas' nameless index are times", async () => {
    const packed = ["095958000000000,R", "095959500000000,R", "100001000000001,R"];
    const daily = quotesAt(packed, "Time,Quote_Condition,Bid_Price,Offer_Price").replaceAll(",", "|");
    expect((await ted({ quotes: daily }, one)).episodes).toMatchObject([
      { start: "35999500000000", durationMs: 1500.000001 },
    ]);
    const indexed = quotesAt(
      ["00", "01", "03"].map((second) => `2024-05-17 10:00:${second}`),
      ",bid,ask",
    );
    expect(durations(await ted({ quotes: indexed }, one))).toEqual([2000]);
  });

  test("what the times cannot tell is asked for", async () => {
    const slashed = { quotes: quotesAt(["00", "01", "03"].map((second) => `02/01/2018 09:30:${second}`)) };
    expect((await refusal(slashed)).detail).toMatch(/dateOrder/);
    expect((await ted(slashed, { dateOrder: "day-first" })).feed.date).toBe("2018-01-02");
    const counts = { quotes: quotesAt([34_200_000, 34_200_001, 34_200_004]) };
    expect((await refusal(counts)).detail).toMatch(/timeUnit/);
    expect(durations(await ted(counts, { ...one, timeUnit: "ms" }))).toEqual([3]);
    const serials = { quotes: quotesAt([45429.4, 45429.45, 45429.6]) };
    expect((await refusal(serials)).detail).toMatch(/day numbers/);
    expect(durations(await ted(serials, { ...one, timeUnit: "s" }))).toEqual([150]);
  });

  test.each([
    [["1.58233E+15", "1.58233E+15", "1.58234E+15"], /rounded/],
    [["5/17/2024 9:30", "5/17/2024 9:31", "5/17/2024 9:32"], /seconds/],
    [["30:00.1", "30:00.2", "30:00.3"], /cut it short/],
    [["3", "2", "1"], /oldest first/],
    [["2024-02-30 09:30:00", "2024-02-30 09:30:01", "2024-02-30 09:30:02"], /not a time/],
    [["1715954398", "1715954399750", "1715954401"], /same kind and unit/],
  ])("the times %j are refused at their line", async (times, cause) => {
    expect(await refusal({ quotes: quotesAt(times) })).toMatchObject({
      file: "quotes",
      line: expect.any(Number),
      detail: expect.stringMatching(cause),
    });
  });
});

describe("the window", () => {
  const night = { quotes: quotesAt(["2024-03-09T23:00:00Z", "2024-03-10T01:00:00Z", "2024-03-10T02:00:00Z"]) };
  const hoursOf = async (options) => {
    const { window } = await ted(night, options);
    return [window.start, window.end].map((stamp) => new Date(Number(stamp) / 1e6).toISOString().slice(11, 16)).join();
  };

  test.each([
    [{}, "23:00,02:00"],
    [{ start: "23:30", end: "01:30" }, "23:30,01:30"],
    [{ start: "00:30" }, "00:30,02:00"],
    [{ start: "18:30", end: "20:15", timeZone: "America/New_York" }, "23:30,01:15"],
    [{ start: "2024-03-10T00:10:00Z", end: "2024-03-10T05:00:00Z" }, "00:10,02:00"],
    [{ start: "2024-03-10 09:10:00", timeZone: "Asia/Tokyo" }, "00:10,02:00"],
    [{ start: "1710030000000000000" }, "00:20,02:00"],
  ])("%j over midnight is %s", async (options, expected) => {
    expect(await hoursOf(options)).toBe(expected);
  });

  test("the echoed options give the same answer again", async () => {
    const answer = await ted(night, { start: "00:30" });
    expect(await ted(night, answer.options)).toEqual(answer);
  });

  test("a window that is empty or not a time names its option", async () => {
    expect(await refusal(night, { start: "2024-03-11T00:00:00Z" })).toMatchObject({ field: "start" });
    expect(await refusal(night, { end: "teatime" })).toMatchObject({ field: "end" });
    expect((await refusal(night, { end: "2024-03-10T02:00:00 01:00" })).detail).toMatch("%2B");
  });

  test("a whole day is taken by its timestamps from a market that never closes", async () => {
    const time = Array.from({ length: 73 }, (_, hour) => 1_715_904_000 + 3600 * hour);
    const data = { time, spread: time.map((_, hour) => 1 + (hour % 2)) };
    const { summary } = await ted({ data }, { ...one, start: "2024-05-18T00:00:00Z", end: "2024-05-19T00:00:00Z" });
    expect(summary).toMatchObject({ episodes: 12, censored: 0, observedMs: 86_400_000 });
  });

  test("TAQ's default hours give way where they would leave nothing", async () => {
    const quotes = quotesAt(["09:30:00", "09:30:01", "09:30:03"], "time,BID,OFR");
    expect(await ted({ quotes }, one)).toMatchObject({ options: { start: "09:30:00" }, summary: { medianMs: 2000 } });
  });
});

describe("several books in one file", () => {
  const rows = (date, symbol, venue, second) =>
    [0, 1, second].map((s, i) => `${date} 10:00:0${s},${symbol},${venue},10.00,10.0${i === 1 ? 3 : 1}`);
  const quotes = lines(
    "Time,Symbol,Venue,Bid,Ask",
    ...rows("2024-05-16", "AB", "X", 2),
    ...rows("2024-05-16", "AB", "Y", 3),
    ...rows("2024-05-16", "CD", "X", 4),
    ...rows("2024-05-17", "AB", "X", 5),
  );

  test.each([
    [{}, "symbol"],
    [{ symbol: "AB" }, "venue"],
    [{ symbol: "AB", venue: "X" }, "date"],
    [{ symbol: "EF" }, "symbol"],
    [{ symbol: "AB", venue: "X", date: "2024-05-20" }, "date"],
    [{ symbol: "AB", venue: "X", start: "2024-05-20T09:00" }, "start"],
    [{ symbol: "AB", venue: "X", start: "2024-05-16T09:00", end: "2024-05-17T16:00" }, "date"],
    [{ symbol: "AB", venue: "X", end: "2024-05-17T16:00" }, "date"],
  ])("%j leaves the %s to be chosen", async (options, field) => {
    expect(await refusal({ quotes }, options)).toMatchObject({ status: 422, field });
  });

  test.each([
    [{ symbol: "AB", venue: "X", date: "2024-05-16" }, 1000],
    [{ symbol: "ab", venue: "y" }, 2000],
    [{ symbol: "CD" }, 3000],
    [{ symbol: "AB", date: "2024-05-17" }, 4000],
    [{ symbol: "AB", venue: "X", start: "2024-05-16T09:31:00", end: "2024-05-16T15:59:00" }, 1000],
    [{ symbol: "AB", venue: "X", end: "2024-05-16T15:59:00" }, 1000],
    [{ symbol: "AB", start: "2024-05-17T09:31:00", end: "15:59" }, 4000],
    [{ symbol: "AB", start: "2024-05-17T13:31:00Z", timeZone: "America/New_York" }, 4000],
  ])("%j is one book", async (options, duration) => {
    expect(durations(await ted({ quotes }, { ...one, ...options }))).toEqual([duration]);
  });
});

describe("columns", () => {
  test("names that do not tell are asked for, and can be mapped", async () => {
    const quotes = quotesAt([1, 2, 4], "n,px_low,px_high");
    expect(await refusal({ quotes })).toMatchObject({ field: "columns.time" });
    expect(durations(await ted({ quotes }, { ...one, columns: { time: "n", bid: "px_low", ask: "PX HIGH" } }))).toEqual(
      [2000],
    );
  });

  test("a venue cannot be chosen where no column names one", async () => {
    expect(await refusal({ quotes: quotesAt([1, 2, 4]) }, { venue: "N" })).toMatchObject({ field: "columns.venue" });
  });

  test("JSON rows, JSON columns and a spreadsheet's CSV agree", async () => {
    const [time, bid, ask] = [
      [1, 2.5, 4],
      [10, 10, 10],
      [10.01, 10.03, 10.01],
    ];
    const saved =
      "\uFEFFQuotes of 17 May;;\r\n\r\nTIME;Bid Price;Ask Price\r\n1;10;10,01\r\n;;\r\n2,5;10;10,03\r\n4;10;10,01\r\n";
    for (const quotes of [{ time, bid, ask }, time.map((t, i) => ({ time: t, bid: bid[i], ask: ask[i] })), saved]) {
      expect((await ted({ quotes }, one)).episodes).toMatchObject([{ durationMs: 1500, spreads: 3 }]);
    }
  });

  test("prices with a double's noise keep their tick", async () => {
    const quotes = { time: [1, 2, 3], bid: [0.1 + 0.2, 0.3, 0.3], ask: [0.31, 0.11 * 3, 0.31] };
    expect(await ted({ quotes }, one)).toMatchObject({ feed: { tick: 0.01 }, episodes: [{ spreads: 3 }] });
  });

  test.each([
    [[100.02, 100.06], 0.01, false],
    [[100.15, 100.45], 0.05, true],
    [[100.25, 100.75], 0.25, true],
    [[102, 106], 1, false],
  ])("the few asks %j over a bid of 100 have the tick %d", async ([narrow, wide], tick, isNoted) => {
    const { feed, notes } = await ted({
      quotes: { time: [1, 2, 3], bid: [100, 100, 100], ask: [narrow, wide, narrow] },
    });
    expect([feed.tick, notes.some((note) => note.includes("few prices"))]).toEqual([tick, isNoted]);
  });

  test("a root's share classes are books of their own", async () => {
    const times = ["A,1", "B,1", "A,2", "B,3", "A,4", "B,9"];
    const rows = times.map((row, i) => `BRK,${row},10.00,10.0${i >> 1 === 1 ? 3 : 1}`);
    const quotes = lines("SYM_ROOT,SYM_SUFFIX,time,BID,ASK", ...rows, "BRK,,9,10.00,10.01");
    expect((await refusal({ quotes })).detail).toMatch("several symbols (BRK, BRK.A, BRK.B)");
    expect(durations(await ted({ quotes }, { ...one, symbol: "BRK.B" }))).toEqual([6000]);
  });

  test("a stub bid on a finer grid does not set the tick", async () => {
    const rows = Array.from(
      { length: 60 },
      (_, i) => `${i},${i === 30 ? 0.0001 : 100 - (i % 3) / 4},${100.25 + (i % 2) / 4}`,
    );
    for (const tick of [undefined, 0.25]) {
      const { feed, episodes } = await ted({ quotes: lines("time,bid,ask", ...rows) }, { threshold: 10, tick });
      expect([feed.tick, episodes.map(({ spreads }) => spreads)]).toEqual([0.25, [expect.closeTo(400.9996, 9)]]);
    }
  });

  test("a ready series takes its measure from its column, or its direction from an option", async () => {
    const time = [0, 1, 3, 6, 10];
    const values = [5, 2, 5, 9, 5];
    expect(await ted({ data: { time, depth: values } }, { threshold: 5 })).toMatchObject({
      measure: "depth",
      summary: { medianMs: 2000 },
    });
    expect(await ted({ data: { time, stress: values } }, { threshold: 5 })).toMatchObject({
      measure: "value",
      summary: { medianMs: 4000 },
    });
    expect(durations(await ted({ data: { time, stress: values } }, { threshold: 5, worse: "lower" }))).toEqual([2000]);
    expect(
      durations(await ted({ data: { time, spread: values, depth: values } }, { threshold: 5, measure: "depth" })),
    ).toEqual([2000]);
    expect(await refusal({ data: { time, a: values, b: values } })).toMatchObject({ field: "columns.value" });
  });
});
