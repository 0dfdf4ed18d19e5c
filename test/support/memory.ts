import { once } from "node:events";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

// The inspector neither counts wasm memory nor collects garbage on demand, so a module around the bundle does both.
const probe = (main) => `
import worker from "./${main}";
export * from "./${main}";
const memories = [];
WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct(Memory, options) {
    const memory = new Memory(...options);
    memories.push(new WeakRef(memory));
    return memory;
  },
});
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, options) {
    const instance = new Instance(...options);
    const { memory } = instance.exports;
    if (memory && memory !== options[1]?.env?.memory) memories.push(new WeakRef(memory));
    return instance;
  },
});
export default {
  fetch(request, ...rest) {
    const { pathname, search } = new URL(request.url);
    if (pathname !== "/memory-probe") return worker.fetch(request, ...rest);
    // The second collection waits for the first one's sweep of array buffers.
    if (search) gc(), gc();
    return Response.json(memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0));
  },
};`;

export function withMemoryProbe({ modulesRoot, modules }) {
  const wrapper = {
    type: "ESModule",
    path: `${modulesRoot}/memory-probe.js`,
    contents: probe(basename(modules[0].path)),
  };
  return { modulesRoot, modules: [wrapper, ...modules] };
}

/**
 * The most memory that the isolate holds while `work` runs, in bytes above its idle level: the JavaScript heap, array
 * buffers and wasm. Samples fall between tasks, so a peak inside one unbroken computation is seen only through the
 * garbage it leaves, with `collect: false`. The worker must be started with `inspect: true`.
 */
export async function peakMemory(worker, work, { collect = true, everyMs = 20 } = {}) {
  const socket = new WebSocket(new URL("/core:user:ebb", await worker.miniflare.getInspectorURL()));
  await once(socket, "open");
  let [id, answered] = [0];
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if (message.id === id) answered(message.result);
  });
  const sample = async (afterCollecting) => {
    const wasm = await (await worker.fetch(`/memory-probe${afterCollecting ? "?collect" : ""}`)).json();
    const { usedSize, backingStorageSize, embedderHeapUsedSize } = await new Promise((resolve) => {
      answered = resolve;
      socket.send(JSON.stringify({ id: ++id, method: "Runtime.getHeapUsage" }));
    });
    return usedSize + backingStorageSize + embedderHeapUsedSize + wasm;
  };

  const idle = await sample(true);
  let [peak, running] = [idle, true];
  const watching = (async () => {
    while (running) {
      peak = Math.max(peak, await sample(collect));
      await sleep(everyMs);
    }
  })();
  try {
    await work();
  } finally {
    running = false;
    await watching;
    peak = Math.max(peak, await sample(collect));
    socket.close();
  }
  return { bytes: peak - idle, idleBytes: idle };
}
