import type * as z from "zod";
import { type Call, operation } from "../../http/operation.ts";
import { sweepKind } from "../../jobs/kinds/sweep.ts";
import type { Sweep } from "../../jobs/sweep/grid.ts";
import { Job, JobEstimate } from "./schemas.ts";
import { estimateJob, startJob } from "./start.ts";
import { planSweep } from "./sweep-plan.ts";
import { SweepOptions } from "./sweep-schemas.ts";

type SweepCall = Call<z.output<typeof SweepOptions>>;

const example = {
  model: { type: "santa-fe", ticks: 60, lambda: 10, nu0: 1, mu: 20, beta: 0.5 },
  vary: { alphaK: { from: 0.1, to: 0.7, count: 4 }, horizon: [25, 50] },
  replicas: 100,
};

function planned(call: SweepCall): [call: SweepCall, kind: typeof sweepKind, sweep: Sweep] {
  const sweep = planSweep(call.options, call.limits);
  return [{ ...call, options: { ...call.options, replicas: sweep.replicas } }, sweepKind, sweep];
}

export const startSweep = operation({
  id: "startSweep",
  method: "post",
  path: "/v1/sweeps",
  tag: "Jobs",
  summary: "Simulate a model over a grid of parameters, as a job",
  description:
    "A simulation request and `vary`. Each cell equals the direct simulation with the same seed. One path serves every " +
    "horizon and every book size or barrier, so varying those costs no more than their largest values do.",
  access: "jobs:write",
  options: SweepOptions,
  answer: Job,
  status: 202,
  idempotent: true,
  example,
  handle: (call) => startJob(...planned(call)),
});

export const estimateSweep = operation({
  id: "estimateSweep",
  method: "post",
  path: "/v1/sweeps/estimate",
  tag: "Jobs",
  summary: "Price a sweep without starting it",
  description:
    "The dry run of `POST /v1/sweeps`. The work is estimated from a short pilot at each point. " +
    "With `intervalWidth` it is the most that the sweep may need.",
  access: "compute",
  options: SweepOptions,
  answer: JobEstimate,
  example,
  handle: (call) => estimateJob(...planned(call)),
});
