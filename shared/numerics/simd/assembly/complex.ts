/** Dense complex matrices, row by row. An entry is one vector of 16 bytes: its real part, then its imaginary part. */

import { addProduct } from "./products";

/** x + i·y */
function combined(x: v128, y: v128): v128 {
  return f64x2.add(x, v128.xor(v128.shuffle<f64>(y, y, 1, 0), f64x2(-0.0, 0.0)));
}

/** sum + z·y, for the z at an address. */
function addMultiple(sum: v128, z: usize, y: v128): v128 {
  return combined(addProduct(sum, v128.load64_splat(z), y), f64x2.mul(v128.load64_splat(z, 8), y));
}

function scaleRow(row: usize, end: usize, z: usize): void {
  for (let at = row; at < end; at += 16) v128.store(at, addMultiple(f64x2.splat(0), z, v128.load(at)));
}

/** The bytes of the four entries of a row that are summed at once. */
const PANEL: usize = 64;

/** out += Σₖ zₖ·rowₖ over `bytes` of a panel, for the z from `first` to `end` and rows that lie `stride` bytes apart. */
function addRows(out: usize, bytes: usize, first: usize, end: usize, rows: usize, stride: usize): void {
  if (bytes < PANEL) {
    for (let column: usize = 0; column < bytes; column += 16) {
      let x = v128.load(out + column);
      let y = f64x2.splat(0);
      for (let z = first, at = rows + column; z < end; z += 16, at += stride) {
        x = addProduct(x, v128.load64_splat(z), v128.load(at));
        y = addProduct(y, v128.load64_splat(z, 8), v128.load(at));
      }
      v128.store(out + column, combined(x, y));
    }
    return;
  }
  let x0 = v128.load(out);
  let x1 = v128.load(out, 16);
  let x2 = v128.load(out, 32);
  let x3 = v128.load(out, 48);
  let y0 = f64x2.splat(0);
  let y1 = y0;
  let y2 = y0;
  let y3 = y0;
  for (let z = first, at = rows; z < end; z += 16, at += stride) {
    const re = v128.load64_splat(z);
    const im = v128.load64_splat(z, 8);
    let entry = v128.load(at);
    x0 = addProduct(x0, re, entry);
    y0 = addProduct(y0, im, entry);
    entry = v128.load(at, 16);
    x1 = addProduct(x1, re, entry);
    y1 = addProduct(y1, im, entry);
    entry = v128.load(at, 32);
    x2 = addProduct(x2, re, entry);
    y2 = addProduct(y2, im, entry);
    entry = v128.load(at, 48);
    x3 = addProduct(x3, re, entry);
    y3 = addProduct(y3, im, entry);
  }
  v128.store(out, combined(x0, y0));
  v128.store(out, combined(x1, y1), 16);
  v128.store(out, combined(x2, y2), 32);
  v128.store(out, combined(x3, y3), 48);
}

/** out += A B, where A is `rows` by `inner`. One panel of B at a time stays in the cache. */
export function addComplexProduct(out: usize, a: usize, rows: usize, inner: usize, b: usize, columns: usize): void {
  const width: usize = 16 * columns;
  for (let panel: usize = 0; panel < width; panel += PANEL) {
    for (let row: usize = 0; row < rows; row++) {
      const first = a + 16 * inner * row;
      addRows(out + width * row + panel, width - panel, first, first + 16 * inner, b + panel, width);
    }
  }
}

/**
 * Removes the states of a chain one by one, which is an LU factorization in place. The diagonal is left holding the mean
 * stay in each state. From `firstSummed` on, that is 1 over the sum of the rates out, and the old diagonal is not read.
 */
export function removeStates(rates: usize, exits: usize, size: usize, firstSummed: usize): void {
  const width: usize = 16 * size;
  for (let state: usize = 0; state < size; state++) {
    const row = rates + state * width;
    const own = row + 16 * state;
    const end = row + width;
    const exit = exits + 16 * state;
    // A rate to an earlier state goes on to where that state leads, which may be within the same panel.
    for (let panel: usize = 0; panel < width; panel += PANEL) {
      const first = row + panel;
      addRows(first, width - panel, row, min(first, own), rates + panel, width);
      for (let at = first + 16; first < own && at < min(first + PANEL, end); at += 16)
        addRows(at, 16, first, min(at, own), rates + (panel / 16) * width + at - row, width);
    }
    addRows(exit, 16, row, own, exits, 16);

    let outflow = f64x2.neg(v128.load(own));
    if (state >= firstSummed) {
      outflow = v128.load(exit);
      for (let at = own + 16; at < end; at += 16) outflow = f64x2.add(outflow, v128.load(at));
    }
    const re = f64x2.extract_lane(outflow, 0);
    const im = f64x2.extract_lane(outflow, 1);
    store<f64>(own, re / (re * re + im * im));
    store<f64>(own, -im / (re * re + im * im), 8);
    scaleRow(own + 16, end, own);
    scaleRow(exit, exit + 16, own);
  }
}

/** x ← the mean times in each state · x, by substitution in what `removeStates` left. */
export function restoreStates(rates: usize, size: usize, x: usize, columns: usize): void {
  const width: usize = 16 * columns;
  for (let panel = x; panel < x + width; panel += PANEL) {
    const bytes = min(PANEL, x + width - panel);
    for (let state: usize = 0; state < size; state++) {
      const row = rates + 16 * size * state;
      const out = panel + state * width;
      addRows(out, bytes, row, row + 16 * state, panel, width);
      scaleRow(out, out + bytes, row + 16 * state);
    }
    for (let after = size - 1; after > 0; after--) {
      const row = rates + 16 * size * (after - 1);
      addRows(panel + (after - 1) * width, bytes, row + 16 * after, row + 16 * size, panel + after * width, width);
    }
  }
}
