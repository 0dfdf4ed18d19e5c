/** One made-up book, message by message, with the droughts that it has at a threshold of one tick. */

let seed = 7;
const random = () => {
  seed = (seed * 16_807) % 2_147_483_647;
  return seed / 2_147_483_647;
};
const below = (count) => Math.floor(count * random());
const inCurrency = (cents) => (cents / 100).toFixed(2);

/** Each side's sizes by price in cents, and the way in which its prices worsen. */
const sides = [-1, 1].map((worse) => ({
  worse,
  sizes: new Map(Array.from({ length: 25 }, (_, rank) => [5010.5 + worse * (rank + 0.5), 100 * (1 + below(9))])),
}));
const ranked = ({ worse, sizes }) => [...sizes].sort(([a], [b]) => worse * (a - b));

function change(side, cents, size) {
  const before = side.sizes.get(cents) ?? 0;
  if (size > 0) side.sizes.set(cents, size);
  else side.sizes.delete(cents);
  return { isBid: side.worse < 0, price: inCurrency(cents), size, before };
}

/** The spread closes, the best level is traded away, or a level further back comes or goes. */
function step() {
  const side = sides[below(2)];
  const [levels, chance] = [ranked(side), random()];
  const [[best, size]] = levels;
  const spread = ranked(sides[1])[0][0] - ranked(sides[0])[0][0];
  if (spread > 1 && chance < 0.7) return { changes: [change(side, best - side.worse * (spread - 1), 300)] };
  if (chance > 0.75) {
    const changes = [change(side, best, 0), change(side, levels.at(-1)[0] + side.worse, 500)];
    return { changes, trade: { price: inCurrency(best), size, isBuy: side.worse > 0 } };
  }
  const cents = best + side.worse * (1 + below(12));
  const standing = side.sizes.get(cents) ?? 0;
  return { changes: [change(side, cents, standing > 0 && below(3) === 0 ? 0 : (standing % 900) + 100)] };
}

let ms = Date.UTC(2025, 2, 18, 14);
const opening = () => ({
  changes: sides.flatMap((side) => ranked(side).map((level) => ({ ...change(side, ...level), before: 0 }))),
});
const closing = () => ({ changes: [change(sides[0], ranked(sides[0])[0][0], 1000)] });

/** Each has the message's changes, the first's being the whole book, and the book after it. */
export const states = Array.from({ length: 300 }, (_, k) => {
  const message = k === 0 ? opening() : k === 299 ? closing() : step();
  const [bids, asks] = sides.map((side) => ranked(side).map(([cents, size]) => [inCurrency(cents), size]));
  const [[[bid, bidSize]], [[ask, askSize]]] = [bids, asks];
  ms += 20 + below(700);
  return { k, ms, iso: new Date(ms).toISOString(), ...message, bids, asks, bid, bidSize, ask, askSize };
});

const isWide = ({ bid, ask }) => ask - bid > 0.015;

export const droughts = states
  .filter((state) => isWide(state) && !isWide(states[state.k - 1]))
  .map(({ k, ms, askSize, trade }) => ({
    durationMs: (states.slice(k).find((state) => !isWide(state)) ?? states.at(-1)).ms - ms,
    askVolume: askSize,
    mobuy: Number(trade.isBuy),
  }));
