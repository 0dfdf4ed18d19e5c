import Papa from "papaparse";
import type { Column, Table } from "./table.ts";

const CELLS_PER_PIECE = 8192;

// A spreadsheet runs text that opens with one of these as a formula. Numbers are written apart and keep their sign.
const csvText = (text: string): string => Papa.unparse([[text]], { escapeFormulae: /^[=+\-@\t\r]/ });

interface Spelling {
  readonly missing: string;
  readonly text: (level: string) => string;
  /** What stands before the cell of the given column. */
  readonly before: (name: string, index: number) => string;
  readonly rowEnd: string;
  readonly betweenRows: string;
}

/** Rows as text, a bounded piece at a time and without row objects, so a long table is never held twice. */
function* spellRows(table: Table, spelling: Spelling): Generator<string> {
  const columns: Column[] = [...table.columns.values()];
  const prefixes = table.names.map(spelling.before);
  const rowsPerPiece = Math.ceil(CELLS_PER_PIECE / columns.length);
  for (let first = 0; first < table.rowCount; first += rowsPerPiece) {
    let piece = "";
    for (let row = first; row < Math.min(first + rowsPerPiece, table.rowCount); row++) {
      if (row > 0) piece += spelling.betweenRows;
      for (let j = 0; j < columns.length; j++) {
        const { values, levels } = columns[j];
        const value = values[row];
        piece += prefixes[j];
        if (!Number.isFinite(value)) piece += spelling.missing;
        else piece += levels ? spelling.text(levels[value]) : value;
      }
      piece += spelling.rowEnd;
    }
    yield piece;
  }
}

export function* writeJsonRows(table: Table): Generator<string> {
  yield "[";
  yield* spellRows(table, {
    missing: "null",
    text: JSON.stringify,
    before: (name, index) => `${index === 0 ? "{" : ","}${JSON.stringify(name)}:`,
    rowEnd: "}",
    betweenRows: ",",
  });
  yield "]";
}

export function* writeCsv(table: Table, { header = true } = {}): Generator<string> {
  if (header) yield `${table.names.map(csvText).join(",")}\n`;
  yield* spellRows(table, {
    missing: "",
    text: (level) => (/^\w*$/.test(level) ? level : csvText(level)),
    before: (_, index) => (index === 0 ? "" : ","),
    rowEnd: "\n",
    betweenRows: "",
  });
}
