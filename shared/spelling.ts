/** Numbers as messages, charts and reports spell them. */
import { significant } from "./numerics/rounding.ts";

/** With commas between thousands. `toLocaleString` would load the locale's data, which slows the command's start. */
export const grouped = (value: number): string => String(value).replace(/(?<!\..*)\B(?=(\d{3})+(\.|$))/g, ",");

export const brief = (value: number): string => grouped(significant(value, 3));

export const percent = (share: number, digits = 6): string => `${significant(100 * share, digits)}%`;

export function duration(ms: number): string {
  const size = Math.abs(ms);
  return size >= 600_000 ? `${brief(ms / 60_000)} min` : size >= 1000 ? `${brief(ms / 1000)} s` : `${brief(ms)} ms`;
}
