import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { served } from "../support/served.ts";
import { expectCrisis, figure7, figure9, linear } from "./support.ts";

const { ebb, post } = await served();

async function problemOf(path, body) {
  const response = await post(path, body);
  expect(response.headers.get("Content-Type")).toBe("application/problem+json");
  return response.json();
}

describe("POST /v1/simulations", () => {
  test("serves a thousand paths of Fig. 7's book, and echoes the defaults", async () => {
    const { crisis, endings, work, options } = await ebb.simulate({ model: figure7, horizon: 200, replicas: 1000 });
    expectCrisis(crisis, { probability: 0.64, meanTime: 134.197, susceptibility: 4273.9 }, 2000);
    expect(endings).toEqual({
      crisis: crisis.crises,
      explosion: 0,
      horizon: 1000 - crisis.crises,
      budget: 0,
      notStarted: 0,
    });
    expect(Math.abs(Math.log2(work.estimated / work.done))).toBeLessThan(1);
    expect(options).toMatchObject({ seed: 1, model: { burnIn: 10 } });
  });

  test("gives the same answer for its own echoed options, and another for another seed", async () => {
    const first = await ebb.simulate({ model: figure9, horizon: 30, include: ["path", "measured"] });
    expect(await ebb.simulate(first.options)).toEqual(first);
    expect((await ebb.simulate({ ...first.options, seed: 2 })).crisis).not.toEqual(first.crisis);
  });

  test("gives a table as CSV", async () => {
    const response = await post("/v1/simulations?format=csv", {
      model: figure7,
      horizon: 5,
      replicas: 1,
      snapshots: [5],
    });
    expect(await response.text()).toMatch(/^time,price,side,orders\n5,-120,bid,\d+\n/);
  });

  test.each([
    ["α = 0.99 to time 2e6", { alpha: 0.99 }, 2e6, "crisis"],
    ["α = 1.2", { alpha: 1.2 }, 1000, "crisis"],
    ["ε = 0.2", { type: "quadratic", epsilon: 0.2 }, 1e6, "explosion"],
  ])("ends each path of %s with its reason", async (_, changes, horizon, reason) => {
    const { endings, crisis } = await ebb.simulate({
      model: { ...linear, barrier: undefined, ...changes },
      horizon,
      replicas: 10,
    });
    expect([endings[reason], crisis.probability]).toEqual([10, 1]);
  });

  test("never takes a spent budget for no crisis", async () => {
    const request = { model: { ...linear, alpha: 1.2 }, horizon: 1000, replicas: 5, maxWork: 1e5 };
    const { crisis, endings, notes, crisisTimes } = await ebb.simulate({ ...request, include: ["crisisTimes"] });
    expect(endings).toMatchObject({ budget: 1, notStarted: 4, horizon: 0 });
    expect(crisis).toMatchObject({ undecided: 1, probability: null, probabilityLow: 0, probabilityHigh: 1 });
    expect(crisisTimes).toEqual([{ replica: 0, outcome: "undecided", time: null }]);
    expect(notes[0]).toMatch(/work ran out/);
  });

  test.each([
    ["too many long paths", { model: figure7, horizon: 200, replicas: 100_000, seed: 3 }],
    ["one endless path", { model: { ...linear, alpha: 0.99, barrier: 1e12 }, horizon: 2e7, replicas: 1, seed: 3 }],
    ["too many short paths", { model: linear, horizon: 1, replicas: 1_500_000, seed: 3 }],
  ])("refuses %s with a sweep that is accepted", async (_, request) => {
    const problem = await problemOf("/v1/simulations", request);
    expect(problem).toMatchObject({ status: 422, code: "too-much-work", sweep: request });
    expect((await ebb.estimateSweep(problem.sweep)).work).toBeGreaterThan(1e8);
  });

  test.each([
    ["more crisis times than a sweep keeps", { model: linear, horizon: 1, replicas: 1e9 }],
    ["more work than a job does", { model: figure7, horizon: 200, replicas: 1e9 }],
    ["paths of an hour each", { model: { ...linear, alpha: 0.1 }, horizon: 1e11, replicas: 1000 }],
  ])("for %s, the sweep has as many replicas as will be accepted", async (_, request) => {
    const { detail, sweep } = await problemOf("/v1/simulations", request);
    expect(detail).toContain(`only ${sweep.replicas} replicas`);
    expect((await ebb.estimateSweep(sweep)).withinLimits).toBe(true);
  });

  test("no sweep is offered for a path that no job could finish", async () => {
    const problem = await problemOf("/v1/simulations", {
      model: { ...linear, alpha: 1.2, barrier: 1e15 },
      horizon: 1e3,
    });
    expect([problem.code, problem.sweep]).toEqual(["too-much-work", undefined]);
  });

  test("the quadratic model takes the options of /v1/analytics/escape, and gives its 27.6", async () => {
    const model = { type: "quadratic", lambdaPlus: 1, alpha: 0, beta: 1, epsilon: 0.2 };
    const { crisis } = await ebb.simulate({ model, horizon: 1e4, replicas: 10_000 });
    expect(Math.abs(crisis.meanTime - 27.6)).toBeLessThan(0.8);
  });

  test.each([
    ["model.type", { model: { ...linear, type: "cubic" } }],
    ["model.epsilon", { model: { ...linear, epsilon: 0.1 } }],
    ["model.nu0", { model: { ...figure7, lambda: 1e9, nu0: 0.1 } }],
    ["model.jumps.opening", { model: { ...linear, jumps: { opening: [0, 0] } } }],
    [
      "model.schedule",
      {
        model: {
          ...linear,
          schedule: [
            { time: 2, alpha: 1 },
            { time: 1, alpha: 0 },
          ],
        },
      },
    ],
    ["horizon", { model: { ...linear, beta: 1e9 }, horizon: 1e9 }],
    ["snapshots", { snapshots: [1] }],
    ["snapshots", { model: { ...figure7, ticks: 100_000 }, snapshots: [1, 2, 3] }],
    ["shownReplica", { replicas: 2, shownReplica: 2 }],
    ["warmUp", { warmUp: 10 }],
    ["maxWork", { maxWork: 1e15 }],
  ])("names %s when it is at fault", async (field, changes) => {
    expect(await problemOf("/v1/simulations", { model: linear, horizon: 10, ...changes })).toMatchObject({ field });
  });
});

describe("POST /v1/simulations/day", () => {
  const day = async (request) => {
    const files = unzipSync(await (await ebb.simulateDay(request)).bytes());
    const [messages, books, readMe] = Object.values(files).map((bytes) => strFromU8(bytes));
    const rows = (text) =>
      text
        .trim()
        .split("\n")
        .map((line) => line.split(",").map(Number));
    return { names: Object.keys(files), messages: rows(messages), books: rows(books), readMe };
  };

  test("each message accounts for the change of the book at its price", async () => {
    const { names, messages, books } = await day({
      model: { ...figure7, alphaK: 0.1 },
      horizon: 10,
      levels: 3,
      date: "2024-05-17",
    });
    expect(names[0]).toBe("SANTAFE_2024-05-17_34200000_57600000_message_3.csv");
    expect(books.length).toBe(messages.length);
    expect(messages.length).toBeGreaterThan(1000);
    const volume = (book, price) => (book.includes(price) ? book[book.indexOf(price) + 1] : 0);
    const wrong = messages.slice(1).filter(([time, type, , size, price], i) => {
      const change = volume(books[i + 1], price) - volume(books[i], price);
      return time < messages[i][0] || time > 57_600 || change !== (type === 1 ? size : -size);
    });
    expect(wrong).toEqual([]);
  });

  test("a crisis ends the day with an empty side", async () => {
    const { books, readMe } = await day({ model: { ...figure7, ticks: 60, alphaK: 3 }, horizon: 100, levels: 1 });
    expect(books.at(-1).map(Math.abs)).toContain(9_999_999_999);
    expect(readMe).toMatch(/ending with a crisis/);
  });

  test("TED lengthens as the feedback nears the crossover", async () => {
    const meanTed = async (alphaK) => {
      const messages = await ebb.simulateDay({ model: { ...figure7, alphaK }, horizon: 150, levels: 1 });
      const { episodes } = await ebb.ted({ messages, threshold: 3 });
      return episodes.reduce((sum, { durationMs }) => sum + durationMs, 0) / episodes.length;
    };
    expect(await meanTed(0.35)).toBeGreaterThan(1.5 * (await meanTed(0)));
  });

  test.each([
    [413, "horizon", { horizon: 1e5 }],
    [413, "model.ticks", { model: { ...figure7, ticks: 100_000 } }],
    [422, "horizon", { model: { ...figure7, burnIn: 1e6 } }],
    [422, "model", { model: { ...figure7, ticks: 4 } }],
  ])("refuses a day that it cannot give, with %d and the field %s", async (status, field, changes) => {
    expect(await problemOf("/v1/simulations/day", { model: figure7, horizon: 10, ...changes })).toMatchObject({
      status,
      field,
    });
  });
});
