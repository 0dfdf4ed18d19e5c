import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * The most memory that the isolate keeps alive while `work` runs, in bytes above its idle level: the JavaScript heap,
 * array buffers and wasm. The inspector samples between tasks, so a peak inside one unbroken computation is seen only
 * through the garbage it leaves, with `collect: false`. The worker must be started with `inspect: true`.
 */
export async function peakMemory(worker, work, { collect = true, everyMs = 20 } = {}) {
  const address = await worker.miniflare.getInspectorURL();
  const socket = new WebSocket(new URL("/core:user:ebb", address));
  await once(socket, "open");
  const waiting = new Map();
  socket.addEventListener("message", ({ data }) => {
    const { id, result } = JSON.parse(data);
    waiting.get(id)?.(result);
  });
  const ask = (method) =>
    new Promise((resolve) => {
      waiting.set(waiting.size + 1, resolve);
      socket.send(JSON.stringify({ id: waiting.size, method }));
    });
  const sample = async (afterCollecting) => {
    if (afterCollecting) await ask("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize = 0, embedderHeapUsedSize = 0 } = await ask("Runtime.getHeapUsage");
    return usedSize + backingStorageSize + embedderHeapUsedSize;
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
