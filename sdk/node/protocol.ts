/** A thread is given each request or slice with a port of its own. These are the calls that go over it. */
import type { Blobs } from "../../worker/jobs/blobs.ts";
import type { Read } from "./bodies.ts";
import type { Settings } from "./settings.ts";

interface Head {
  readonly headers: [string, string][];
  readonly hasBody: boolean;
}

/** A message and its reply, packed as `worker/jobs/remote.ts` does, so that the caller's errors arrive whole. */
export type Exchange = (message: Uint8Array) => Promise<Uint8Array>;

export type ThreadCalls = {
  fetch(settings: Settings, request: Head & { url: string; method: string }): Promise<Head & { status: number }>;
  /** Of the answer's body. */
  read: Read;
  /** The caller has left. Answers once the work has stopped. */
  leave(): Promise<void>;
  slice(settings: Settings, message: Uint8Array): Promise<Uint8Array>;
};

export type HomeCalls = {
  /** Of the request's body. */
  read: Read;
  /** Reaches the objects, and writes the blobs. */
  store: Exchange;
  /** Apart from `store`, so that its bytes are moved and not packed. */
  blob: Blobs["get"];
};
