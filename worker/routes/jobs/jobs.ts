import * as z from "zod";
import { type Answer, type Call, operation } from "../../http/operation.ts";
import type { Entry } from "../../jobs/entry.ts";
import { statuses } from "../../jobs/order.ts";
import { Job, JobSummary, jobParams, summaryOf } from "./schemas.ts";

async function withOptions({ services, tenant }: Call<unknown>, entry: Entry): Promise<Answer<z.output<typeof Job>>> {
  const { options } = await services.ledger(tenant).request(entry.id);
  return { ...summaryOf(entry), options: { ...options } };
}

export const listJobs = operation({
  id: "listJobs",
  method: "get",
  path: "/v1/jobs",
  tag: "Jobs",
  summary: "List your jobs",
  description: "Newest first. Jobs belong to the tenant whose key started them, and no other tenant can see them.",
  access: "jobs:read",
  options: z.strictObject({
    status: z.enum(statuses).optional(),
    kind: z.string().max(40).optional().describe("`sweep`, `study`, `flux`, `programme` or `analysis`"),
    limit: z.int().min(1).max(1000).default(100).describe("The most jobs to give"),
    cursor: z.int().min(0).optional().describe("The `nextCursor` of the page before"),
  }),
  answer: z
    .object({ jobs: z.array(JobSummary), nextCursor: z.int().optional().describe("Absent on the last page") })
    .meta({ id: "JobList" }),
  tables: ["jobs"],
  example: { status: "succeeded" as const },
  async handle({ options: { cursor, limit, ...filter }, services, tenant }) {
    const entries = await services.ledger(tenant).list({ ...filter, before: cursor, limit: limit + 1 });
    const nextCursor = entries.length > limit ? entries[limit - 1].serial : undefined;
    return { jobs: entries.slice(0, limit).map(summaryOf), nextCursor };
  },
});

const oneJob = { tag: "Jobs", params: jobParams, options: z.strictObject({}), example: {} } as const;

export const getJob = operation({
  ...oneJob,
  id: "getJob",
  method: "get",
  path: "/v1/jobs/{id}",
  summary: "Read a job's status and progress",
  description: "A failed job says why in `error`. A job that is over is deleted at `expiresAt`.",
  access: "jobs:read",
  answer: Job,
  handle: async (call) => withOptions(call, await call.services.ledger(call.tenant).get(call.params.id)),
});

export const cancelJob = operation({
  ...oneJob,
  id: "cancelJob",
  method: "post",
  path: "/v1/jobs/{id}/cancel",
  summary: "Stop a job and keep its results so far",
  description: "A job that is already over stays as it is, so the call can be repeated.",
  access: "jobs:write",
  answer: Job,
  handle: async (call) => withOptions(call, await call.services.ledger(call.tenant).cancel(call.params.id)),
});

export const deleteJob = operation({
  ...oneJob,
  id: "deleteJob",
  method: "delete",
  path: "/v1/jobs/{id}",
  summary: "Delete a job and its results",
  description: "A job that is queued or running is stopped first.",
  access: "jobs:write",
  answer: z.object({ id: z.string(), deleted: z.literal(true) }).meta({ id: "DeletedJob" }),
  async handle({ services, tenant, params: { id } }) {
    await services.ledger(tenant).delete(id);
    return { id, deleted: true as const };
  },
});
