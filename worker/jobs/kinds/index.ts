import type { JobKind } from "../kind.ts";
import { fluxKind } from "./flux.ts";
import { studyKind } from "./study.ts";
import { sweepKind } from "./sweep.ts";

export const kinds: readonly JobKind[] = [sweepKind, studyKind, fluxKind];

export function kindNamed(name: string): JobKind {
  const kind = kinds.find((each) => each.name === name);
  if (!kind) throw new Error(`No kind of job is named ${name}`);
  return kind;
}
