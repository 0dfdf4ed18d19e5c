/** Plain simulators of the calibrated models, which share no code with the estimators. */
import { openStream } from "../../shared/numerics/random.ts";

const draw = (weights, u) => {
  let left = u;
  for (let index = 0; index < weights.length; index++) {
    left -= weights[index];
    if (left < 0) return index;
  }
  return -1;
};

/** Eqs. 8, 13 and 14 by thinning, as columns `time` and `spread`. */
export function simulateSpread(model, horizon, seed) {
  const { type = "linear", lambdaPlus, lambdaMinus, alpha, beta, epsilon = 0, opening = [1], closing = [1] } = model;
  const random = openStream(seed, 0, 7);
  const [time, spread] = [[0], [1]];
  const rates = (x, s) => [
    lambdaPlus + alpha * x + epsilon * x * x,
    lambdaMinus * (type === "stabilized" ? s - 1 : s > 1),
  ];
  for (let t = 0, x = 0, s = 1; ; ) {
    const bound = rates(x, s)[0] + rates(x, s)[1];
    const wait = -Math.log(random()) / bound;
    t += wait;
    if (t >= horizon) return { time: [...time, horizon], spread: [...spread, s] };
    if (x > 1e3 * beta) return { time, spread, exploded: true };
    x *= Math.exp(-beta * wait);
    const event = draw(rates(x, s), random() * bound);
    if (event < 0) continue;
    const ticks = 1 + draw(event === 0 ? opening : closing, random());
    s = event === 0 ? s + ticks : Math.max(1, s - ticks);
    if (event === 0) x += beta * ticks;
    time.push(t);
    spread.push(s);
  }
}

export const seriesOf = ({ time, spread }) => ({ times: Float64Array.from(time), spreads: Float64Array.from(spread) });

export const TYPES = ["C_b", "LO_b", "MO_b", "MO_a", "LO_a", "C_a"];

/** Rows are the bid's C, LO and MO. `kernels[k][i][j]` is the weight of source j at the k-th decay. */
export const book = {
  decays: [20, 1],
  baseline: [0.12, 0.6, 0.06],
  kernels: [
    [
      [0.04, 0.02, 0.03, 0, 0.01, 0.01],
      [0.1, 0.1, 0.15, 0.05, 0, 0.02],
      [0.01, 0, 0.05, 0.01, 0.01, 0],
    ],
    [
      [0.03, 0.01, 0, 0.01, -0.01, 0.02],
      [0.05, 0.1, 0.05, 0, 0.05, 0],
      [0, 0.01, 0.02, 0, 0, 0.01],
    ],
  ],
  beta: 0.2,
  leverage: [-0.08, 0.2, -0.04],
  volatility: [0.1, -0.1, 0.05],
  zumbach: [0.2, -0.3, 0.1],
};

export const withoutPrice = (model) => ({ ...model, leverage: [0, 0, 0], volatility: [0, 0, 0], zumbach: [0, 0, 0] });

/** Eq. 1 before its queue and positive part, with each term's size if `size` is `Math.abs`. */
export function drive(model, type, { averages, trend, variance }, size = (term) => term) {
  const isBid = type < 3;
  const row = isBid ? type : 5 - type;
  let sum = model.baseline[row];
  for (let k = 0; k < averages.length; k++) {
    for (let j = 0; j < 6; j++) sum += size(model.kernels[k][row][isBid ? j : 5 - j] * averages[k][j]);
  }
  sum += size((isBid ? 1 : -1) * model.leverage[row] * Math.sqrt(model.beta) * trend);
  return (
    sum +
    size(model.volatility[row] * 2 * model.beta * variance) +
    size(model.zumbach[row] * 2 * model.beta * trend ** 2)
  );
}

export const emptyMemory = ({ decays }) => ({ averages: decays.map(() => [0, 0, 0, 0, 0, 0]), trend: 0, variance: 0 });

export function forget({ decays, beta }, memory, seconds) {
  memory.averages.forEach((averages, k) => {
    const factor = Math.exp(-decays[k] * seconds);
    for (let j = 0; j < 6; j++) averages[j] *= factor;
  });
  memory.trend *= Math.exp(-beta * seconds);
  memory.variance *= Math.exp(-2 * beta * seconds);
}

export function remember({ decays }, memory, type, midChange) {
  for (const [k, decay] of decays.entries()) memory.averages[k][type] += decay;
  memory.trend += midChange;
  memory.variance += midChange ** 2;
}

export const weightOf = (type, bid, ask) => [bid, 1, bid, ask, 1, ask][type];

/**
 * Eq. 1 by thinning, on two queues of unit orders, as the columns of a posted table. A queue that empties moves the
 * mid-price by half a tick and opens the spread, which the next limit order closes. The queues stay within 1 to 8.
 */
export function simulateEvents(model, count, seed) {
  const random = openStream(seed, 0, 8);
  const data = { time: [], type: [], bidQueue: [], askQueue: [], midChange: [], spread: [] };
  const [memory, queues, rates] = [emptyMemory(model), [3, 3], [0, 0, 0, 0, 0, 0]];
  for (let t = 0, spread = 1; data.time.length < count; ) {
    let bound = 0;
    for (let i = 0; i < 6; i++) bound += weightOf(i, queues[0], queues[1]) * drive(model, i, memory, Math.abs);
    const wait = -Math.log(random()) / bound;
    t += wait;
    forget(model, memory, wait);
    for (let i = 0; i < 6; i++) rates[i] = weightOf(i, queues[0], queues[1]) * Math.max(drive(model, i, memory), 0);
    const type = draw(rates, random() * bound);
    if (type < 0) continue;
    const [side, isLimit] = [type < 3 ? 0 : 1, type === 1 || type === 4];
    queues[side] = Math.min(queues[side] + (isLimit ? 1 : -1), 8);
    const midChange = queues[side] === 0 ? side - 0.5 : 0;
    if (midChange !== 0) queues[side] = 2 + Math.floor(3 * random());
    spread = midChange !== 0 ? spread + 1 : isLimit ? Math.max(spread - 1, 1) : spread;
    remember(model, memory, type, midChange);
    data.time.push(t);
    data.type.push(TYPES[type]);
    data.bidQueue.push(queues[0]);
    data.askQueue.push(queues[1]);
    data.midChange.push(midChange);
    data.spread.push(spread);
  }
  return data;
}

/** The model's parameters in the order of the fit: each of the bid's rows, then the logarithms of the decays. */
export function parametersOf({ baseline, kernels, leverage, volatility, zumbach, decays, beta }) {
  const row = (i) => [baseline[i], ...kernels.flatMap((kernel) => kernel[i]), leverage[i], volatility[i], zumbach[i]];
  return Float64Array.from([...[0, 1, 2].flatMap(row), ...[...decays, beta].map(Math.log)]);
}
