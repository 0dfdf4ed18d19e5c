/** The worker threads, which all of a process's clients share. One is started only when the others are at work. */
import { MessageChannel, Worker } from "node:worker_threads";
import { inParcels, streamOf } from "./bodies.ts";
import { Link } from "./link.ts";
import { threadFile } from "./places.ts";
import type { HomeCalls, ThreadCalls } from "./protocol.ts";
import type { Settings } from "./settings.ts";

interface Thread {
  readonly worker: Worker;
  readonly tasks: Set<object>;
}

const pool = new Set<Thread>();

function start(): Thread {
  // The program's own flags, such as --input-type or a loader, are not for this file.
  const thread = { worker: new Worker(threadFile, { execArgv: [] }), tasks: new Set<object>() };
  thread.worker.on("error", (error) => {
    pool.delete(thread);
    console.error(error);
  });
  thread.worker.on("exit", () => pool.delete(thread));
  thread.worker.unref();
  pool.add(thread);
  return thread;
}

/** Links a task to the least busy thread, until `end` is called. */
function assign({ threads }: Settings, calls: HomeCalls): { link: Link<ThreadCalls>; end(): void } {
  const [idlest] = [...pool].slice(0, threads).sort((a, b) => a.tasks.size - b.tasks.size);
  const { worker, tasks } = pool.size < threads && idlest?.tasks.size !== 0 ? start() : idlest;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(port2, [port2]);
  const link = new Link<ThreadCalls>(port1, calls);
  tasks.add(link);
  return {
    link,
    end() {
      tasks.delete(link);
      link.close();
    },
  };
}

type Storage = Omit<HomeCalls, "read">;

export async function sliceOnThread(message: Uint8Array, settings: Settings, storage: Storage): Promise<Uint8Array> {
  const { link, end } = assign(settings, { ...storage, read: async () => undefined });
  return link.ask("slice", settings, message).finally(end);
}

export function fetchOnThread(request: Request, settings: Settings, storage: Storage): Promise<Response> {
  request.signal.throwIfAborted();
  const reader = request.body?.getReader();
  const { link, end } = assign(settings, { ...storage, read: inParcels(async () => (await reader?.read())?.value) });
  const leave = (): void => void link.ask("leave").then(end, end);
  const read = async (): Promise<Uint8Array | undefined> => {
    let bytes: Uint8Array | undefined;
    try {
      bytes = await link.ask("read");
      request.signal.throwIfAborted();
      return bytes;
    } finally {
      if (!bytes) end();
    }
  };
  const exchange = async (): Promise<Response> => {
    const head = { url: request.url, method: request.method, headers: [...request.headers], hasBody: !!reader };
    const { hasBody, ...init } = await link.ask("fetch", settings, head);
    if (!hasBody) end();
    return new Response(hasBody ? streamOf(read, 1, leave) : null, init);
  };
  return new Promise((resolve, reject) => {
    request.signal.addEventListener("abort", () => {
      reject(request.signal.reason);
      leave();
    });
    exchange().then(resolve, (error) => {
      reject(error);
      end();
    });
  });
}
