/** LOBSTER days whose droughts follow a known regression. */
import { randomNormal } from "d3-random";
import { openStream } from "../../shared/numerics/random.ts";

/** ln τ = intercept + Σ effect × covariate + N(0, σ²), with τ in ms. Every other covariate has no effect. */
export const effects = { spreads: 0.3, mobuy: -0.8, prevTEDavg: 0.25 };
export const SIGMA = 1;

const BEST_BID = 10_000;
const DEEP = 8;
const [ADD, DELETE, EXECUTE] = [1, 3, 4];

class Book {
  messages = [];
  rows = [];
  /** Each side's levels, best first. */
  sides = { 1: [], [-1]: [] };
  time = 34_200e9;
  nextId = 1;

  constructor(levels) {
    this.levels = levels;
  }

  add(side, depth, size) {
    const order = {
      id: this.nextId++,
      side,
      size,
      price: 100 * (side === 1 ? BEST_BID - depth : BEST_BID + 1 + depth),
    };
    this.write(ADD, order, size);
    return order;
  }

  write(type, { id, side, size, price }, change = -size) {
    const levels = this.sides[side];
    let rank = levels.findIndex((level) => side * (price - level.price) >= 0);
    if (rank < 0) rank = levels.length;
    if (levels[rank]?.price !== price) levels.splice(rank, 0, { price, size: 0 });
    levels[rank].size += change;
    levels[rank].text = `${price},${levels[rank].size}`;
    if (levels[rank].size === 0) levels.splice(rank, 1);
    const seconds = `${Math.floor(this.time / 1e9)}.${String(this.time % 1e9).padStart(9, "0")}`;
    this.messages.push(`${seconds},${type},${id},${size},${price},${side}\n`);
    let row = "";
    for (let at = 0; at < this.levels; at++) {
      row += `${at ? "," : ""}${this.sides[-1][at]?.text ?? "9999999999,0"},${this.sides[1][at]?.text ?? "-9999999999,0"}`;
    }
    this.rows.push(`${row}\n`);
  }

  drain() {
    return { messages: this.messages.splice(0).join(""), orderbook: this.rows.splice(0).join("") };
  }
}

/**
 * A day as pieces of its two files. The spread is one tick but in the `episodes` droughts, each of which is followed by
 * `churn` messages deeper in the book. `intercept` must leave the droughts short beside the time between them.
 */
export function* plantedPieces({ seed, episodes, churn = 4, levels = 5, intercept = 2 }) {
  const random = openStream(seed);
  const normal = randomNormal.source(random)(0, SIGMA);
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  const book = new Book(levels);
  const best = {};
  for (const side of [1, -1]) {
    for (let level = 0; level < levels; level++) book.add(side, DEEP + level, 500);
    best[side] = book.add(side, 0, 100);
  }
  const resting = [];
  const logDurations = [];
  const step = Math.floor(22_000e9 / episodes / (churn + 2));
  const wait = () => {
    book.time += between(1, step);
  };
  book.time += 61e9;
  for (let episode = 0; episode < episodes; episode++) {
    const side = random() < 0.5 ? 1 : -1;
    const spreads = between(2, 6);
    const isTrade = random() < 0.5;
    const behind = book.add(side, spreads - 1, between(1, 9) * 100);
    wait();
    book.write(isTrade ? EXECUTE : DELETE, best[side]);
    const recent = logDurations.slice(-5);
    const prevTEDavg = recent.reduce((sum, value) => sum + value, 0) / (recent.length || 1);
    const mean =
      intercept +
      effects.spreads * spreads +
      effects.mobuy * (isTrade && side === -1) +
      effects.prevTEDavg * prevTEDavg;
    const nanos = Math.ceil(1e6 * Math.exp(mean + normal()));
    logDurations.push(Math.log(nanos / 1e6));
    book.time += nanos;
    best[side] = book.add(side, 0, between(1, 9) * 100);
    wait();
    book.write(DELETE, behind);
    for (let message = 0; message < churn; message++) {
      wait();
      if (resting.length > between(0, 40)) book.write(DELETE, resting.splice(between(0, resting.length - 1), 1)[0]);
      else resting.push(book.add(random() < 0.5 ? 1 : -1, DEEP + between(0, levels - 2), between(1, 9) * 100));
    }
    if (book.rows.length > 5000) yield book.drain();
  }
  yield book.drain();
}

export function plantedDay(request) {
  const pieces = [...plantedPieces(request)];
  return {
    messages: new Blob(pieces.map(({ messages }) => messages)),
    orderbook: new Blob(pieces.map(({ orderbook }) => orderbook)),
  };
}

export const dateOfDay = (day) => new Date(Date.UTC(2012, 0, 2 + day)).toISOString().slice(0, 10);
