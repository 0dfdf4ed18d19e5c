import { afterAll } from "vitest";
import { startWorker } from "./worker.ts";

/** A Worker for one test file: `const { ebb, fetch, post } = await served();` */
export async function served(options) {
  const worker = await startWorker(options);
  afterAll(worker.stop);
  return worker;
}
