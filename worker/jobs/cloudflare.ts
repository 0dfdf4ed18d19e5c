import type { Env } from "../env.ts";
import type { Services } from "../services.ts";

export type JobBindings = Record<never, never>;

export function cloudflareServices(_env: Env): Services {
  return {};
}
