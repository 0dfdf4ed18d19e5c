/** JSON text cut into messages as it streams: the lines of a capture, or the rows in a document's list. */
import { InputError, LimitError } from "../../../errors.ts";
import type { Chunks } from "../../chunks.ts";
import type { ReadOptions } from "../../limits.ts";
import { FIX_START, FixLine, isFix } from "./fix.ts";
import { parseExactly } from "./values.ts";

export interface Message {
  readonly text: string;
  /** In a document, the number of the row. */
  readonly line: number;
  /** The time that a recorder wrote before the JSON. */
  readonly stamp?: string;
  /** It is a document with no list of rows in it, and may be a table of columns. */
  readonly isWhole?: boolean;
}

const PIECE_BYTES = 2 ** 17;
const STAMP = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?|\d{10,19}(?:\.\d+)?/;
const MESSAGE_START = new RegExp(`${/\{\s*["}]|\[\s*(\d+,\s*)?[{["]/.source}|${FIX_START.source}`);
export const STAMPED_LINE = new RegExp(
  `^[^"{\\n]{0,80}?(?:${STAMP.source})[^"{\\n]{0,120}(\\{\\s*"|\\[\\d+,\\s*\\[)`,
  "m",
);

export const malformed = (file: string, fault: string, line?: number): InputError =>
  new InputError(`The file ${file} is malformed JSON: ${fault}. Correct or remove it.`, { file, line });

export function parsed({ text, line, isWhole }: Message, file: string): unknown {
  if (isFix(text)) return new FixLine(text, { file, line });
  try {
    return parseExactly(text);
  } catch (error) {
    const { message } = error as Error;
    throw isWhole ? malformed(file, message) : malformed(file, `in row ${line}, ${message}`, line);
  }
}

async function* textOf(chunks: Chunks, file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const text = decoder.decode(chunk.subarray(at, at + PIECE_BYTES), { stream: true });
      if (text.includes("\uFFFD"))
        throw new InputError(`The file ${file} holds text that is not UTF-8. Save it in UTF-8.`, { file });
      yield text;
    }
  }
  yield "\n";
}

function checkLength(length: number, file: string, { limits }: ReadOptions): void {
  if (length <= limits.jsonFileBytes) return;
  const fault = `The file ${file} has a line, row or table of columns of more than ${limits.jsonFileBytes / 1e6} MB of JSON.`;
  throw new LimitError(
    "size",
    `${fault} Write one object for each row, or upload it as CSV, which may be far larger.`,
    {
      file,
    },
  );
}

/** Among stamped lines, those with no JSON or FIX are the recorder's own remarks. */
export async function* linesOf(
  chunks: Chunks,
  file: string,
  isStamped: boolean,
  options: ReadOptions,
): AsyncGenerator<Message[]> {
  let [cut, line] = ["", 0];
  for await (const piece of textOf(chunks, file)) {
    const lines = piece.split("\n");
    lines[0] = cut + lines[0];
    for (const { length } of lines) checkLength(length, file, options);
    cut = lines.pop() as string;
    const messages: Message[] = [];
    for (const text of lines) {
      line++;
      const start = text.search(isStamped ? MESSAGE_START : /\S/);
      if (start >= 0) messages.push({ text: text.slice(start), line, stamp: STAMP.exec(text.slice(0, start))?.[0] });
    }
    yield messages;
  }
}

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\[]{}'].map((mark) =>
  mark.charCodeAt(0),
);

/** Finds the objects in a document's outermost list. Documents may follow each other, as a query's pages do. */
class DocumentScanner {
  readonly #file: string;
  /** For each open bracket outside a row, whether it is a list's. */
  readonly #open: boolean[] = [];
  #depthInRow = 0;
  #inString = false;
  #isEscaped = false;
  /** Since the last row began or ended. */
  #text = "";
  /** The document so far, with {} for each run of rows. */
  #wrapping = "";
  #runs = 0;
  #rows = 0;

  constructor(file: string) {
    this.#file = file;
  }

  get heldLength(): number {
    return this.#text.length + this.#wrapping.length;
  }

  scan(piece: string): Message[] {
    const messages: Message[] = [];
    let from = 0;
    const textUpTo = (end: number): string => {
      const text = this.#text + piece.slice(from, end);
      [this.#text, from] = ["", end];
      return text;
    };
    for (let at = 0; at < piece.length; at++) {
      const code = piece.charCodeAt(at);
      if (this.#inString) {
        this.#inString = this.#isEscaped || code !== QUOTE;
        this.#isEscaped = !this.#isEscaped && code === BACKSLASH;
      } else if (code === QUOTE) this.#inString = true;
      else if (code === OPEN_OBJECT || code === OPEN_LIST) {
        if (this.#depthInRow > 0) this.#depthInRow++;
        else if (code === OPEN_OBJECT && this.#open.at(-1)) this.#beginRow(textUpTo(at));
        else this.#open.push(code === OPEN_LIST);
      } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
        if (this.#depthInRow === 0) {
          this.#open.pop();
          if (this.#open.length === 0) messages.push(...this.#endDocument(textUpTo(at + 1)));
        } else if (--this.#depthInRow === 0) messages.push({ text: textUpTo(at + 1), line: ++this.#rows });
      }
    }
    this.#text += piece.slice(from);
    return messages;
  }

  end(): void {
    if (this.#open.length > 0 || this.#text.trim() !== "") throw malformed(this.#file, "its end is cut short");
  }

  #beginRow(before: string): void {
    this.#depthInRow = 1;
    if (this.#runs > 0 && before.trim() === ",") return;
    this.#wrapping += `${before}{}`;
    this.#runs++;
  }

  #endDocument(after: string): Message[] {
    const [file, runs] = [this.#file, this.#runs];
    const whole = { text: this.#wrapping + after, line: this.#rows + 1, isWhole: true };
    [this.#wrapping, this.#runs] = ["", 0];
    // A query's last page may be empty.
    if (runs === 0) return this.#rows > 0 && /\[\s*]/.test(after) ? [] : [whole];
    parsed(whole, file);
    if (runs === 1 && /\[\s*\{}\s*]/.test(whole.text)) return [];
    const lists = [...whole.text.matchAll(/"([^"]{0,60})"\s*:\s*\[\s*\{}/g)].slice(0, 10).map(([, key]) => key);
    const fault =
      lists.length > 1
        ? `holds several lists of rows: ${lists.join(", ")}. Send one`
        : "has a row that is not an object. Correct or remove it";
    throw new InputError(`The file ${file} ${fault}.`, { file });
  }
}

export async function* rowsOfDocuments(chunks: Chunks, file: string, options: ReadOptions): AsyncGenerator<Message[]> {
  const scanner = new DocumentScanner(file);
  for await (const piece of textOf(chunks, file)) {
    const messages = scanner.scan(piece);
    checkLength(scanner.heldLength, file, options);
    for (const { text } of messages) checkLength(text.length, file, options);
    yield messages;
  }
  scanner.end();
}
