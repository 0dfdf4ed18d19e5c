/** Droughts that open and close at one timestamp. They have no length, and a finer clock might have given them one. */
import type { Window } from "../market/window.ts";

export interface Instants {
  count: number;
  /** After the last row; false while the book cannot be judged. */
  isLiquid: boolean;
  openedAt?: number;
}

export const noInstants = (): Instants => ({ count: 0, isLiquid: false, openedAt: undefined });

/** Takes the measure after a row, less the threshold. */
export function seeExcess(instants: Instants, time: number, excess: number, { start, end }: Window): void {
  const isLiquid = excess <= 0;
  if (isLiquid === instants.isLiquid || time > end) return;
  if (isLiquid && time === instants.openedAt && time > start) instants.count++;
  instants.openedAt = excess > 0 ? time : undefined;
  instants.isLiquid = isLiquid;
}
