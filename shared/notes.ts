/** What a reader should know beside an answer's numbers. */
import type { Remedy } from "./errors.ts";

export interface Note {
  /** In kebab case. Programs rely on it, so it outlives any wording. */
  readonly code: string;
  /** A warning changes how the result should be read. */
  readonly severity: "info" | "warning";
  readonly message: string;
  readonly remedy?: Remedy;
}

const noteOf =
  (severity: Note["severity"]) =>
  (code: string, message: string, remedy?: Remedy): Note => ({ code, severity, message, ...(remedy && { remedy }) });

export const info = noteOf("info");
export const warning = noteOf("warning");

/** The notes whose conditions hold: `notesAmong(isCut && warning(…), …)`. */
export const notesAmong = (...cases: (Note | false | undefined)[]): Note[] => cases.filter((note) => !!note);

/** The same notes, each opened with what it is about. */
export const notesAbout = (subject: string, notes: readonly Note[]): Note[] =>
  notes.map((note) => ({ ...note, message: `${subject}: ${note.message}` }));
