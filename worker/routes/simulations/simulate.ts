import * as z from "zod";
import { dynamicsOf } from "../../../shared/crisis/models.ts";
import { type Extra, estimateSimulation, extras, simulate } from "../../../shared/crisis/simulation.ts";
import { LimitError } from "../../../shared/errors.ts";
import { paced } from "../../../shared/memory.ts";
import { checkSplitting, LARGEST_POPULATION, splittingBytes } from "../../../shared/paths/splitting.ts";
import { brief } from "../../../shared/spelling.ts";
import { WORK_PER_SECOND } from "../../../shared/work.ts";
import { operation } from "../../http/operation.ts";
import type { Limits } from "../../limits.ts";
import { Problem } from "../../problem.ts";
import { horizon, SimulationModel, seed } from "../../schemas/models.ts";
import { defaultReplicas, rare, simulationAnswer } from "../../schemas/simulations.ts";

const shape = {
  model: SimulationModel,
  horizon,
  replicas: z
    .int()
    .min(1)
    .max(1e9)
    .optional()
    .describe("The number of independent paths: by default 100, or with `rare` up to 1000, as the work limit allows"),
  rare,
  seed,
  include: z.array(z.enum(extras)).max(20).default([]).describe("Further results. None changes a path"),
  shownReplica: z.int().min(0).default(0).describe("The path that `path` and `snapshots` show, counted from 0"),
  points: z.int().min(8).max(20_000).default(1000).describe("The most rows in `path`"),
  snapshots: z
    .array(z.number().min(0))
    .min(1)
    .max(1000)
    .optional()
    .describe("Times at which to give a Santa Fe book's depth"),
  warmUp: z
    .number()
    .min(0)
    .optional()
    .describe("The time that `measured` and `spreadDistribution` leave out. By default a tenth of the horizon"),
  tailRange: z
    .array(z.int().min(1).max(1e15))
    .length(2)
    .refine(([from, to]) => from < to, { error: "Give the smaller spread first." })
    .optional()
    .describe("The spreads between which the tail is fitted. By default, the widest that are well sampled"),
  maxWork: z.number().min(1).optional().describe("Run until this much work is done, whatever the estimate"),
};

const options = z
  .strictObject(shape)
  .superRefine(
    ({ model, horizon, rare, replicas = defaultReplicas(rare), shownReplica, snapshots, warmUp = 0 }, context) => {
      const refuse = (field: string, message: string): void =>
        context.addIssue({ code: "custom", path: [field], message });
      if (shownReplica >= replicas) refuse("shownReplica", "Replicas count from 0, so give a number below `replicas`.");
      if (warmUp >= horizon) refuse("warmUp", "Give a time before the horizon.");
      if (snapshots?.some((time) => time > horizon)) refuse("snapshots", "Give times up to the horizon.");
      if (snapshots && !dynamicsOf(model).depth) refuse("snapshots", "Only the santa-fe model has a book to show.");
    },
  );

type Options = z.output<typeof options> & { replicas: number; warmUp: number };

type Estimated = ReturnType<typeof estimateSimulation>;

const charted: Extra[] = ["path", "maxSpread", "spreadDistribution", "crisisSurvival"];

function resolve(given: z.output<typeof options>, forCharts: boolean): Options {
  const { model, include, horizon, replicas = defaultReplicas(given.rare), warmUp = horizon / 10 } = given;
  const { burnIn } = dynamicsOf(model);
  return {
    ...given,
    model: { ...model, ...(burnIn !== undefined && { burnIn }) },
    include: [...new Set([...include, ...(forCharts ? charted : [])])],
    replicas,
    warmUp,
  };
}

/** The refusal holds a sweep that will be accepted, if there is one. */
function tooLarge(request: Options, reason: string, pathWork: number, { jobs }: Limits): Problem {
  const { model, horizon, replicas, rare, seed } = request;
  const most = Math.min(
    rare ? LARGEST_POPULATION * jobs.sweepPoints : jobs.sweepTimes,
    Math.floor((jobs.jobSeconds * WORK_PER_SECOND) / (pathWork + 1)),
  );
  if (most === 0)
    return new Problem("too-much-work", `${reason} Even one path is too long for a sweep. Lower horizon.`);
  const remedy = "Lower replicas or horizon, or send the `sweep` member of this answer to POST /v1/sweeps.";
  const cut =
    most < replicas ? ` It has only ${most} replicas, the most that one job takes: repeat it with other seeds.` : "";
  const sweep = { model, horizon, replicas: Math.min(replicas, most), ...(rare && { rare }), seed };
  return new Problem("too-much-work", `${reason} ${remedy}${cut}`, { sweep });
}

/** Splitting is dear, so its default gives way to the work limit, down to the default of plain paths. */
function affordable(request: Options, total: number, limits: Limits): number {
  const replicas = Math.floor((request.replicas * limits.simulations.work) / (total + 1));
  return replicas >= Math.max(defaultReplicas(false), request.shownReplica + 1)
    ? Math.min(replicas, request.replicas)
    : request.replicas;
}

function checkWork(request: Options, { perPath, total }: Estimated, limits: Limits): void {
  const { replicas, work } = limits.simulations;
  if (request.replicas > replicas) {
    throw tooLarge(request, `A simulation runs ${brief(replicas)} paths at most.`, perPath, limits);
  }
  if (total <= work || request.maxWork !== undefined) return;
  const reason =
    `This takes about ${brief(total)} units of work, and the limit is ${brief(work)}. ` +
    "If rare crises will end the paths far sooner, set maxWork to try them anyway.";
  throw tooLarge(request, reason, perPath, limits);
}

const snapshotRows = ({ model, snapshots = [] }: Options): number => dynamicsOf(model).size * snapshots.length;

function checkSizes(request: Options, limits: Limits["simulations"]): void {
  if ((request.maxWork ?? 0) > limits.work) {
    throw new LimitError("work", `maxWork can be ${brief(limits.work)} at most.`, { field: "maxWork" });
  }
  if (request.rare) checkSplitting({ ...request, dynamics: dynamicsOf(request.model) }, limits.splitBytes);
  if (snapshotRows(request) > limits.snapshotRows) {
    const message = `The snapshots would hold over ${brief(limits.snapshotRows)} prices. Ask for fewer, or lower ticks.`;
    throw new LimitError("size", message, { field: "snapshots" });
  }
}

/** The batches and the hidden queues, and then what grows with the request. */
function bytesFor(request: Options): number {
  const perReplica = request.include.some((extra) => extra.startsWith("crisis")) ? 60 : 16;
  const split = request.rare ? splittingBytes({ ...request, dynamics: dynamicsOf(request.model) }) : 0;
  return 4e6 + split + perReplica * request.replicas + 150 * snapshotRows(request) + 800 * request.points;
}

export const simulation = operation({
  id: "simulate",
  method: "post",
  path: "/v1/simulations",
  tag: "Simulations",
  summary: "Simulate an order book or a spread model",
  description:
    "Runs independent paths, exactly and with no time step, each to its crisis or to the horizon, and gives the crisis " +
    "probability, the mean time and χ with intervals. `rare` splits the paths that come nearest, to see small chances. A request past the work limit is refused, and the problem's " +
    "`sweep` member is the request for `POST /v1/sweeps` that gives the same statistics.",
  access: "compute",
  options,
  answer: z
    .object({ ...simulationAnswer, options: z.object({ ...shape, replicas: shape.replicas.unwrap() }) })
    .meta({ id: "Simulation" }),
  tables: ["path", "snapshots", "maxSpread", "spreadDistribution", "crisisSurvival", "crisisTimes"],
  example: {
    model: { type: "santa-fe", ticks: 240, lambda: 10, nu0: 1, mu: 20, alphaK: 0.4, beta: 0.5 },
    horizon: 200,
    replicas: 100,
  },
  async handle({ options: given, format, limits, reserve }) {
    const wanted = resolve(given, format === "svg");
    checkSizes(wanted, limits.simulations);
    const { perPath, total } = estimateSimulation(wanted);
    const replicas = given.rare && !given.replicas ? affordable(wanted, total, limits) : wanted.replicas;
    const [request, estimated] = [{ ...wanted, replicas }, Math.ceil(total * (replicas / wanted.replicas))];
    checkWork(request, { perPath, total: estimated }, limits);
    await reserve(bytesFor(request));
    const budget = request.maxWork ?? limits.simulations.overshoot * limits.simulations.work;
    const report = await paced(simulate(request, budget), reserve);
    return { ...report, work: { estimated, done: report.work }, options: request };
  },
});
