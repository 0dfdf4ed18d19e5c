/**
 * G = ∫ Q zzᵀ dt exactly, with no clock grid, where z counts each type's events in bins of lag. Let Y(t) = ∫ Qz dt up to
 * t, which is kept as `OFFSETS` + z × `CLOCKS`. An event is in a bin from when it passes the near edge to when it passes
 * the far one, so it adds the difference of Y at those two times to its row of G.
 */
import { addProduct, STRIDE } from "../products";
import { accumulate, CLOCKS, DUE, featureCount, LEVELS, OFFSETS, QUEUES, ROW, SCORES, typeCount, Z } from "./memory";
import { nextVector, takeVector } from "./outer-products";

/** Which of so many edges is due first, the nearest if there is a tie. The slot after the last must hold ∞. */
export function nextEdge(edges: usize): u32 {
  let least = v128.load(DUE);
  for (let edge: usize = 2; edge < edges; edge += 2) least = f64x2.pmin(least, v128.load(8 * edge, DUE));
  least = f64x2.pmin(least, i64x2.shuffle(least, least, 1, 0));
  let firsts: u32 = 0;
  for (let edge: usize = 0; edge < edges; edge += 2)
    firsts |= i64x2.bitmask(f64x2.eq(least, v128.load(8 * edge, DUE))) << u32(edge);
  return ctz(firsts);
}

export function runClocks(seconds: f64): void {
  const level = load<f64>(Z);
  for (let pair: usize = 0; pair < ROW; pair += 16) {
    accumulate(CLOCKS + pair, f64x2.splat(seconds), v128.load(pair, QUEUES));
    accumulate(LEVELS + pair, f64x2.splat(seconds * level * level), v128.load(pair, QUEUES));
  }
}

export function changeCount(feature: usize, by: f64): void {
  store<f64>(8 * feature, load<f64>(8 * feature, Z) + by, Z);
  const back = f64x2.splat(-by);
  accumulate(OFFSETS + ROW * feature, back, v128.load(CLOCKS));
  accumulate(OFFSETS + ROW * feature + 16, back, v128.load(CLOCKS + 16));
  accumulate(OFFSETS + ROW * feature + 32, back, v128.load(CLOCKS + 32));
}

function addPair(sums: usize, at: usize, count: v128, clocks: v128): void {
  v128.store(sums + at, f64x2.add(v128.load(sums + at), addProduct(v128.load(at, OFFSETS), count, clocks)));
}

/**
 * After so many `seconds` an event passes an edge into the feature `entered`, which is past the last if the edge is. Y
 * is added to that feature's rows of `passings`. G is symmetric, so those of later features can wait for their own turn.
 */
export function passEdge(seconds: f64, entered: usize, passings: usize): void {
  runClocks(seconds);
  const features = featureCount();
  const types = typeCount();
  const cancel = v128.load(CLOCKS);
  const limit = v128.load(CLOCKS + 16);
  const market = v128.load(CLOCKS + 32);
  const sums = passings + ROW * features * (entered - 1);
  for (let k: usize = 0, end = min(entered + 1, features); k < end; k++) {
    const count = v128.load64_splat(8 * k, Z);
    addPair(sums, ROW * k, count, cancel);
    addPair(sums, ROW * k + 16, count, limit);
    addPair(sums, ROW * k + 32, count, market);
  }
  if (entered < features) changeCount(entered, 1);
  if (entered > types) changeCount(entered - types, -1);
}

/** At an event: adds z to its type's scores, and zzᵀ to its products. */
export function scoreCounts(lane: usize): void {
  const vector = nextVector(lane);
  for (let k: usize = 0, features = featureCount(); k < features; k++) {
    const count = load<f64>(8 * k, Z);
    store<f64>(vector + STRIDE * k, count);
    store<f64>(ROW * k + lane, load<f64>(ROW * k + lane, SCORES) + count, SCORES);
  }
  takeVector(lane);
}
