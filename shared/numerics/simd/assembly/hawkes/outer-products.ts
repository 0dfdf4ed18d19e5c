/** Σ vvᵀ over a stream of vectors for each type, which wait in columns until there are enough for `crossFour`. */
import { crossFour, STRIDE } from "../products";
import { COLUMNS, gradientWidth, MOST_WIDTH, TILES, WAITING } from "./memory";

const BATCH: usize = 128;
/** For each type in turn, and each four rows of its sum, the columns from the diagonal on. */
export const PRODUCTS: usize = COLUMNS + STRIDE * (MOST_WIDTH + 2);

/** `lane` is a type's place in a row, in bytes. Its next vector goes here, with `STRIDE` from one entry to the next. */
export function nextVector(lane: usize): usize {
  return COLUMNS + BATCH * lane + 8 * load<usize>(lane / 2, WAITING);
}

export function takeVector(lane: usize): void {
  const waiting = load<usize>(lane / 2, WAITING) + 1;
  store<usize>(lane / 2, waiting, WAITING);
  if (waiting === BATCH) multiplyWaiting(lane);
}

export function multiplyWaiting(lane: usize): void {
  const width = gradientWidth();
  const bytes: usize = 8 * load<usize>(lane / 2, WAITING);
  const first = COLUMNS + BATCH * lane;
  // The product takes two vectors at a time.
  for (let j: usize = 0; j < width && bytes % 16 > 0; j++) store<f64>(first + j * STRIDE + bytes, 0);
  for (let top: usize = 0; top < width; top += 4) {
    crossFour(first + top * STRIDE, first + top * STRIDE, width - top, bytes, TILES);
    const sums = PRODUCTS + width * (lane * (width + 3) + 8 * top) + 32 * top;
    for (let at: usize = 0; at < 32 * (width - top); at += 16)
      v128.store(sums + at, f64x2.add(v128.load(sums + at), v128.load(at, TILES)));
  }
  store<usize>(lane / 2, 0, WAITING);
}
