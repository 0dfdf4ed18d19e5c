import type { Host } from "../jobs/host.ts";

/** A tenant's data sets. */
export class Catalogue {
  readonly host: Host;

  constructor(host: Host) {
    this.host = host;
  }
}
