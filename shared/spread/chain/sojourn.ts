import { complex, Matrix, over } from "./complex.ts";

/** target[to…] += (re + i·im)·target[from…], over `length` parts. */
function addRow(parts: Float64Array, to: number, from: number, length: number, re: number, im: number): void {
  for (let i = 0; i < length; i += 2) {
    const x = parts[from + i];
    const y = parts[from + i + 1];
    parts[to + i] += re * x - im * y;
    parts[to + i + 1] += re * y + im * x;
  }
}

/**
 * The mean time spent in each state (column) from each start (row), for a chain that moves at the rates `moves` and
 * leaves at the rates `exits`. This is a matrix inverse, by Gauss–Jordan elimination. Each pivot is summed from the
 * rates out of its state, as Grassmann, Taksar and Heyman do, and never found by subtraction. So an exit rate of 1e-30
 * beside moves at rate 1 keeps all its digits.
 */
export function sojourn(moves: Matrix, exits: Matrix): Matrix {
  const size = moves.rows;
  const width = 2 * size + 2;
  const table = new Float64Array(size * width);
  for (let row = 0; row < size; row++) {
    table.set(moves.parts.subarray(2 * size * row, 2 * size * (row + 1)), row * width);
    table.set(exits.parts.subarray(2 * row, 2 * row + 2), row * width + 2 * size);
  }

  // The columns of the states already removed hold times, and the others rates.
  for (let state = 0; state < size; state++) {
    const [start, own] = [state * width, 2 * state];
    const outflow = [0, 0];
    for (let i = own + 2; i < width; i++) outflow[i & 1] += table[start + i];
    const { re: stayRe, im: stayIm } = over(complex(1), complex(outflow[0], outflow[1]));
    table[start + own] = 1;
    table[start + own + 1] = 0;
    for (let i = start; i < start + width; i += 2) {
      const re = table[i];
      table[i] = re * stayRe - table[i + 1] * stayIm;
      table[i + 1] = re * stayIm + table[i + 1] * stayRe;
    }
    for (let row = 0; row < table.length; row += width) {
      if (row === start) continue;
      const re = table[row + own];
      const im = table[row + own + 1];
      table[row + own] = 0;
      table[row + own + 1] = 0;
      if (re !== 0 || im !== 0) addRow(table, row, start, width, re, im);
    }
  }

  const times = new Matrix(size, size);
  for (let row = 0; row < size; row++)
    times.parts.set(table.subarray(row * width, (row + 1) * width - 2), 2 * size * row);
  return times;
}
