import type { Limits } from "../http/limits.ts";
import type { MemoryPool } from "../http/memory.ts";
import type { Services } from "../services.ts";

export function inProcessServices(_limits: Limits, _memory: MemoryPool): Services {
  return {};
}
