import { Allowance } from "../../market/allowance.ts";
import type { Tape, TapeInfo } from "../../market/tape/tape.ts";
import type { TedContext } from "../analyse.ts";
import type { TedScan } from "../scan.ts";

export interface Source {
  readonly info: TapeInfo;
  open(): Tape | Promise<Tape>;
}

/** One day of the asset's book, with the sponsor's own quotes if they are what is checked. */
export interface Day extends Source {
  readonly dataset?: string;
  readonly date?: string;
  readonly sponsor?: Source;
}

/** A level of the liquidity measure. A spread's is in ticks of `tick`, which another tape's prices may not share. */
export interface Threshold {
  readonly value: number;
  readonly tick?: number;
}

export function thresholdOn({ tick }: TapeInfo, threshold: Threshold): number {
  return threshold.tick === undefined
    ? threshold.value
    : Number(((threshold.value * threshold.tick) / tick).toPrecision(12));
}

/** Reads a tape through once, for the scan's present pass. */
export async function runPass(
  scan: TedScan,
  tape: Tape,
  { reserve }: TedContext,
  afterBlock?: () => void,
): Promise<void> {
  const allowance = new Allowance(reserve);
  for (let index = 0; index < tape.blockCount; index++) {
    scan.read(await tape.block(index));
    afterBlock?.();
    await allowance.cover(scan.bytes);
  }
  scan.endPass();
  afterBlock?.();
  allowance.release();
}
