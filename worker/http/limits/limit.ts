export const MB = 1_000_000;

export interface Limit {
  /** On Cloudflare, and under `npm start`. */
  readonly worker: number;
  /** In the caller's own process, through `ebb/local`. */
  readonly machine: number;
  readonly meaning: string;
}

export const limit = (worker: number, machine: number, meaning: string): Limit => ({ worker, machine, meaning });
