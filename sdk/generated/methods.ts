// Generated from the routes by `npm run generate`.

import type { Method } from "../types.ts";

export const routes = {
  listJobs: {"method":"GET","path":"/v1/jobs"},
  getJob: {"method":"GET","path":"/v1/jobs/{id}"},
  deleteJob: {"method":"DELETE","path":"/v1/jobs/{id}"},
  cancelJob: {"method":"POST","path":"/v1/jobs/{id}/cancel"},
  jobEvents: {"method":"GET","path":"/v1/jobs/{id}/events"},
  listDatasets: {"method":"GET","path":"/v1/datasets"},
  getDataset: {"method":"GET","path":"/v1/datasets/{id}"},
  deleteDataset: {"method":"DELETE","path":"/v1/datasets/{id}"},
  health: {"method":"GET","path":"/v1/health"},
  limits: {"method":"GET","path":"/v1/limits"},
  createToken: {"method":"POST","path":"/v1/tokens"},
} as const;

export interface Methods {
  /**
   * List your jobs.
   *
   * Newest first. Jobs belong to the tenant whose key started them, and no other tenant can see them.
   *
   * A token needs the scope `jobs:read`.
   *
   * `GET /v1/jobs`
   */
  listJobs: Method<"listJobs">;
  /**
   * Read a job's status and progress.
   *
   * A failed job says why in `error`. A job that is over is deleted at `expiresAt`.
   *
   * A token needs the scope `jobs:read`.
   *
   * `GET /v1/jobs/{id}`
   */
  getJob: Method<"getJob">;
  /**
   * Delete a job and its results.
   *
   * A job that is queued or running is stopped first.
   *
   * A token needs the scope `jobs:write`.
   *
   * `DELETE /v1/jobs/{id}`
   */
  deleteJob: Method<"deleteJob">;
  /**
   * Stop a job and keep its results so far.
   *
   * A job that is already over stays as it is, so the call can be repeated.
   *
   * A token needs the scope `jobs:write`.
   *
   * `POST /v1/jobs/{id}/cancel`
   */
  cancelJob: Method<"cancelJob">;
  /**
   * List your data sets.
   *
   * Oldest first, with the storage that all of them take.
   *
   * A token needs the scope `datasets:read`.
   *
   * `GET /v1/datasets`
   */
  listDatasets: Method<"listDatasets">;
  /**
   * Inspect a data set.
   *
   * What was inferred from its files, and which of its parts are stored.
   *
   * A token needs the scope `datasets:read`.
   *
   * `GET /v1/datasets/{id}`
   */
  getDataset: Method<"getDataset">;
  /**
   * Delete a data set.
   *
   * Finished or not. A running study that has yet to read it reports that day as failed.
   *
   * A token needs the scope `datasets:write`.
   *
   * `DELETE /v1/datasets/{id}`
   */
  deleteDataset: Method<"deleteDataset">;
  /**
   * Check that the service answers.
   *
   * Needs no key and does no work.
   *
   * `GET /v1/health`
   */
  health: Method<"health">;
  /**
   * Read the limits in force.
   *
   * Limits count bytes and work, never time. A request past one is refused before its work starts.
   *
   * `GET /v1/limits`
   */
  limits: Method<"limits">;
  /**
   * Make a token for a client app.
   *
   * A token acts for the key's tenant, within its scopes and until it expires, so that a browser never holds the key. One made with `jobId` reads that job alone and may stand in a link as `?token=`. Withdrawing a key withdraws its tokens.
   *
   * `POST /v1/tokens`
   */
  createToken: Method<"createToken">;
}
