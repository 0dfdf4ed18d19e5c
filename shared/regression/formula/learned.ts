/** `scale`, `ns` and `cut` learn numbers from the table that is fitted. A model keeps them, for the rows that come later. */
import { sumOfSquares, weightedSum } from "../../numerics/dense.ts";
import { significant } from "../../numerics/rounding.ts";
import { countBelow, extent } from "../../numerics/select.ts";
import { constantOf, constantsOf, countOf, flagOf, itemsOf, matchArguments, misuse } from "./arguments.ts";
import { naturalSpline } from "./natural-spline.ts";
import { type Call, type Node, spell } from "./syntax.ts";

export interface Learning {
  /** The option to blame. */
  readonly field: string;
  /** By the call as it is spelt. */
  readonly learned: Map<string, readonly number[]>;
  /** The finite values of an argument. Absent for new rows, from which nothing is learned. */
  readonly sample?: (argument: Node) => Float64Array;
}

/** A function of one argument, with its derivative. */
export interface Transform {
  readonly argument: Node;
  readonly rule: [value: (x: number) => number, slope: (x: number) => number];
}

const MOST_PIECES = 50;

function recall(
  node: Call,
  argument: Node,
  learning: Learning,
  learn: (x: Float64Array) => number[],
): readonly number[] {
  const { field, learned, sample } = learning;
  const known = learned.get(spell(node));
  if (known) return known;
  if (!sample) throw misuse(node, field, "It lacks what the fit learned. Send the model as the fit gave it.");
  const values = sample(argument);
  const [least, greatest] = extent(values);
  const numbers = least < greatest ? learn(values) : [Number.NaN];
  if (!numbers.every(Number.isFinite)) throw misuse(node, field, "Its argument must vary, and not be too large.");
  learned.set(spell(node), numbers);
  return numbers;
}

export function scaleOf(node: Call, learning: Learning): Transform {
  const { x, center, scale } = matchArguments(node, ["x", "center", "scale"], learning.field);
  const setting = (given: Node | undefined, off: number, learn: () => number): number =>
    !given || spell(given) === "TRUE" ? learn() : spell(given) === "FALSE" ? off : constantOf(given, learning.field);
  const [centre, unit] = recall(node, x, learning, (values) => {
    const middle = setting(center, 0, () => weightedSum(values) / values.length);
    return [middle, setting(scale, 1, () => Math.sqrt(sumOfSquares(values, middle) / (values.length - 1)))];
  });
  return { argument: x, rule: [(value) => (value - centre) / unit, () => 1 / unit] };
}

/** At evenly spaced quantiles. Those that fall on an end move an eighth of the way to the next knot, as in R. */
function quantileKnots(values: Float64Array, count: number, [from, to]: readonly number[]): number[] {
  const sorted = values.filter((value) => value >= from && value <= to).sort();
  const knots = Array.from({ length: count }, (_, k) => {
    const place = ((sorted.length - 1) * (k + 1)) / (count + 1);
    return sorted[Math.floor(place)] + (place % 1) * (sorted[Math.ceil(place)] - sorted[Math.floor(place)]);
  });
  const raised = knots.map((knot) => (knot > from ? knot : from + ((knots.find((k) => k > from) ?? from) - from) / 8));
  return raised.map((knot) => (knot < to ? knot : to - (to - (raised.findLast((k) => k < to) ?? to)) / 8));
}

export const isSpline = (node: Node): node is Call => node.type === "call" && node.callee === "ns";

export function splineOf(node: Call, learning: Learning): { size: number; basis(index: number): Transform } {
  const { field } = learning;
  const given = matchArguments(node, ["x", "df", "knots", "intercept", "Boundary.knots"], field);
  const { x, df, knots, "Boundary.knots": boundary } = given;
  const hasIntercept = flagOf(given.intercept, false, field);
  const least = 1 + Number(hasIntercept);
  const breaks = recall(node, x, learning, (values) => {
    const ends = (boundary ? constantsOf(boundary, field) : [...extent(values)]).sort((a, b) => a - b);
    const inner = knots
      ? constantsOf(knots, field)
      : quantileKnots(values, df ? countOf(df, least, MOST_PIECES, field) - least : 0, ends);
    if (
      ends.length === 2 &&
      ends[0] < ends[1] &&
      inner.length <= MOST_PIECES &&
      inner.every((knot) => knot > ends[0] && knot < ends[1])
    )
      return [ends[0], ...inner.sort((a, b) => a - b), ends[1]];
    throw misuse(
      node,
      field,
      `It takes up to ${MOST_PIECES} knots, between its two ends. With many tied values, give the knots, or use factor().`,
    );
  });
  return {
    size: breaks.length - 2 + least,
    basis: (index) => ({ argument: x, rule: naturalSpline(breaks, hasIntercept, index) }),
  };
}

/** As C's %g writes it, which takes an exact half to the even digit. */
function written(exact: number, digits: number): string {
  if (!Number.isFinite(exact)) return exact > 0 ? " Inf" : "-Inf";
  const isHalfAboveEven =
    /[02468]50*e/.test(exact.toExponential(60).replace(".", "")) &&
    exact === significant(exact, digits + 1) &&
    exact !== significant(exact, digits);
  const value = isHalfAboveEven ? exact * (1 - Number.EPSILON) : exact;
  const [mantissa, power] = value
    .toExponential(digits - 1)
    .split("e")
    .map(Number);
  if (power >= -4 && power < digits) return String(significant(value, digits));
  return `${mantissa}e${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
}

function intervalNames(breaks: readonly number[], digits: number, isRight: boolean, isClosed: boolean): string[] {
  const ends = breaks.map((value) => written(value, digits));
  if (new Set(ends).size < ends.length && digits < 17) return intervalNames(breaks, digits + 1, isRight, isClosed);
  return ends.slice(1).map((end, k, { length }) => {
    const [opening, closing] = [
      !isRight || (isClosed && k === 0) ? "[" : "(",
      isRight || (isClosed && k === length - 1) ? "]" : ")",
    ];
    return `${opening}${ends[k]},${end}${closing}`;
  });
}

/** Each value's interval, from 1, and NaN outside them all. With `labels = FALSE` there are no levels. */
export function cutOf(node: Call, learning: Learning): Transform & { levels?: readonly string[] } {
  const { field } = learning;
  const given = matchArguments(node, ["x", "breaks", "labels", "include.lowest", "right", "dig.lab"], field);
  const { x, breaks: asked, labels, "dig.lab": digits } = given;
  if (!asked) throw misuse(node, field, "Give it a number of intervals, or their ends as c(0, 5, Inf).");
  const evenly = (values: Float64Array): number[] => {
    const [count, [from, to]] = [countOf(asked, 2, MOST_PIECES, field), extent(values)];
    const inner = Array.from({ length: count - 1 }, (_, k) => from + (k + 1) * ((to - from) / count));
    return [from - (to - from) / 1000, ...inner, to + (to - from) / 1000];
  };
  const breaks = Float64Array.from(
    itemsOf(asked).length > 1 ? constantsOf(asked, field) : recall(node, x, learning, evenly),
  ).sort();
  const [isRight, isClosed] = [flagOf(given.right, true, field), flagOf(given["include.lowest"], false, field)];
  const count = breaks.length - 1;
  const names = labels
    ? itemsOf(labels).map((label) => (label.type === "text" ? label.text : spell(label)))
    : intervalNames([...breaks], digits ? countOf(digits, 1, 15, field) : 3, isRight, isClosed);
  const levels = labels && spell(labels) === "FALSE" ? undefined : names;
  if (new Set(breaks).size <= count || (levels && (levels.length !== count || new Set(levels).size < count)))
    throw misuse(node, field, "Its breaks must differ, and each interval needs a label of its own.");
  const intervalOf = (value: number): number => {
    if (isClosed && value === breaks[isRight ? 0 : count]) return isRight ? 1 : count;
    const place = countBelow(breaks, value, !isRight);
    return place >= 1 && place <= count && !Number.isNaN(value) ? place : Number.NaN;
  };
  return { argument: x, rule: [intervalOf, () => 0], levels };
}
