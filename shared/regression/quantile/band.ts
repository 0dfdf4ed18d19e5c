/** Cutting a band of rows out of a design. */
import { eachBlock, TallMatrix } from "../../numerics/tall-matrix.ts";
import type { Band } from "./simplex.ts";

export function rowLengths(matrix: TallMatrix): Float64Array {
  // Never 0, so that a row of zeros has a distance too.
  const squares = new Float64Array(matrix.rowCount).fill(1e-12);
  eachBlock([matrix], ([x], first, count) => {
    for (let j = 0; j < matrix.columnCount; j++) {
      const column = x.column(j);
      for (let i = 0; i < count; i++) squares[first + i] += column[i] * column[i];
    }
  });
  for (let i = 0; i < squares.length; i++) squares[i] = Math.sqrt(squares[i]);
  return squares;
}

export function gather(values: Float64Array, rows: Int32Array, first: number, into: Float64Array): Float64Array {
  for (let i = 0; i < rows.length; i++) into[i] = values[rows[i] - first];
  return into;
}

/** A copy of the given rows, and Zᵀ `pulls`, in one pass. */
export function splitRows(
  whole: TallMatrix,
  rows: Int32Array,
  pulls: Float64Array,
): Pick<Band, "matrix" | "outsidePull"> {
  const outsidePull = new Float64Array(whole.columnCount);
  if (rows.length === whole.rowCount) return { matrix: whole, outsidePull };
  const columns = whole.columns.map(() => new Float64Array(rows.length));
  let end = 0;
  eachBlock([whole], ([x], first, count) => {
    x.addTransposeTimes(pulls.subarray(first, first + count), outsidePull);
    const start = end;
    while (end < rows.length && rows[end] < first + count) end++;
    const inBlock = rows.subarray(start, end);
    for (const [j, column] of columns.entries()) gather(x.column(j), inBlock, first, column.subarray(start));
  });
  return { matrix: new TallMatrix(rows.length, columns), outsidePull };
}
