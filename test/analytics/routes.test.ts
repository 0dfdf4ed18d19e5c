import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createClient } from "../../sdk/index.ts";
import { operations } from "../../worker/routes/index.ts";
import { Scaling } from "../../worker/routes/scaling/schemas.ts";
import { knownTable } from "../scaling/tables.ts";
import { served } from "../support/served.ts";
import { expectAllNear, reference } from "./support.ts";

const apiKey = "k".repeat(48);
const { url, fetch } = await served({ vars: { EBB_KEYS: `desk:${apiKey}` } });
const ebb = createClient({ baseUrl: url, apiKey, retries: 0 });
const keyed = { headers: { Authorization: `Bearer ${apiKey}` } };
const rates = { lambdaPlus: 0.5, lambdaMinus: 1 };

const get = (path, query, init) => fetch(`/v1/analytics/${path}?${new URLSearchParams(query)}`, init);
const json = async (...call) => (await get(...call)).json();

test("the linear model's regime, α_c, V and D need no key, and any origin may cache them", async () => {
  const response = await get("spread", { ...rates, alpha: 0.7 }, { headers: { Origin: "https://example.org" } });
  expect(response.headers.get("Access-Control-Allow-Origin")).toBe("*");
  expect(response.headers.get("Cache-Control")).toContain("public");
  const answer = await response.json();
  expect(answer).toMatchObject({ regime: "growing", options: { model: "linear", beta: 1 } });
  expectAllNear(answer, reference.regimes[4].output, 1e-12);
});

test.each(
  operations
    .filter(({ tag, method }) => tag === "Analytics" && method === "get")
    .map((operation) => [operation.id, operation]),
)("%s answers one point and a range in the shape it documents", async (id, { example, answer }) => {
  const point = { ...example, ...("y" in example && { y: 1 }) };
  const single = answer.parse(await ebb[id](point));
  const several = answer.parse(await ebb[id]({ ...point, lambdaPlus: { from: point.lambdaPlus, to: 0.1, count: 3 } }));
  const { notes, warnings, options, rows, potential, approximations, scaling, logMeanTime, ...flat } = single;
  expect(several.varied).toBe("lambdaPlus");
  expect(several.rows[0]).toMatchObject({ ...flat, ...rows?.[0], lambdaPlus: point.lambdaPlus });
  expect(several.rows.at(-1).lambdaPlus).toBe(0.1);
});

describe("lists and ranges", () => {
  test.each([
    ["0.1,0.2", [0.1, 0.2]],
    ["0:0.9:4", [0, 0.3, 0.6, 0.9]],
    ["0.001:0.1:3:log", [0.001, 0.01, 0.1]],
    ["[0.4]", [0.4]],
  ])("alpha=%s gives a row for each value", async (alpha, values) => {
    expect((await json("spread", { ...rates, alpha })).rows.map((row) => row.alpha)).toEqual(values);
  });

  test("barriers are whole, and CSV has the nested fields flat", async () => {
    const query = { ...rates, alpha: 0.2, barrier: "1:10:3:log", horizon: 10, format: "csv" };
    const lines = (await (await get("first-passage", query)).text()).trim().split("\n");
    expect(lines.map((line) => line.split(",")[0])).toEqual(["barrier", "1", "3", "10"]);
    expect(lines[0]).toContain("approximations.reflected.probability");
  });

  test("a note names the values that it holds for", async () => {
    const { rows, notes } = await json("spread", { ...rates, alpha: "0.5,1,1.5" });
    expect(rows.map((row) => row.drift)).toEqual([0, null, null]);
    expect(notes).toEqual([expect.stringMatching(/^At alpha = 1, 1.5: From alphaStar on/)]);
  });
});

describe("a stranger's budget", () => {
  test("downgrades an answer that a key makes exact, and says so", async () => {
    const input = { model: "stabilized", lambdaPlus: 0.5, lambdaMinus: 1, alpha: 0.9, barrier: 60, horizon: 200 };
    const [open, full] = [await json("first-passage", input), await json("first-passage", input, keyed)];
    expect(open.method).toBe("truncated");
    expect(open.notes.at(-1)).toContain("Without a key");
    expect(full.method).toBe("exact");
    expectAllNear(open, { probability: full.probability, meanTime: full.meanTime }, 0.01);
  });

  test("leaves a small question exact, with no word of keys", async () => {
    const { method, notes } = await json("escape", reference.escape[2].input);
    expect(method).toBe("exact");
    expect(notes.join()).not.toContain("key");
  });

  test("refuses a list that is too long even for approximations", async () => {
    const query = { lambdaPlus: 1, epsilon: "0.01:0.2:500" };
    expect(await json("escape", query)).toMatchObject({
      code: "too-much-work",
      field: "epsilon",
      detail: expect.stringMatching(/Give at most \d+\. Without a key/),
    });
  });
});

test.each([
  ["spread", {}, 400, "alpha", "Missing. Give a number."],
  ["spread", { alpha: "1e999" }, 400, "alpha", "finite"],
  ["spread", { alpha: "0:1" }, 400, "alpha", "from:to:count"],
  ["spread", { alpha: "0:1:4:log" }, 400, "alpha", "above 0"],
  ["spread", { alpha: "0,1", beta: "1,2" }, 400, "beta", "Only one parameter"],
  ["spread", { alpha: 0, model: "quadratic" }, 400, "model", "/v1/analytics/escape"],
  ["spread", { alpha: 0, priceStep: 0.5 }, 400, "priceStep", "model=price-feedback"],
  ["spread-distribution", { alpha: 0.6 }, 422, "alpha", "below 0.5"],
  ["spread-distribution", { alpha: 0.4999, model: "price-feedback" }, 422, "alpha", "/v1/simulations"],
  ["first-passage", { alpha: 0, barrier: 1.5, horizon: 1 }, 400, "barrier", "whole number"],
  ["first-passage", { alpha: 0, barrier: 9, horizon: 1, epsilon: 0.1 }, 400, "epsilon", "model=quadratic"],
  ["first-passage", { model: "quadratic", barrier: 9, horizon: 1 }, 400, "epsilon", "Missing"],
])("%s with %o is refused, with the way to mend it", async (path, query, status, field, words) => {
  const problem = await json(path, { ...rates, ...query });
  expect(problem).toMatchObject({ status, field, detail: expect.stringContaining(words) });
});

test("any text for a parameter is answered or refused, never a fault", async () => {
  const pieces = fc.constantFrom("0", "1", "0.5", "3", "-", ".", "e", "e99", ":", ":", ",", "log", "[", "]", " ");
  await fc.assert(
    fc.asyncProperty(fc.array(pieces, { maxLength: 7 }), async (parts) => {
      const response = await get("spread", { ...rates, alpha: parts.join("") }, keyed);
      const { rows = [] } = await response.json();
      expect([200, 400]).toContain(response.status);
      expect(rows.every(({ alpha }) => typeof alpha === "number" && alpha >= 0)).toBe(true);
    }),
    { seed: 1, numRuns: 150 },
  );
});

describe("POST /v1/scaling", () => {
  const truth = { gamma: 1.5, zeta: 2, eta: 3.5, alphaStar: 0.3 };
  const { alpha, size, horizon, susceptibility } = knownTable(truth, { noise: 0.02 });
  const data = { alphaK: [...alpha], ticks: [...size], horizon: [...horizon], susceptibility: [...susceptibility] };

  test("gives the same exponents from JSON columns and from a spread model's CSV in another order", async () => {
    const answer = Scaling.parse(await ebb.scaling({ data, resamples: 20 }));
    for (const [name, value] of Object.entries(truth)) expect(answer[name].estimate / value).toBeCloseTo(1, 1);
    const lines = data.alphaK.map((value, row) => [value, size[row], horizon[row], susceptibility[row], "x"].join(";"));
    const csv = ["Alpha;Barrier;Horizon;Susceptibility;Run", ...lines.reverse()].join("\r\n");
    expect(await ebb.scaling({ data: new Blob([csv]), resamples: 20 })).toEqual(answer);
  });

  test("names a missing column and a faulty cell", async () => {
    await expect(ebb.scaling({ data: { ...data, ticks: undefined } })).rejects.toThrow(
      'no column "ticks" or "barrier"',
    );
    await expect(ebb.scaling({ data: { ...data, horizon: data.horizon.with(2, 0) } })).rejects.toThrow(
      "In row 3, horizon is 0",
    );
  });
});
