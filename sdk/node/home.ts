/** The objects and their storage. They stay on the client's own thread, which is the only one that writes. */
import { setImmediate as pause } from "node:timers/promises";
import { inProcessObjects, type Objects } from "../../worker/jobs/in-process.ts";
import type { SliceResult, SliceWork } from "../../worker/jobs/order.ts";
import { answerMessage, remote } from "../../worker/jobs/remote.ts";
import { servicesOver } from "../../worker/jobs/roles.ts";
import type { Turns } from "../../worker/jobs/turns.ts";
import type { Outbound } from "../../worker/monitors/outbound.ts";
import { Problem } from "../../worker/problem.ts";
import { type Folder, openFolder, prepareFolder } from "./folder/folder.ts";
import type { Exchange } from "./protocol.ts";
import { platformFor } from "./service.ts";
import type { Settings } from "./settings.ts";
import { sliceOnThread } from "./threads.ts";
import { webhooksFor } from "./webhooks.ts";

export interface Home extends Pick<Objects, "services"> {
  /** Answers another thread's call to the objects or the blobs. */
  readonly store: Exchange;
  close(): Promise<void>;
}

/** As many slices at once as there are threads, in the order in which they came. */
function turnsFor(threads: number): Pick<Turns, "take"> {
  const queue: (() => void)[] = [];
  let free = threads;
  return {
    async take(_job, work) {
      if (free-- <= 0) await new Promise<void>((resolve) => queue.push(resolve));
      try {
        return await work(pause);
      } finally {
        free++;
        queue.shift()?.();
      }
    },
  };
}

function homeOver(settings: Settings, folder?: Folder, guard: Pick<Settings, "keys"> = settings): Home {
  const webhooks: Outbound = {
    faultOf: (address) => webhooksFor(guard).faultOf(address),
    post: (...letter) => webhooksFor(guard).post(...letter),
  };
  const store: Exchange = (message) => answerMessage({ objects: { post }, blobs: services.blobs }, message);
  const { compute } = remote<{ compute(work: SliceWork): SliceResult }>("slice", (message) =>
    sliceOnThread(message, settings, { store, blob: (key, range) => services.blobs.get(key, range) }),
  );
  const threaded = settings.threads > 0 && { turns: turnsFor(settings.threads), delegate: compute };
  const { services, post, stop } = inProcessObjects(platformFor(settings), { storage: folder, webhooks, ...threaded });
  return { services, store, close: () => stop().then(folder?.close) };
}

interface Shared {
  readonly home: Promise<Home>;
  clients: number;
  /** Once any client has keys, every webhook is guarded. */
  keys?: string;
}

/** The clients of one folder in one process share its objects, until the last of them closes. */
const shared = new Map<string, Shared>();

export async function openHome(settings: Settings): Promise<Home> {
  if (settings.dir === undefined) return homeOver(settings);
  const dir = prepareFolder(settings.dir);
  const entry: Shared = shared.get(dir) ?? {
    home: openFolder(dir).then((folder) => homeOver(settings, folder, entry)),
    clients: 0,
  };
  entry.keys ??= settings.keys;
  shared.set(dir, entry);
  entry.clients++;
  const home = await entry.home.catch((error) => {
    shared.delete(dir);
    throw error;
  });
  const close = async (): Promise<void> => {
    if (--entry.clients > 0) return;
    shared.delete(dir);
    await home.close();
  };
  return { ...home, close };
}

/** Stands in for a home that could not be opened, so that each call to it is refused as any other would be. */
export function refusingHome(reason: Error): Home {
  const refuse = (): Promise<never> => Promise.reject(new Problem("conflict", reason.message));
  const blobs = { get: refuse, put: refuse, clear: refuse };
  return {
    services: servicesOver(refuse, refuse, { blobs, outbound: webhooksFor({}) }),
    store: (message) => answerMessage({ objects: { post: refuse }, blobs }, message),
    close: async () => {},
  };
}
