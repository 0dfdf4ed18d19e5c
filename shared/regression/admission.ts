import { LimitError } from "../errors.ts";

/** Refuses a fit that would run out of work even if it went well. `fewer` names what its work grows with. */
export function requireWork(needed: number, limit: number, fewer: string): void {
  if (needed <= limit) return;
  const fault = `This fit needs about ${needed.toPrecision(2)} units of work, and the limit is ${limit.toPrecision(2)}.`;
  throw new LimitError("work", `${fault} Use fewer ${fewer}.`, { remedy: "own-machine" });
}

/** `counted` says how the terms came to so many coefficients. */
export function requireCoefficients(size: number, limit: number, counted: string): void {
  if (size <= limit) return;
  const message = `The fit has ${size} coefficients, ${counted}, and the limit is ${limit}. Use fewer terms.`;
  throw new LimitError("work", message, { field: "formula", remedy: "own-machine" });
}
