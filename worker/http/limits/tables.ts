import { type Limit, limit, MB } from "./limit.ts";

export const tables = {
  textBytes: limit(600 * MB, 100_000 * MB, "One file, once decompressed"),
  freeBytes: limit(100 * MB, 100_000 * MB, "What a compressed file may expand to, however small it is"),
  expansion: limit(200, 100_000, "Beyond that, the bytes that each byte sent may expand to"),
  jsonFileBytes: limit(3 * MB, 150 * MB, "A table uploaded as a JSON file, once decompressed"),
  lineBytes: limit(1 * MB, 16 * MB, "One row of a file"),
  columns: limit(2000, 20_000, "Columns of a table"),
  cells: limit(8_000_000, 400_000_000, "Rows × columns of a table, counting only the columns that the call uses"),
  coefficients: limit(400, 2000, "Columns of one formula's design, with each factor spread over its levels"),
  designWork: limit(8e9, 1e13, "Rows × coefficients² of one formula"),
  subsetTerms: limit(64, 100, "Terms that best subsets chooses among"),
  subsetWork: limit(1e10, 4e11, "Arithmetic of one search for best subsets"),
  quantileWork: limit(2e10, 1e13, "Arithmetic of the quantile regressions of one call"),
} satisfies Record<string, Limit>;
