/**
 * Σ vvᵀ over a stream of vectors for each type, which wait in columns until there are enough for `crossFour`. A `batch`
 * is a type's place in a row, in bytes, or that plus `SHORT` for its vectors that have no entries in κ.
 */
import { crossFour, STRIDE } from "../products";
import { bookTermCount, COLUMNS, gradientWidth, MOST_WIDTH, ROW, TILES, WAITING } from "./memory";

const BATCH: usize = 80;
export const SHORT: usize = ROW;
/** For each type in turn, and each four rows of its sum, the columns from the diagonal on. */
export const PRODUCTS: usize = COLUMNS + STRIDE * (MOST_WIDTH + 2);

/** A batch's next vector goes here, with `STRIDE` from one entry to the next. */
export function nextVector(batch: usize): usize {
  return COLUMNS + BATCH * batch + 8 * load<usize>(batch / 2, WAITING);
}

export function takeVector(batch: usize): void {
  const waiting = load<usize>(batch / 2, WAITING) + 1;
  store<usize>(batch / 2, waiting, WAITING);
  if (waiting === BATCH) multiplyBatch(batch);
}

/** Exported to keep it out of line. */
export function multiplyBatch(batch: usize): void {
  const width = gradientWidth();
  const length = batch < SHORT ? width : width - bookTermCount();
  const bytes: usize = 8 * load<usize>(batch / 2, WAITING);
  const first = COLUMNS + BATCH * batch;
  // The product takes two vectors at a time.
  for (let j: usize = 0; j < length && bytes % 16 > 0; j++) store<f64>(first + j * STRIDE + bytes, 0);
  for (let top: usize = 0; top < length; top += 4) {
    crossFour(first + top * STRIDE, first + top * STRIDE, length - top, bytes, TILES);
    const sums = PRODUCTS + width * ((batch % SHORT) * (width + 3) + 8 * top) + 32 * top;
    for (let at: usize = 0; at < 32 * (length - top); at += 16)
      v128.store(sums + at, f64x2.add(v128.load(sums + at), v128.load(at, TILES)));
  }
  store<usize>(batch / 2, 0, WAITING);
}

export function multiplyWaiting(lane: usize): void {
  multiplyBatch(lane);
  multiplyBatch(lane + SHORT);
}
