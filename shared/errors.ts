/** Where in a request the fault lies: an option, or a place in an uploaded file. Lines count from 1. */
export interface Place {
  readonly field?: string;
  readonly file?: string;
  readonly line?: number;
  /** A column's name, or its position from 1 where it has none. */
  readonly column?: string | number;
}

/** The caller's input cannot be used. The message says what is wrong, then how to mend it. */
export class InputError extends Error {
  readonly place: Place;

  constructor(message: string, place: Place = {}) {
    super(message);
    this.place = place;
  }
}

/** The input is sound, but asks for more bytes or work than a stated limit allows. */
export class LimitError extends InputError {
  readonly kind: "size" | "work";

  constructor(kind: "size" | "work", message: string, place: Place = {}) {
    super(message, place);
    this.kind = kind;
  }
}
