/** Days of the order-by-order Santa Fe book, with LOBSTER-like sizes, as the calibration's events. */
import { CANCEL, eventTypes, LIMIT, MARKET } from "../../shared/calibration/events/events.ts";
import { EventLog, emptyLog } from "../../shared/calibration/events/log.ts";
import { openStream } from "../../shared/numerics/random.ts";
import { DirectBook } from "../../shared/santa-fe/direct.ts";

export const DAY = 23_400;
export const paperBook = { type: "santa-fe", ticks: 240, lambda: 10, nu0: 1, mu: 20, beta: 0.5 };

/** The share of the day that has gone by at a share of the model's time. */
export const clocks = {
  flat: (share) => share,
  "U-shaped": (share) => share - (0.8 * Math.sin(2 * Math.PI * share)) / (2 * Math.PI),
  "with a jump": (share) => (share < 0.5 ? 0.3 * share : 0.15 + 1.7 * (share - 0.5)),
  wavy: (share) => share - (0.7 * Math.sin(14 * Math.PI * share)) / (14 * Math.PI),
};

export const onClock = (events, clock) => ({ ...events, times: events.times.map((time) => DAY * clock(time / DAY)) });

/** The sizes change no event. With a single one, a queue's volume is the number of its orders. */
export function santaFeDay(model, horizon, seed, sizes = [25, 100, 100, 100, 200, 500]) {
  const random = openStream(seed, 0, 1);
  const book = new DirectBook(model, openStream(seed), () => sizes[Math.floor(sizes.length * random())]);
  const log = new EventLog(eventTypes, false, emptyLog(1e6));
  for (;;) {
    const { bid, ask } = book;
    const event = book.step(horizon);
    if (!event || book.inCrisis) return log.finish().events;
    const { price, isBid, size } = event.order;
    if (book.time <= 0 || price < bid || price > ask) continue;
    const kind = { cancel: CANCEL, add: LIMIT, execute: MARKET }[event.kind];
    log.event(isBid ? kind : 5 - kind, size);
    const [midChange, spread] = [(book.bid + book.ask - bid - ask) / 2, book.ask - book.bid];
    log.settle((book.time * DAY) / horizon, book.volumes[book.bid], book.volumes[book.ask], midChange, spread);
  }
}

/** The model's parameters, with its rates per second of such a day. */
export const perSecond = ({ alphaK, beta, nu0, mu, lambda }, horizon) => ({
  alphaK,
  ...Object.fromEntries(
    Object.entries({ beta, nu0, mu, lambda }).map(([name, rate]) => [name, (rate * horizon) / DAY]),
  ),
});
