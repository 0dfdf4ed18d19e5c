/** How the messages of one JSON file become rows, as its opening tells. */
import { InputError } from "../../../errors.ts";
import { checkColumns, type ReadOptions } from "../../limits.ts";
import type { LateRow, Source } from "../../source.ts";
import { textOf } from "../cells.ts";
import { Capture, continuesCapture } from "./capture.ts";
import { eventsIn, withLevelsNamed } from "./exchanges.ts";
import { isFix, noMarketData } from "./fix.ts";
import { type Message, parsed } from "./messages.ts";
import { cellAt, listOf, namesOf, type Path, type Row, rowsIn, Survey } from "./paths.ts";
import { isObject } from "./values.ts";

export interface Shape extends Pick<Source, "typeOf"> {
  readonly header: readonly string[];
  /** That of a column which the opening lacks is replaced once its field appears. */
  readonly paths: readonly Path[];
  /** For one reading from the file's start. The messages that have new fields are added to `late`. */
  reader(list?: Path, late?: LateRow[]): (message: Message) => Row[];
}

const stamped = (value: unknown, { stamp }: Message): unknown =>
  stamp === undefined
    ? value
    : isObject(value)
      ? { ...value, local_timestamp: stamp }
      : { rows: value, local_timestamp: stamp };

const isUnnamed = (value: unknown): boolean => Array.isArray(value) && value.length > 0 && !value.some(isObject);

function ofCapture(capture: Capture, header: readonly string[], file: string): Shape {
  return {
    header,
    paths: header.map((name) => [name]),
    reader() {
      const complete = capture.completer();
      return (message) => eventsIn(parsed(message, file)).map((event) => ({ message: complete(event, message.stamp) }));
    },
  };
}

function ofFields(survey: Survey, expected: readonly string[], file: string, { limits }: ReadOptions): Shape {
  checkColumns(survey.size, limits, file);
  const { fields } = survey;
  if (fields.length === 0)
    throw new InputError(`The file ${file} has no rows. Give each as an object, such as {"x": 1}.`, { file });
  const paths = fields.map(({ path }) => path);
  const header = namesOf(paths);
  header.push(...new Set(expected.filter((name) => !header.includes(name))));
  paths.push(...header.slice(paths.length).map((name) => [name]));

  function lateRow(message: unknown, line: number, fresh: readonly Path[]): LateRow {
    const names = namesOf([...paths.slice(0, fields.length), ...fresh]).slice(fields.length);
    for (const [at, name] of names.entries()) if (header.includes(name)) paths[header.indexOf(name)] = fresh[at];
    const cell = (path: Path): string => textOf(cellAt(rowsIn(message, listOf(path))[0] ?? { message }, path));
    const cells = [
      ...paths.map((path, j) => [header[j], cell(path)]),
      ...fresh.map((path, j) => [names[j], cell(path)]),
    ];
    return { line, cells: new Map(cells.filter((pair): pair is [string, string] => pair[1] !== "")) };
  }

  return {
    header,
    paths,
    typeOf: (column) => fields[column]?.type,
    reader: (list, late) => (message) => {
      const value = stamped(withLevelsNamed(parsed(message, file)), message);
      const known = survey.size;
      if (late && known <= limits.columns) survey.add(value);
      if (survey.size > known)
        late?.push(lateRow(value, message.line, survey.pathsAfter(known).slice(0, limits.columns)));
      return rowsIn(value, list);
    },
  };
}

/** `expected` are the columns to have though the opening lacks them. */
export function shapeOf(
  opening: readonly Message[],
  expected: readonly string[],
  file: string,
  options: ReadOptions,
): Shape {
  const { limits, columnsBefore } = options;
  const [survey, capture] = [new Survey(), new Capture()];
  let [known, unnamed] = [0, 0];
  for (const message of opening) {
    const value = parsed(message, file);
    const events = eventsIn(value);
    for (const event of events) capture.survey(event);
    if (events.length > 0) known++;
    else if (isUnnamed(value)) unnamed++;
    if (!capture.hasBook && survey.size <= limits.columns) survey.add(stamped(withLevelsNamed(value), message));
  }
  const isStamped = opening.some(({ stamp }) => stamp !== undefined);
  if (!capture.hasBook && !columnsBefore?.length && opening.some(({ text }) => isFix(text))) throw noMarketData(file);
  if (capture.hasBook || 2 * known > opening.length || continuesCapture(survey, columnsBefore))
    return ofCapture(capture, capture.header(isStamped, columnsBefore), file);
  if (2 * unnamed <= opening.length) return ofFields(survey, expected, file, options);
  const remedy = 'Give each as an object, such as {"x": 1}, or convert the file to CSV.';
  throw new InputError(`The rows of ${file} are lists, whose values have no names. ${remedy}`, { file });
}
