/** Whether 0 and −1 mark an empty side, as in most feeds, or are prices, as in a calendar spread's. */
import { InputError } from "../../errors.ts";
import type { Signs } from "../tape/tape.ts";
import type { Reading } from "./feed.ts";

const isNines = (price: number): boolean => price <= -99 && /^-9+$/.test(String(price));
export const isMark = (price: number): boolean => price === 0 || price === -1 || isNines(price);
export const isNegativePrice = (price: number): boolean => price < 0 && price > -Infinity && !isMark(price);

/** Takes a price below zero. A live feed's past cannot be read again, so it is not asked about. */
export function turnSigned(signs: Signs, { options, cells }: Reading, row: number): void {
  if (options.signed === false || signs.isSigned) return;
  signs.isSigned = true;
  if (!signs.hasDoubtfulMarks || options.isEndless) return;
  const fault = `The prices of ${cells.file} go below zero, after rows whose 0 or -1 was taken for an empty side.`;
  const remedy = "Set signed to true if those are prices, or to false if they are empty sides.";
  throw new InputError(`${fault} ${remedy}`, { ...cells.place(row), field: "signed" });
}

/** Of a price that `isMark`. Even where prices go below zero, −999 is one only near the other side's. */
export function marksEmptySide(signs: Signs, price: number, size: number, opposite: number): boolean {
  if (isNines(price)) return !(signs.isSigned && Math.abs(price - opposite) < -price / 2);
  signs.hasDoubtfulMarks ||= !signs.isSigned && size !== 0;
  return !signs.isSigned;
}
