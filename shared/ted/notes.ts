/** What a reader of an analysis should know beside its numbers. */

import { MS } from "../market/clock.ts";
import type { TapeInfo } from "../market/tape/tape.ts";
import { FEW_ROWS } from "../market/tape/tick.ts";
import type { Analysis } from "./analyse.ts";
import { type TedOptions, wanted } from "./scan.ts";

type DayOptions = TedOptions & { readonly tick?: number };

function thresholdNotes({ results, scan }: Analysis): string[] {
  const cause = scan.measure.name === "xlm" ? "too thin for the cash amount" : "one-sided";
  const remedy = scan.measure.name === "xlm" ? "Lower cash or quantile" : "Lower quantile or narrow the window";
  return results.flatMap(({ quantile, threshold, summary }) => {
    if (!Number.isFinite(threshold)) {
      return `The threshold at the quantile ${quantile} is infinite, so it is null and nothing exceeds it: the book is ${cause} for too much of the time. ${remedy}.`;
    }
    if (summary.episodes > summary.censored) return [];
    return `No episode over the threshold ${threshold} is seen from start to end, so the summary's durations are null.`;
  });
}

function covariateNotes({ covariates }: Analysis, info: TapeInfo, options: TedOptions, hasIndex: boolean): string[] {
  if (covariates.length === 0) return [];
  const absent = wanted(options).filter((name) => !covariates.includes(name));
  const notes = ["A covariate is null where it is undefined: before five episodes have ended, or on an empty side."];
  if (absent.length > 0 && options.lags > 0) notes.push(`This feed cannot give the covariates ${absent.join(", ")}.`);
  if (!hasIndex && covariates.includes("indact")) {
    notes.push("No index feed was sent, so indact counts the stock's own messages.");
  }
  if (info.content === "levels" && info.details.includes("orderIds")) {
    notes.push("The feed does not show every order, so counts and ages of orders are estimates, and mostly low.");
  }
  return notes;
}

function feedNotes({ scan: { progress, window } }: Analysis, info: TapeInfo, options: DayOptions): string[] {
  const unobservedMs = (window.end - window.start - progress.observed) / MS;
  const cause = info.content === "series" ? "The series has no value" : "The book is crossed, halted or not yet known";
  const isTickInDoubt = options.tick === undefined && info.rows < FEW_ROWS && !Number.isInteger(Math.log10(info.tick));
  const notes = [
    isTickInDoubt && `The tick is taken to be ${info.tick}, from few prices. Give tick if it is another.`,
    (info.levels ?? Infinity) < options.levels &&
      `The feed shows ${info.levels} ${info.levels === 1 ? "level" : "levels"} a side, so depth and the covariates cover no more.`,
    unobservedMs > 0 && `${cause} for ${unobservedMs} ms of the window, which is left out.`,
    progress.strays > 0 && `Messages about an order that was not on the book: ${progress.strays}.`,
    Boolean(info.lateRows) && `Rows that were stamped before the row above, and given its time: ${info.lateRows}.`,
  ];
  return notes.filter((note) => note !== false);
}

export function notesOn(analysis: Analysis, info: TapeInfo, options: DayOptions, hasIndex: boolean): string[] {
  return [
    ...thresholdNotes(analysis),
    ...feedNotes(analysis, info, options),
    ...covariateNotes(analysis, info, options, hasIndex),
  ];
}
