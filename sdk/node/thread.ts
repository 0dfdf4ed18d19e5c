/** A worker thread's entry. It computes requests and slices, and leaves all that is stored to the thread that started it. */
import { setImmediate as pause } from "node:timers/promises";
import { type MessagePort, parentPort } from "node:worker_threads";
import { markDisposable } from "../../shared/table/chunks.ts";
import type { Blobs } from "../../worker/jobs/blobs.ts";
import type { SliceWork } from "../../worker/jobs/order.ts";
import { answerMessage, remote } from "../../worker/jobs/remote.ts";
import { type Post, servicesOver } from "../../worker/jobs/roles.ts";
import { computeSlice } from "../../worker/jobs/slice.ts";
import type { Services } from "../../worker/services.ts";
import { inParcels, streamOf } from "./bodies.ts";
import { Link } from "./link.ts";
import type { Exchange, HomeCalls, ThreadCalls } from "./protocol.ts";
import { answer, platformFor } from "./service.ts";
import type { Settings } from "./settings.ts";
import { webhooksFor } from "./webhooks.ts";

/** So the caller reads its file while this thread parses it. */
const PARCELS_AHEAD = 3;

function servicesAt(link: Link<HomeCalls>, settings: Settings): Services {
  const home: Exchange = (message) => link.ask("store", message);
  const get: Blobs["get"] = (key, range) => link.ask("blob", key, range);
  const { put, clear } = remote<Blobs>("blobs", home);
  const { post } = remote<{ post: Post }>("objects", home);
  const dial = (): never => {
    throw new Error("A monitor's sockets are served on the thread that hosts it");
  };
  return servicesOver(post, dial, { blobs: { get, put, clear }, outbound: webhooksFor(settings) });
}

/** Left to the collector, a large file's parcels set off a full collection after every few dozen. */
function ownParcel(parcel?: Uint8Array): Uint8Array | undefined {
  if (parcel) markDisposable(parcel);
  return parcel;
}

function serveTask(port: MessagePort): void {
  const caller = new AbortController();
  let answering: Promise<Response> | undefined;
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;

  const calls: ThreadCalls = {
    async fetch(settings, { url, hasBody, ...head }) {
      const body = hasBody ? streamOf(() => link.ask("read").then(ownParcel), PARCELS_AHEAD) : null;
      const request = new Request(url, { ...head, body, signal: caller.signal, duplex: "half" } as RequestInit);
      answering = answer(request, settings, servicesAt(link, settings));
      const response = await answering;
      reader = response.body?.getReader();
      return { status: response.status, headers: [...response.headers], hasBody: reader !== undefined };
    },
    read: inParcels(async () => (await reader?.read())?.value),
    async leave() {
      caller.abort();
      await answering;
      await reader?.cancel();
    },
    slice(settings, message) {
      const services = servicesAt(link, settings);
      const compute = (work: SliceWork): unknown => computeSlice({ ...platformFor(settings), services }, work, pause);
      return answerMessage({ slice: { compute } }, message);
    },
  };
  const link: Link<HomeCalls> = new Link(port, calls);
}

parentPort?.on("message", serveTask);
