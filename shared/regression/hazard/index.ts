/** A hazard model from a table and a formula. */
import { InputError } from "../../errors.ts";
import { borrowing, mapSteps, paced, type Steps } from "../../memory.ts";
import { info } from "../../notes.ts";
import { rowOf } from "../../numerics/dense.ts";
import { evenShare } from "../../numerics/select.ts";
import { placeOf, rowName } from "../../table/columns.ts";
import { Table } from "../../table/table.ts";
import { WorkMeter } from "../../work.ts";
import { requireCoefficients } from "../admission.ts";
import { scoreBytes, scoreCovariance } from "../dependence/covariance.ts";
import { type ErrorMethod, isInOrderOfTime, serialGrouping } from "../dependence/grouping.ts";
import { Selection } from "../design/columns.ts";
import { type Frame, type FrameSpec, modelFrame } from "../design/frame.ts";
import type { Context } from "../gamlss/fitter.ts";
import { HAZARD_VERSION, type HazardModel } from "../model.ts";
import { binsOf, type TimeBins } from "./bins.ts";
import { atMedians, type HazardColumns, hazardColumns, type Transform, transforms } from "./columns.ts";
import type { Estimated } from "./effects.ts";
import { checkWork, fitHazard, type HazardFit, pilotFit } from "./fit.ts";
import { HazardLikelihood, type HazardRows, sizeOf } from "./likelihood.ts";
import { packCovariance } from "./model.ts";
import type { Penalties } from "./penalty.ts";

export interface HazardSpec extends Omit<FrameSpec, "censoring" | "positive" | "others"> {
  /** By default the one that fits better. */
  readonly transform?: Transform;
  /** By default chosen on later rows. */
  readonly penalties?: Penalties;
  /** The rows are in order of time, whatever their `start` says. */
  readonly isInOrder?: boolean;
  /** Covariates, each a term of its own, that a row to be forecast may well lack. */
  readonly optional?: readonly string[];
}

export interface FittedHazard extends HazardFit {
  readonly frame: Frame;
  readonly columns: HazardColumns;
  readonly meter: WorkMeter;
}

/** Whether nearly every step from one row to the next goes the same way, which no order of time does. */
function isSorted(durations: Float64Array): boolean {
  let [rises, falls] = [0, 0];
  for (let i = 1; i < durations.length; i++) {
    if (durations[i] > durations[i - 1]) rises++;
    else if (durations[i] < durations[i - 1]) falls++;
  }
  return Math.min(rises, falls) < 0.2 * (rises + falls);
}

/** In the order of the golden ratio's multiples, so that any stretch of the rows is drawn from all of them. */
function shuffled(table: Table): Table {
  return table.take(
    Int32Array.from({ length: table.rowCount }, (_, row) => row).sort((a, b) => evenShare(a) - evenShare(b)),
  );
}

function refuseUnfit(table: Table, { response, rows, designs }: Frame): void {
  if (designs.mu.smooths.length > 0) {
    const message = `A hazard model takes no ${designs.mu.smooths[0].kind}(). Write ns(x, 3) for a curve, or factor(group) for groups.`;
    throw new InputError(message, { field: "formula" });
  }
  if (response.logged) {
    const message = `A hazard model describes the duration itself. Write ${response.subject} ~ … instead.`;
    throw new InputError(message, { field: "formula" });
  }
  const at = response.values.findIndex((time) => time < 0 || time > 1e100 || (time > 0 && time < 1e-100));
  if (at < 0) return;
  const message = `In ${rowName(table, rows[at])}, ${response.label} is ${response.values[at]}. A duration is 0, or between 1e-100 and 1e100.`;
  throw new InputError(message, placeOf(table, response.label, rows[at]));
}

/** Rows are taken to be in order of time unless their `start`, or an order by duration, shows that they are not. */
async function frameOf(given: Table, spec: HazardSpec, context: Context) {
  const read = (table: Table): Promise<Frame> => modelFrame(table, { ...spec, censoring: "keep" }, context);
  const frame = await read(given);
  refuseUnfit(given, frame);
  const isTimed = spec.isInOrder || spec.standardErrors === "serial" || isInOrderOfTime(given, frame.rows);
  if (!isTimed && isSorted(frame.response.values)) {
    await context.reserve(8 * given.rowCount * (given.columns.size + 1));
    const table = shuffled(given);
    const { notes, ...mixed } = await read(table);
    const sorted = "The rows are sorted by duration, so the penalties were chosen on other rows, not on later ones.";
    return { table, frame: { ...mixed, notes: [...notes, info("sorted-rows", sorted)] }, mayForget: false };
  }
  const isOpen = isTimed === undefined && spec.standardErrors === undefined;
  const grouping = frame.grouping ?? (isOpen ? serialGrouping(frame.rowCount) : undefined);
  return { table: given, frame: { ...frame, grouping }, mayForget: isTimed === true };
}

/** A fit that always knew its optional covariates would be too sure of itself where they stand at their medians. */
const LACKING_SHARE = 1 / 3;

/** Ranks are the safer on rows to come, so the variables themselves must fit better by this many nats. */
const RANKS_ADVANTAGE = 1;

export async function fitHazardFormula(given: Table, spec: HazardSpec, context: Context): Promise<FittedHazard> {
  const { table, frame, mayForget } = await frameOf(given, spec, context);
  const { response, censored, weights, rowCount, designs } = frame;
  const { coding, offset } = designs.mu;
  const { limits, reserve } = context;
  const observed = { durations: response.values, censored, weights, offset };
  const columnCount = coding.columns.length - Number(coding.intercept);
  const bins = binsOf(observed, columnCount);
  requireCoefficients(
    sizeOf(bins, columnCount),
    limits.fits.coefficients,
    "two for each column and one for each bin of time",
  );
  const meter = new WorkMeter(limits.fits.work);
  checkWork(bins, { rowCount, columnCount }, meter);

  const selection = new Selection(frame.rows);
  const isCopied = frame.rows[rowCount - 1] - frame.rows[0] >= rowCount;
  const columnBytes = 8 * rowCount * (columnCount + 2);
  await reserve(columnBytes + (isCopied ? 8 * rowCount * table.columns.size : 0));
  const kept = new Table(
    [...table.columns].map(([name, { values, levels }]) => [name, { values: selection.values(values), levels }]),
  );
  const columnsBy = (transform: Transform): HazardColumns => hazardColumns(coding, kept, transform);
  const columns = columnsBy(
    spec.transform ?? (await paced(betterTransform(columnsBy, observed, bins, meter), reserve)),
  );
  const lacking = spec.optional?.length
    ? { matrix: atMedians(columns, spec.optional), share: LACKING_SHARE }
    : undefined;
  const tuning = spec.penalties && { ...spec.penalties, halvings: 0 };
  const fit = await fitHazard(
    { ...observed, matrix: columns.matrix, lacking },
    { bins, tuning, mayForget },
    { meter, reserve },
  );
  return { ...fit, frame, columns, meter };
}

/** Each is tried with effects that are nearly constant in time, which is cheap. */
function* betterTransform(
  columnsBy: (transform: Transform) => HazardColumns,
  observed: Omit<HazardRows, "matrix">,
  { edges, positions, splines }: TimeBins,
  meter: WorkMeter,
): Steps<Transform> {
  const bins = { edges, positions: positions.map((position) => position / (splines - 1)), splines: 2 };
  const [rank, linear] = yield* mapSteps(transforms, (transform) =>
    pilotFit({ ...observed, matrix: columnsBy(transform).matrix }, bins, meter),
  );
  return linear.value > rank.value + RANKS_ADVANTAGE ? "linear" : "rank";
}

export interface HazardEstimate extends Estimated {
  readonly errors: ErrorMethod<"observed">;
}

/** The penalised inverse allows for the penalty's bias, and the errors of dependent rows never fall below it. */
export function withCovariance(
  fitted: FittedHazard,
  inverse: Float64Array,
  { reserve }: Context,
): Promise<HazardEstimate> {
  const { bins, columns, coefficients, rows, frame } = fitted;
  return borrowing(reserve, async (borrow) => {
    await borrow(scoreBytes(frame.grouping, coefficients.length));
    const likelihood = new HazardLikelihood(bins, columns.matrix.columnCount);
    const { covariance, df } = scoreCovariance(frame.grouping, {
      bread: inverse,
      independent: inverse,
      sums: (grouping) => likelihood.scoreSums(rows, coefficients, grouping),
    });
    return { bins, columns, coefficients, covariance, errors: { method: frame.grouping?.method ?? "observed", df } };
  });
}

export function hazardModel(
  { bins, columns, coefficients, covariance, errors }: HazardEstimate,
  response: string,
): HazardModel {
  const p = columns.matrix.columnCount;
  return {
    version: HAZARD_VERSION,
    type: "hazard",
    response,
    coding: columns.coding,
    curves: columns.curves,
    edges: bins.edges,
    positions: bins.positions,
    effects: Array.from({ length: bins.splines }, (_, k) => [...rowOf(coefficients, p, k)]),
    baseline: [...coefficients.subarray(bins.splines * p)],
    ...packCovariance(covariance),
    residualDf: errors.df,
  };
}
