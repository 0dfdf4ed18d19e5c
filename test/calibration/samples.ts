import { eventsOfTable } from "../../shared/calibration/events/from-table.ts";
import { Table, textColumn } from "../../shared/table/table.ts";

/** Posted columns as the estimators take them. */
export function sampleOf({ type, ...numbers }, options = {}) {
  return eventsOfTable(Table.of({ ...numbers, ...(type && { type: textColumn(type) }) }), options);
}

export function csvOf(columns) {
  const names = Object.keys(columns);
  const rows = columns[names[0]].map((_, row) => names.map((name) => columns[name][row]).join());
  return `${names.join()}\n${rows.join("\n")}\n`;
}
