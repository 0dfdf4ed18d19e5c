/** Arithmetic on columns, such as `log(x)` or `I(a/b)`: its value in a row, and its exact derivative there. */
import { InputError } from "../../errors.ts";
import { numbersOf, requireColumn, shortened } from "../../table/columns.ts";
import type { Table } from "../../table/table.ts";
import { type Binary, isLevelTest, type Node, nodesOf, spell } from "./syntax.ts";

type Unary = (x: number) => number;
type Operator = (a: number, b: number) => number;

/** Each function and its derivative. */
const FUNCTIONS = new Map<string, [Unary, Unary]>([
  ["I", [(x) => x, () => 1]],
  ["log", [Math.log, (x) => 1 / x]],
  ["log2", [Math.log2, (x) => Math.LOG2E / x]],
  ["log10", [Math.log10, (x) => Math.LOG10E / x]],
  ["log1p", [Math.log1p, (x) => 1 / (1 + x)]],
  ["exp", [Math.exp, Math.exp]],
  ["sqrt", [Math.sqrt, (x) => 0.5 / Math.sqrt(x)]],
  ["abs", [Math.abs, Math.sign]],
]);

const flat = (): number => 0;
const comparison = (holds: (a: number, b: number) => boolean): [Operator, Operator, Operator] => [
  (a, b) => (Number.isNaN(a) || Number.isNaN(b) ? Number.NaN : Number(holds(a, b))),
  flat,
  flat,
];

/** Each operator and its derivatives by its left and its right operand. */
const OPERATORS = new Map<string, [Operator, Operator, Operator]>([
  ["+", [(a, b) => a + b, () => 1, () => 1]],
  ["-", [(a, b) => a - b, () => 1, () => -1]],
  ["*", [(a, b) => a * b, (_, b) => b, (a) => a]],
  ["/", [(a, b) => a / b, (_, b) => 1 / b, (a, b) => -a / (b * b)]],
  ["^", [(a, b) => a ** b, (a, b) => b * a ** (b - 1), (a, b) => a ** b * Math.log(a)]],
  ["<", comparison((a, b) => a < b)],
  ["<=", comparison((a, b) => a <= b)],
  [">", comparison((a, b) => a > b)],
  [">=", comparison((a, b) => a >= b)],
  ["==", comparison((a, b) => a === b)],
  ["!=", comparison((a, b) => a !== b)],
]);

const MAX_NODES = 40;

interface Expression {
  readonly value: (row: number) => number;
  readonly slope: (row: number) => number;
}

export interface Scope {
  readonly table: Table;
  /** The option to blame. */
  readonly field: string;
  /** The column by which `slope` differentiates. */
  readonly by?: string;
}

/** A derivative that does not exist is harmless where nothing moves: x² needs no ln x. */
const chain = (outer: number, inner: number): number => (inner === 0 ? 0 : outer * inner);

function isLevel({ table }: Scope, name: string, text: string, wanted: boolean): Expression {
  const { values, levels } = requireColumn(table, name);
  const code = levels ? levels.indexOf(text) : Number(text);
  return {
    value: (row) => (Number.isNaN(values[row]) ? Number.NaN : Number((values[row] === code) === wanted)),
    slope: flat,
  };
}

function compileBinary(node: Binary, scope: Scope): Expression | undefined {
  const { operator, left, right } = node;
  if (left.type === "name" && isLevelTest(node)) return isLevel(scope, left.name, node.right.text, operator === "==");
  const rule = OPERATORS.get(operator);
  if (!rule) return undefined;
  const [[apply, byLeft, byRight], a, b] = [rule, compile(left, scope), compile(right, scope)];
  return {
    value: (row) => apply(a.value(row), b.value(row)),
    slope(row) {
      const [x, y] = [a.value(row), b.value(row)];
      return chain(byLeft(x, y), a.slope(row)) + chain(byRight(x, y), b.slope(row));
    },
  };
}

function applied([apply, derivative]: [Unary, Unary], inner: Expression): Expression {
  return {
    value: (row) => apply(inner.value(row)),
    slope: (row) => chain(derivative(inner.value(row)), inner.slope(row)),
  };
}

function compile(node: Node, scope: Scope): Expression {
  if (node.type === "number") return { value: () => node.value, slope: flat };
  if (node.type === "negation") return applied([(x) => -x, () => -1], compile(node.operand, scope));
  if (node.type === "name") {
    const values = numbersOf(scope.table, node.name);
    return { value: (row) => values[row], slope: () => Number(node.name === scope.by) };
  }
  const rule = node.type === "call" && node.args.length === 1 && node.named.size === 0 && FUNCTIONS.get(node.callee);
  if (rule) return applied(rule, compile(node.args[0], scope));
  const binary = node.type === "binary" && compileBinary(node, scope);
  if (binary) return binary;
  const functions = `The functions of one argument are ${[...FUNCTIONS.keys()].join(", ")}`;
  const remedy =
    node.type === "call" && node.callee === "Surv"
      ? "Give the duration alone as the response, and name the column that marks censored rows in the option censored."
      : `${functions}; a whole term may also be factor(), poly(), offset(), pb() or random().`;
  throw new InputError(`${scope.field} cannot use ${shortened(spell(node))}. ${remedy}`, { field: scope.field });
}

/** The expression in every row of the table, or with `scope.by` its derivative. A plain column is not copied. */
export function evaluate(node: Node, scope: Scope): Float64Array {
  if (node.type === "name" && scope.by === undefined) return numbersOf(scope.table, node.name);
  if (nodesOf(node).length > MAX_NODES) {
    const fault = `An expression in ${scope.field} has more than ${MAX_NODES} parts. Send it as a column.`;
    throw new InputError(fault, { field: scope.field });
  }
  const at = compile(node, scope)[scope.by === undefined ? "value" : "slope"];
  const values = new Float64Array(scope.table.rowCount);
  for (let row = 0; row < values.length; row++) values[row] = at(row);
  return values;
}
