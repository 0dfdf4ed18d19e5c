/** What the stateful routes need: on Cloudflare, Durable Objects and R2; in-process, plain memory. */
export type Services = Record<never, never>;
