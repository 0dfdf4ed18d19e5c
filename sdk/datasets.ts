import type { Methods } from "./generated/methods.ts";

export type DatasetHelpers = Record<never, never>;

export function datasetHelpers(_api: Methods): DatasetHelpers {
  return {};
}
