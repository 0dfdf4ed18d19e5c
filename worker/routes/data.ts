import { InputError } from "../../shared/errors.ts";
import type { ReadOptions } from "../../shared/table/limits.ts";
import { readTable } from "../../shared/table/read.ts";
import type { Table } from "../../shared/table/table.ts";
import type { Call } from "../http/operation.ts";

/** The table of an operation whose one file is `data`, with only the columns to keep. */
export async function readData({ uploads, limits, reserve }: Call<unknown>, keep: ReadOptions["keep"]): Promise<Table> {
  let table: Table | undefined;
  for await (const upload of uploads) table = await readTable(upload, { limits: limits.tables, reserve, keep });
  if (table) return table;
  const ways = 'Put it in the JSON, as {"data": {"x": [1, 2]}}, or upload a file with -F data=@table.csv.';
  throw new InputError(`The table is missing. ${ways}`, { field: "data" });
}
