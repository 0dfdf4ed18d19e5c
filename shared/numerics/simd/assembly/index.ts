export { factorise, invertFactor } from "./cholesky";
export { addComplexProduct, removeStates, restoreStates } from "./complex";
export * from "./delimited/index";
export * from "./hawkes/index";
export { crossFour, exp, rowSquares, standardize, times, transposeTimes, weighFour } from "./products";
export * from "./snappy";
export * from "./steps";
