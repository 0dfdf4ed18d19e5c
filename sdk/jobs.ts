import type { Methods } from "./generated/methods.ts";
import type { Send } from "./transport.ts";

export type JobHelpers = Record<never, never>;

export function jobHelpers(_api: Methods, _send: Send): JobHelpers {
  return {};
}
