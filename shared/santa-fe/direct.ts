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
    const { orders, random, bid, ask } = this;
    const { ticks, lambda, mu, nu0, beta } = this.model;
    if (this.inCrisis) return undefined;
    const inside = ask - bid > 1 ? 1 : 0;
    const bidPrices = bid + 1 + inside;
    const arrivals = lambda * (bidPrices + ticks - ask + inside);
    let { time, trend, events } = this;
    let until = Math.min(this.phases[0]?.time ?? Infinity, horizon);
    let kind: BookEvent["kind"] = "add";
    let [order, isBid] = [-1, false];
    while (order < 0 && time < horizon && events < lastEvent) {
      events++;
      // ν of Eq. 4 only falls until the price moves, so its present value bounds it for thinning.
      const total = arrivals + 2 * mu + (nu0 + this.alphaK * trend * trend) * orders.count;
      const next = Math.min(time + exponential(random) / total, until);
      trend *= decay(beta * (next - time));
      time = next;
      if (time === until) {
        if (time === this.phases[0]?.time) this.alphaK = (this.phases.shift() as Phase).alpha;
        until = Math.min(this.phases[0]?.time ?? Infinity, horizon);
        continue;
      }

      const u = random() * total;
      if (u < arrivals) {
        const index = Math.floor(u / lambda) | 0;
        isBid = index < bidPrices;
        kind = "add";
        order = orders.add(index + +!isBid * (ticks - 1 + bidPrices - 2 * index), this.drawSize());
      } else if (u < arrivals + 2 * mu + (nu0 + this.alphaK * trend * trend) * orders.count) {
        kind = u < arrivals + 2 * mu ? "execute" : "cancel";
        if (kind === "execute") order = orders.oldestAt(u < arrivals + mu ? bid : ask);
        else order = orders.inSlot((random() * orders.count) | 0);
        isBid = orders.priceOf(order) <= bid;
        orders.remove(order);
      } else continue;
      const price = orders.priceOf(order);
      if ((+(price >= lowest) & +(price <= highest)) === 0) order = -1;
    }
    this.time = time;
    this.trend = trend;
    this.events = events;
    if (order < 0) return undefined;
    const price = orders.priceOf(order);
    this.moveQuotes(kind, price, isBid);
    return { kind, order: { id: orders.idOf(order), price, isBid, size: orders.sizeOf(order) } };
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
