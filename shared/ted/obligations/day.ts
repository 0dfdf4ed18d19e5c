import { Clock, DAY } from "../../market/clock.ts";
import type { Tape, TapeInfo } from "../../market/tape/tape.ts";
import { type Window, type WindowOptions, windowOf } from "../../market/window.ts";
import { significant } from "../../numerics/rounding.ts";

export interface Source {
  readonly info: TapeInfo;
  /** A file was bounded as it was read, so only a stored day's work is counted. */
  readonly dataset?: string;
  open(): Tape | Promise<Tape>;
}

export const sourceOf = (tape: Tape): Source => ({ info: tape.info, open: () => tape });

/** One day of the asset's book, with the sponsor's own quotes if they are what is checked. */
export interface JudgedDay extends Source {
  readonly asset?: string;
  readonly date?: string;
  readonly currency?: string;
  readonly isTickGiven?: boolean;
  readonly sponsor?: Source;
  /** There is no market's tape, and the sponsor's stands in for it. */
  readonly isSponsorAlone?: boolean;
}

/** A sponsor may arrive late or leave early, so the hours that are asked for are not cut to its own file's. */
export function windowOfDay({ info, isSponsorAlone }: JudgedDay, options: WindowOptions): Window {
  if (!isSponsorAlone) return windowOf(info, options);
  const clock = new Clock(info);
  const first = options.start === undefined ? info.first : clock.at(0);
  const last = options.end === undefined ? info.last : Math.max(info.last, clock.at(DAY) - 1);
  return windowOf({ ...info, first, last }, options);
}

/** A level of the liquidity measure. A spread's is in ticks of `tick`, which another tape's prices may not share. */
export interface Threshold {
  readonly value: number;
  readonly tick?: number;
}

export function thresholdOn({ tick }: TapeInfo, threshold: Threshold): number {
  return threshold.tick === undefined ? threshold.value : significant((threshold.value * threshold.tick) / tick, 12);
}
