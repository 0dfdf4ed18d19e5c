/**
 * The groups' factors e^(−rs) at any time into a gap, without an exponential. They are tabled at the times s for which
 * the bits of the double s + `ORIGIN` rise evenly, so that those bits give a time's place.
 */
import { addProduct, line } from "../products";
import { groupCount, NODE_STRIDE, NODE_TIMES, NODES, ORIGIN, RATES, TABLED_FACTORS, TAYLOR } from "./memory";
import { decayOver } from "./process";

/** The bits of a double that are dropped, which leaves 16 nodes to an octave. */
const DROPPED: u64 = 48;

export function tabulate(fastestRate: f64): void {
  const origin = 0.5 / fastestRate;
  store<f64>(ORIGIN, origin);
  for (let node: usize = 0; node < NODES; node++) {
    const s = reinterpret<f64>(reinterpret<u64>(origin) + (u64(node) << DROPPED)) - origin;
    store<f64>(8 * node, s, NODE_TIMES);
    decayOver(s, factorsAt(node));
  }
}

export function factorsAt(node: usize): usize {
  return TABLED_FACTORS + NODE_STRIDE * node;
}

/** Writes each group's e^(−rs), by Taylor's series from the nearest node. That is good to 10⁻⁸. */
export function lookUp(s: f64, factors: usize): void {
  const origin = load<f64>(ORIGIN);
  const halves = usize((reinterpret<u64>(s + origin) - reinterpret<u64>(origin)) >> (DROPPED - 1));
  const node = min((halves + 1) >> 1, NODES - 1);
  const back = f64x2.splat(load<f64>(8 * node, NODE_TIMES) - s);
  const one = v128.load64_splat(TAYLOR);
  for (let at: usize = 0, end: usize = 8 * groupCount(); at < end; at += 16) {
    // Where the series would not hold, the factor is all but zero.
    const x = f64x2.pmin(f64x2.pmax(f64x2.mul(back, v128.load(at, RATES)), f64x2.neg(one)), one);
    const square = f64x2.mul(x, x);
    const high = addProduct(line(TAYLOR + 16, x), square, v128.load64_splat(TAYLOR + 32));
    v128.store(factors + at, f64x2.mul(v128.load(factorsAt(node) + at), addProduct(f64x2.add(one, x), square, high)));
  }
}
