export { tabulate } from "./decay-table";
export { scoreEvent, scoreGap } from "./derivatives";
export { changeCount, nextEdge, passEdge, runClocks, scoreCounts } from "./lag-counts";
export {
  AREAS,
  BOOK,
  DUE,
  EXPONENTS,
  FACTORS,
  GROUP_ENDS,
  INTEGRALS,
  KAPPAS,
  LEVELS,
  LIFETIMES,
  QUEUES,
  RATES,
  SCORES,
  SIZES,
  SLOWEST_FIRST,
  STATE_END,
  TAYLOR,
  TINY,
  VALUES,
  WEIGHTS,
  Z,
  ZEROS,
} from "./memory";
export { multiplyWaiting, PRODUCTS } from "./outer-products";
export { crossZero, crossZeros, integrateGap } from "./positive-part";
export { advanceProcess, lookAhead, raiseFeature, rateBound, weighQueues } from "./process";
