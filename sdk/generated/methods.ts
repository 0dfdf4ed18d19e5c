// Generated from the routes by `npm run generate`.

import type { Method } from "../types.ts";

export const routes = {
  health: {"method":"GET","path":"/v1/health"},
  limits: {"method":"GET","path":"/v1/limits"},
  createToken: {"method":"POST","path":"/v1/tokens"},
} as const;

export interface Methods {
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
