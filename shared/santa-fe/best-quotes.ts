/** The Santa Fe book, exact in law, by simulating only the two best queues. The cost does not depend on its size. */
import { Path, type PathRequest, type Phase, type SavedPath } from "../crisis/path.ts";
import type { Random } from "../numerics/random.ts";
import { exponential, poisson } from "../numerics/samplers.ts";
import { Feedback, type FeedbackState } from "./feedback.ts";
import { HiddenQueues } from "./hidden-queues.ts";
import { highestPrice, lowestPrice, phasesOf, type SantaFeModel } from "./model.ts";

interface BookState {
  readonly bid: number;
  readonly ask: number;
  readonly bidOrders: number;
  readonly askOrders: number;
  /** ν when it was last worked out. It only falls until the price moves, so this bounds it for thinning. */
  readonly ceiling: number;
  readonly feedback?: FeedbackState;
  readonly bids: readonly number[];
  readonly asks: readonly number[];
}

interface Level {
  readonly price: number;
  readonly side: "bid" | "ask";
  readonly orders: number;
}

function openingBook({ lambda, nu0 }: SantaFeModel, random: Random): BookState {
  const [bidOrders, askOrders] = [0, 1].map(() => Math.max(poisson(random, lambda / nu0), 1));
  const untouched = HiddenQueues.untouched(lambda / nu0);
  return { bid: -1, ask: 0, bidOrders, askOrders, ceiling: nu0, bids: untouched, asks: untouched };
}

export class BestQuotesPath extends Path<BookState> {
  private readonly model: SantaFeModel;
  private readonly sizes: readonly number[];
  private readonly bids: HiddenQueues;
  private readonly asks: HiddenQueues;
  private readonly feedback: Feedback;
  private bid: number;
  private ask: number;
  private bidOrders: number;
  private askOrders: number;
  private ceiling: number;

  constructor(request: PathRequest<SantaFeModel>, saved?: SavedPath<BookState>) {
    super(request, phasesOf(request.model), saved);
    const book = saved?.state ?? openingBook(request.model, this.random);
    this.model = request.model;
    this.sizes = request.sizes ?? [request.model.ticks];
    this.bids = new HiddenQueues(book.bids);
    this.asks = new HiddenQueues(book.asks);
    this.feedback = new Feedback(request.model, this.bids, this.asks, book.feedback);
    this.bid = book.bid;
    this.ask = book.ask;
    this.bidOrders = book.bidOrders;
    this.askOrders = book.askOrders;
    this.ceiling = book.ceiling;
  }

  protected state(): BookState {
    const { bid, ask, bidOrders, askOrders, ceiling, feedback, bids, asks } = this;
    return { bid, ask, bidOrders, askOrders, ceiling, feedback: feedback.save(), bids: bids.save(), asks: asks.save() };
  }

  /** The whole book at a time that the path has been advanced to. `random` must not be the path's own stream. */
  depth(time: number, random: Random): Level[] {
    const { model, bid, ask } = this;
    const [bids, asks] = [this.bids, this.asks].map((side) => new HiddenQueues(side.save()));
    new Feedback(model, bids, asks, this.feedback.save()).settle(time);
    const levels: Level[] = [];
    for (let price = bid; price >= lowestPrice(model.ticks); price--) {
      levels.push({ price, side: "bid", orders: price === bid ? this.bidOrders : bids.reveal(random) });
    }
    levels.reverse();
    for (let price = ask; price <= highestPrice(model.ticks); price++) {
      levels.push({ price, side: "ask", orders: price === ask ? this.askOrders : asks.reveal(random) });
    }
    return levels;
  }

  private totalRate(): number {
    const { lambda, mu } = this.model;
    const inside = this.ask - this.bid > 1 ? 2 * lambda : 0;
    return 2 * (lambda + mu) + inside + this.ceiling * (this.bidOrders + this.askOrders);
  }

  protected enter({ time, alpha }: Phase): number {
    const { feedback } = this;
    const work = feedback.settle(time);
    feedback.alphaK = alpha;
    this.ceiling = feedback.rate();
    this.next = time + exponential(this.random) / this.totalRate();
    if (time >= 0) this.report();
    return work;
  }

  private report(): void {
    const { bid, ask, feedback } = this;
    this.watch?.(feedback.time, ask - bid, (bid + ask) / 2, feedback.trend, feedback.rate());
  }

  protected run(budget: number, until: number): number {
    const { random, feedback } = this;
    const { lambda, mu } = this.model;
    let work = 0;
    let total = this.totalRate();
    while (this.next <= until && work < budget) {
      work++;
      const nu = feedback.rateAt(this.next);
      const u = random() * total;
      const bidGrows = lambda;
      const bidShrinks = bidGrows + mu + nu * this.bidOrders;
      const askGrows = bidShrinks + lambda;
      const askShrinks = askGrows + mu + nu * this.askOrders;
      // Which band holds u is a coin toss that no branch predictor can call, so it is found by arithmetic.
      this.bidOrders += 2 * +(u < bidGrows) - +(u < bidShrinks);
      this.askOrders += 2 * +(u < askGrows) - +(u < bidShrinks) - +(u < askShrinks);
      this.ceiling = nu;
      const inside = u - askShrinks;
      if (this.bidOrders * this.askOrders === 0) {
        work += this.retreat();
        if (this.ending) break;
      } else if (inside >= 0 && inside < 2 * lambda && this.ask - this.bid > 1) {
        work += this.improve(inside < lambda);
      }
      total = this.totalRate();
      this.next += exponential(random) / total;
    }
    return work;
  }

  /** A limit order lands one tick inside the spread. */
  private improve(onBid: boolean): number {
    const work = this.feedback.settle(this.next);
    if (onBid) {
      this.bids.cover(this.bidOrders);
      this.bid++;
      this.bidOrders = 1;
    } else {
      this.asks.cover(this.askOrders);
      this.ask--;
      this.askOrders = 1;
    }
    this.moved(onBid ? 1 : -1);
    return work;
  }

  /** A best queue has emptied: the quote falls back to the next one with orders, or off the grid. */
  private retreat(): number {
    const { random, sizes, crisisTimes } = this;
    const work = this.feedback.settle(this.next);
    const before = this.bid + this.ask;
    do {
      if (this.bidOrders === 0) {
        this.bid--;
        this.bidOrders = this.bids.reveal(random);
      } else {
        this.ask++;
        this.askOrders = this.asks.reveal(random);
      }
      while (!this.ending && !this.fits(sizes[crisisTimes.length])) {
        if (crisisTimes.push(Math.max(this.next, 0)) === sizes.length) this.ending = "crisis";
      }
    } while (this.bidOrders * this.askOrders === 0 && !this.ending);
    const ticks = this.bid + this.ask - before;
    this.moved(ticks);
    return work + Math.abs(ticks);
  }

  private fits(ticks: number): boolean {
    return this.bid >= lowestPrice(ticks) && this.ask <= highestPrice(ticks);
  }

  /** One quote has moved by `ticks`, and so the mid-price by half as much. */
  private moved(ticks: number): void {
    if (this.next <= 0) return;
    this.feedback.kick(ticks / 2);
    this.ceiling = this.feedback.rate();
    if (this.watch) this.report();
  }
}
