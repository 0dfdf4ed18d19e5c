import type { JobBindings } from "./jobs/cloudflare.ts";

export interface Env extends JobBindings {
  /** "local" turns the keys off. Only `npm start` sets it. */
  readonly EBB_MODE?: string;
  /** A secret: `tenant:key` pairs, apart by commas. */
  readonly EBB_KEYS?: string;
  /** Origins whose pages may call, apart by commas. */
  readonly EBB_ORIGINS?: string;
  readonly BLOBS: R2Bucket;
  readonly TENANT_RATE: RateLimit;
  readonly STRANGER_RATE: RateLimit;
}
