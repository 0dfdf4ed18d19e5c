import type { Attributes } from "./xml.ts";

/** Of a string or a style that is kept, beside its text. */
const ENTRY_BYTES = 50;
const DAY_MS = 86_400_000;

type Shown = "number" | "date" | "time";

/** By the ids of the built-in formats, and by any other's letters outside quotes and brackets. */
function shownBy(id: number, code?: string): Shown {
  if (code === undefined) {
    const isWithin = (from: number, to: number): boolean => id >= from && id <= to;
    if (isWithin(18, 22) || isWithin(32, 35) || isWithin(45, 47)) return "time";
    return (isWithin(14, 36) && !isWithin(23, 26)) || isWithin(50, 58) ? "date" : "number";
  }
  const letters = code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*]|[\\_*]./g, "");
  return /[hs]/i.test(letters) ? "time" : /[dmy]/i.test(letters) ? "date" : "number";
}

/** What a sheet's cells refer to. */
export class Workbook {
  readonly strings: string[] = [];
  readonly #styles: Shown[] = [];
  bytes = 0;
  /** The serial number of 1 January 1970. */
  #epoch = 25_569;
  readonly #visibleIds: string[] = [];
  readonly #targets = new Map<string, string>();
  readonly #formats = new Map<number, string>();
  #inCellStyles = false;
  readonly #string = new RichText();

  /** In lower case, since the names of parts have none. A sheet that is one chart has no cells. */
  get sheetPath(): string | undefined {
    const target = this.#visibleIds.map((id) => this.#targets.get(id)).find(Boolean);
    return target?.toLowerCase().replace(/^(\/?xl\/|\.\/)?/, "xl/");
  }

  open = (tag: string, attributes: Attributes): void => {
    const { state = "visible", date1904, numFmtId, formatCode = "", Id, Type = "", Target = "" } = attributes;
    if (/^(xf|numFmt|sheet|Relationship)$/.test(tag)) this.bytes += ENTRY_BYTES + formatCode.length + Target.length;
    if (tag === "workbookPr" && (date1904 === "1" || date1904 === "true")) this.#epoch = 24_107;
    else if (tag === "sheet" && state === "visible")
      this.#visibleIds.push(
        Object.entries(attributes)
          .find(([key]) => key.endsWith(":id"))?.[1]
          .slice(0, 255) ?? "",
      );
    else if (tag === "Relationship" && !Type.endsWith("/chartsheet")) this.#targets.set(Id, Target);
    else if (tag === "numFmt") this.#formats.set(Number(numFmtId), formatCode);
    else if (tag === "cellXfs") this.#inCellStyles = true;
    else if (tag === "xf" && this.#inCellStyles)
      this.#styles.push(shownBy(Number(numFmtId), this.#formats.get(Number(numFmtId))));
  };

  close = (tag: string, text: string): void => {
    this.#string.close(tag, text);
    if (tag === "cellXfs") this.#inCellStyles = false;
    if (tag === "t" || tag === "si") this.bytes += ENTRY_BYTES + 2 * text.length;
    if (tag === "si") this.strings.push(this.#string.take());
  };

  spell(number: number, style: number): string {
    const shown = this.#styles[style] ?? "number";
    // A number past 2⁵³ has lost digits, which its exponent shows.
    if (shown === "number") return Math.abs(number) > 2 ** 53 ? number.toExponential() : String(number);
    // Excel keeps milliseconds, as a fraction of a day.
    const spelt = new Date(Math.round(number * DAY_MS) - this.#epoch * DAY_MS).toJSON() ?? "";
    if (shown === "date" && Number.isInteger(number)) return spelt.slice(0, 10);
    return number < 1 ? spelt.slice(11, -1) : spelt.slice(0, -1).replace("T", " ");
  }
}

/** What XML cannot hold is spelt by its code, as `_x000D_` for a carriage return (ST_Xstring). */
export const unescaped = (text: string): string =>
  text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

/** A string in runs, without its phonetic reading. */
export class RichText {
  #runs: string[] = [];

  close(tag: string, text: string): void {
    if (tag === "t") this.#runs.push(unescaped(text));
    else if (tag === "rPh") this.#runs.pop();
  }

  take(): string {
    return this.#runs.splice(0).join("");
  }
}
