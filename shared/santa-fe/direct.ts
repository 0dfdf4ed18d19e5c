/** The Santa Fe book order by order, as section 3.1 words it. It checks the best-quotes method, and makes market data. */

import { decay } from "../numerics/decay.ts";
import type { Random } from "../numerics/random.ts";
import { exponential, poisson } from "../numerics/samplers.ts";
import type { Phase } from "../paths/path.ts";
import { phasesOf, type SantaFeModel } from "./model.ts";
import { RestingOrders } from "./resting-orders.ts";

interface UnitOrder {
  readonly id: number;
  /** From 0 to N − 1. */
  readonly price: number;
  readonly isBid: boolean;
  /** The model counts orders, not shares: a size is a label, and a market order takes one whole order. */
  readonly size: number;
}

export interface BookEvent {
  readonly kind: "add" | "cancel" | "execute";
  readonly order: UnitOrder;
}

export class DirectBook {
  time = Number.NaN;
  bid: number;
  ask: number;
  /** Candidate events so far. */
  events = 0;
  readonly orders: RestingOrders;
  /** The total size at each price. */
  readonly volumes: Float64Array;
  private readonly model: SantaFeModel;
  private readonly random: Random;
  private readonly drawSize: () => number;
  private readonly phases: Phase[];
  private alphaK = 0;
  private trend = 0;
  /** Of the last event. */
  private kind: BookEvent["kind"] = "add";
  /** 1 or 0, for the last order added. A boolean would cost a branch that is a coin toss. */
  private addedBid = 0;

  constructor(model: SantaFeModel, random: Random, drawSize: () => number = () => 100) {
    this.model = model;
    this.random = random;
    this.drawSize = drawSize;
    this.phases = phasesOf(model);
    this.time = this.phases[0].time;
    this.ask = Math.floor(model.ticks / 2);
    this.bid = this.ask - 1;
    this.orders = new RestingOrders(model.ticks);
    this.volumes = this.orders.volumes;
    for (let price = 0; price < model.ticks; price++) {
      const least = price === this.bid || price === this.ask ? 1 : 0;
      const orders = Math.max(poisson(random, model.lambda / model.nu0), least);
      for (let i = 0; i < orders; i++) this.orders.add(price, drawSize());
    }
  }

  get inCrisis(): boolean {
    return this.bid < 0 || this.ask >= this.model.ticks;
  }

  /**
   * The next event at a price from `lowest` to `highest`, which must span the quotes. Undefined once a side is empty,
   * the time is `horizon`, or `events` is `lastEvent`.
   */
  step(horizon: number, lowest = 0, highest = Infinity, lastEvent = Infinity): BookEvent | undefined {
    const { orders, phases } = this;
    while (!this.inCrisis && this.time < horizon && this.events < lastEvent) {
      const until = Math.min(phases[0]?.time ?? Infinity, horizon);
      const order = this.run(until, lowest, highest, lastEvent);
      if (this.time === phases[0]?.time) this.alphaK = (phases.shift() as Phase).alpha;
      if (order < 0) continue;
      const price = orders.priceOf(order);
      const { kind } = this;
      const isBid = kind === "add" ? this.addedBid === 1 : price <= this.bid;
      this.moveQuotes(kind, price, isBid);
      return { kind, order: { id: orders.idOf(order), price, isBid, size: orders.sizeOf(order) } };
    }
    return undefined;
  }

  /** Goes on while the quotes stand, to the first order that changes from `lowest` to `highest`. Gives −1 for none. */
  private run(until: number, lowest: number, highest: number, lastEvent: number): number {
    const { orders, random, bid, ask, alphaK } = this;
    const { ticks, lambda, mu, nu0, beta } = this.model;
    const inside = +(ask - bid > 1);
    const bidPrices = bid + 1 + inside;
    const arrivals = lambda * (bidPrices + ticks - ask + inside);
    const flow = arrivals + 2 * mu;
    let { time, trend, events } = this;
    let order = -1;
    while (order < 0 && events < lastEvent) {
      events++;
      // ν of Eq. 4 only falls until the price moves, so its present value bounds it for thinning.
      const total = flow + (nu0 + alphaK * trend * trend) * orders.count;
      const next = Math.min(time + exponential(random) / total, until);
      trend *= decay(beta * (next - time));
      time = next;
      if (time === until) break;

      const u = random() * total;
      if (u < arrivals) {
        const index = (u / lambda) | 0;
        this.addedBid = +(index < bidPrices);
        this.kind = "add";
        order = orders.add(index + (1 - this.addedBid) * (ticks - 1 + bidPrices - 2 * index), this.drawSize());
      } else if (u < flow + (nu0 + alphaK * trend * trend) * orders.count) {
        this.kind = u < flow ? "execute" : "cancel";
        if (u < flow) order = orders.oldestAt(u < arrivals + mu ? bid : ask);
        else order = orders.inSlot((random() * orders.count) | 0);
        orders.remove(order);
      } else continue;
      const price = orders.priceOf(order);
      if ((+(price >= lowest) & +(price <= highest)) === 0) order = -1;
    }
    this.time = time;
    this.trend = trend;
    this.events = events;
    return order;
  }

  private moveQuotes(kind: BookEvent["kind"], price: number, isBid: boolean): void {
    const { volumes } = this;
    const before = this.bid + this.ask;
    if (kind === "add" && isBid) this.bid = Math.max(this.bid, price);
    else if (kind === "add") this.ask = Math.min(this.ask, price);
    while (this.bid >= 0 && volumes[this.bid] === 0) this.bid--;
    while (this.ask < volumes.length && volumes[this.ask] === 0) this.ask++;
    if (this.time > 0) this.trend += (Math.sqrt(2 * this.model.beta) * (this.bid + this.ask - before)) / 2;
  }
}
