import { DOMParser } from "linkedom";
import { describe, expect, test } from "vitest";
import { hasBrowser, launchBrowser, needsBrowser } from "../support/browser.ts";
import { documented, exampleOf, examplesFor, sampleDay } from "../support/examples.ts";
import { served } from "../support/served.ts";

const { ebb } = await served();
const exampleFor = await examplesFor(ebb);
const parse = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml");

const { data } = exampleOf("fitSubsets");
const { model } = await ebb.fitGamlss({ data, formula: "durationMs ~ spreads + ask", family: "gamma" });
const morning = { ...sampleDay, end: "10:30" };

/** Where an operation's example cannot give a chart, or is slower than it need be. */
const changes = {
  "simulate depth": { snapshots: [1], replicas: 2 },
  "spreadAnalytics regimes": { alpha: "0:0.9:10" },
  "firstPassage passage": { alpha: [0.3, 0.5] },
  "scalingFunction scalingFunction": { x: 1, y: "-2:2:5" },
  "escape escapeTime": { epsilon: [0.1, 0.2] },
  "predict quantileCurves": { model, vary: ["spreads"] },
  "predict quantileSurface": { model, vary: ["spreads", "ask"] },
  resilience: morning,
  "resilience effects": { families: ["hazard"] },
  "resilience baseline": { families: ["hazard"] },
  calibrateSantaFe: morning,
  calibrateHawkes: morning,
  calibrateFlux: morning,
};

const charts = documented.flatMap(({ id, parameters = [] }) =>
  (parameters.find(({ name }) => name === "chart")?.schema.enum ?? []).map((chart) => [id, chart]),
);

test.each(charts)("%s draws %s, with a title, labelled axes and data", async (id, chart) => {
  const svg = await ebb[id](
    { ...(await exampleFor(id)), ...changes[id], ...changes[`${id} ${chart}`] },
    { format: "svg", chart },
  );
  const figure = parse(svg);
  expect(figure.querySelector("title").textContent).not.toBe("");
  for (const panel of figure.querySelectorAll("svg > svg")) {
    expect(panel.querySelector('[aria-label="x-axis label"]')).not.toBeNull();
    expect(
      panel.querySelector('[aria-label="line"] path, [aria-label="area"] path, [aria-label="dot"] circle, rect'),
    ).not.toBeNull();
  }
  expect(svg).not.toMatch(/NaN|undefined|Infinity/);
});

test("the potential's curve has its dip and its peak where the fixed points are marked", async () => {
  const figure = parse(await ebb.escape({ lambdaPlus: 1, epsilon: 0.2 }, { format: "svg" }));
  const points = [
    ...figure
      .querySelector('[aria-label="line"] path')
      .getAttribute("d")
      .matchAll(/([\d.]+),([\d.]+)/g),
  ].map(([, x, y]) => [+x, +y]);
  const turns = points.filter(([, y], i) => (y - points[i - 1]?.[1]) * (points[i + 1]?.[1] - y) < 0).map(([x]) => x);
  const marked = [...figure.querySelectorAll('[aria-label="rule"] line')].map((line) =>
    Number(line.getAttribute("x1")),
  );
  expect(turns).toEqual(marked.map((x) => expect.closeTo(x, -1)));
});

describe("hostile column names", async () => {
  const names = ["<script>alert(1)</script>", "=cmd()", '"&]]>\u0001'];
  const input = {
    data: { y: data.durationMs, [names[0]]: data.spreads, [names[1]]: data.ask, [names[2]]: data.mobuy },
    formula: "log(y) ~ .",
  };

  test("stay text in CSV", async () => {
    const cells = (await ebb.fitLinear(input, { format: "csv" })).split(/[,\n]/);
    expect(cells.filter((cell) => cell.includes("cmd()"))).toEqual([expect.stringMatching(/^"?['`]/)]);
  });

  test.skipIf(!hasBrowser)(needsBrowser("stay text in SVG that a browser finds well formed"), async () => {
    const figures = await Promise.all(
      [ebb.fitLinear, ebb.fitSubsets].map((method) => method(input, { format: "svg" })),
    );
    figures.push(await ebb.fitQuantile({ ...input, quantiles: [0.4, 0.6] }, { format: "svg" }));
    const browser = await launchBrowser();
    const read = (svg) => {
      const figure = new window.DOMParser().parseFromString(svg, "image/svg+xml");
      return [
        figure.querySelectorAll("script, parsererror").length,
        figure.documentElement.textContent.includes("<script>alert(1)"),
      ];
    };
    const page = await browser.newPage();
    for (const svg of figures) expect(await page.evaluate(read, svg)).toEqual([0, true]);
    await browser.close();
  });
});
