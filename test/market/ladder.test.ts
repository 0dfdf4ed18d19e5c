import alea from "seedrandom/lib/alea.js";
import { expect, test } from "vitest";
import { Ladder } from "../../shared/market/book/ladder.ts";

test.each([-1, 1])("side %d of a book stays in order as it grows to thousands of levels and empties", (side) => {
  const random = alea(`ladder ${side}`);
  const ladder = new Ladder(side);
  const prices = new Set();
  const toggle = (price) => {
    const rank = ladder.rankOf(price);
    if (ladder.find(rank, price)) ladder.remove(rank);
    else ladder.insert(rank, { price, size: 1, orders: 1 });
    if (!prices.delete(price)) prices.add(price);
  };
  const check = () => {
    const ranked = Array.from({ length: ladder.count }, (_, rank) => ladder.at(rank).price);
    expect(ranked.join()).toBe([...prices].sort((a, b) => side * (b - a)).join());
  };
  for (const order of [() => random() - 0.5, (a, b) => a - b, (a, b) => b - a]) {
    for (let i = 0; i < 6000; i++) toggle(Math.floor(5000 * random()));
    check();
    for (const [i, price] of [...prices].sort(order).entries()) {
      toggle(price);
      if (i % 400 === 0) check();
    }
    expect(ladder.count).toBe(0);
  }
});
