/** A chart of an answer as SVG text, drawn in the Worker. */
import { DOMParser } from "linkedom/worker";
import { InputError, LimitError } from "../../shared/errors.ts";
import type { Reserve } from "../../shared/memory.ts";
import { Table } from "../../shared/table/table.ts";
import { type Dom, drawFigure } from "./figure.ts";
import { chartsOf } from "./index.ts";

/** XML has no way to write control characters, which a column's name might hold. */
const withoutControls = (svg: string): string => svg.replace(/[^\P{Cc}\t\n\r]|[\uFFFE\uFFFF]/gu, "\uFFFD");

/** The answer as JSON would give it. A table becomes rows only if the chart reads it. */
function withRows(answer: object, mostCells: number): object {
  const rows = new Map<Table, object[]>();
  return new Proxy(answer, {
    get(target, name) {
      const value: unknown = Reflect.get(target, name);
      if (!(value instanceof Table)) return value === undefined ? value : JSON.parse(JSON.stringify(value));
      if (value.rowCount * value.columns.size > mostCells) {
        throw new LimitError(
          "size",
          `The ${String(name)} table is too long to draw. Ask for less, or draw it from format=csv.`,
        );
      }
      return rows.get(value) ?? rows.set(value, value.toJSON()).get(value);
    },
  });
}

// An XML document, whose serializer escapes all text: in HTML that of a <title> would be written raw.
const blankDocument = (): Dom => new DOMParser().parseFromString("<svg/>", "image/svg+xml");

const BYTES_PER_CELL = 40;

/** The named chart, or else the first that the answer allows. */
export async function drawSvg(
  id: string,
  answer: object,
  name: string | undefined,
  mostCells: number,
  reserve: Reserve,
): Promise<string> {
  const cells = Object.values(answer).reduce(
    (sum, value) => sum + (value instanceof Table ? value.rowCount * value.columns.size : 0),
    0,
  );
  await reserve(BYTES_PER_CELL * Math.min(cells, mostCells));
  const [charts, shown, reasons] = [chartsOf(id), withRows(answer, mostCells), [] as string[]];
  for (const chart of name ? [name] : Object.keys(charts)) {
    const drawing = await charts[chart](shown as never);
    if (typeof drawing !== "string") return withoutControls(drawFigure(drawing, blankDocument()).outerHTML);
    reasons.push(`This answer has no ${chart} chart. ${drawing}`);
  }
  throw new InputError(reasons[0], { field: "chart" });
}
