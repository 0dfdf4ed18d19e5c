/** Which columns hold each level of the book. Names tell the side and pair a price with its size; prices tell the order. */
import { isMissing } from "../../table/numerals.ts";
import { MOST_LEVELS } from "../tape/tape.ts";
import { plain, type Sample } from "./sample.ts";

export type SideName = "bid" | "ask";

export interface LevelColumns<Column = number> {
  readonly price: Column;
  readonly size?: Column;
  readonly orders?: Column;
}

const sideWords = { bid: /bid(s(?![hixz]))?|buy|geld|买/, ask: /(ask|offer)(s(?![hixz]))?|ofr|sell|brief|卖/ };
/** As in bp1, asize and SV5. */
const initials = { bid: /^b/, ask: /^[aos]/ };
const betterWay = { bid: 1, ask: -1 };
const FILLER = /\d+|best|top|level|lvl|lev|book|quote|inside|^l(?=\d)|l(?=\d+$)/g;
const contents = {
  price: /^(p|px|pr|prc|price|rate|kurs|价)?$/,
  size: /^(q|v|s|sx|sz|siz|size|sizeshares|shares|vol|volume|volumen|qty|quantity|amt|amount|lots|量)$/,
  orders: /^(ct|cnt|count|n|num|orders|numorders|ordercount)$/,
};
type Content = keyof typeof contents;

interface Named {
  readonly column: number;
  readonly isSpelt: boolean;
  readonly content?: Content;
  /** The level's number, from wherever the file counts. */
  readonly number?: number;
  /** The name without its numbers, which the same field of every level shares. */
  readonly stem: string;
}

function namedAs(name: string, column: number, side: SideName): Named {
  const isSpelt = sideWords[side].test(name);
  const rest = name.replace(isSpelt ? sideWords[side] : initials[side], "").replace(FILLER, "");
  const isOfSide = isSpelt || (initials[side].test(name) && /^(p|px|price|q|qty|v|vol|sz|siz|size)$/.test(rest));
  const content = (Object.keys(contents) as Content[]).find((each) => isOfSide && contents[each].test(rest));
  const digits = name.match(/\d+/g)?.at(-1);
  return { column, isSpelt, content, number: digits ? Number(digits) : undefined, stem: name.replace(/\d+/g, "") };
}

const isWord = (text = ""): boolean => /^\p{L}/u.test(text) && !isMissing(text);

/** A nested field may be known by its last part alone, as in `data.book.bid`. */
function namesOf(sample: Sample, side: SideName): Named[] {
  return sample.plainNames.map((name, column) => {
    const isList = sample.texts(column).some((text) => /^[[{]/.test(text));
    const whole = namedAs(isList ? "" : name, column, side);
    const lastWords = sample.names[column].split(/[.:/]/).at(-1) as string;
    // An initial alone, as in op, does not make prices of words.
    if (whole.content && !whole.isSpelt && isWord(sample.texts(column)[0])) return { ...whole, content: undefined };
    return whole.content || isList ? whole : namedAs(plain(lastWords), column, side);
  });
}

/** The other numbered prices of the side. An initial alone, as in sp500, says too little beside a name that is spelt out. */
const levelsBeside = (names: readonly Named[], price: Named): Named[] =>
  names.filter(
    (name) =>
      name !== price && name.content === "price" && name.number !== undefined && (name.isSpelt || !price.isSpelt),
  );

function bestFirst(sample: Sample, side: SideName, prices: readonly Named[]): Named[] {
  return prices
    .slice(0, 4 * MOST_LEVELS)
    .sort((a, b) => betterWay[side] * sample.lead(b.column, a.column) || (a.number ?? -1) - (b.number ?? -1));
}

/** The highest of the bids or the lowest of the asks. One that was `named` gives way to a level that is always better. */
export function bestPrice(sample: Sample, side: SideName, named?: number): number | undefined {
  const names = namesOf(sample, side);
  if (named === undefined)
    return bestFirst(
      sample,
      side,
      names.filter(({ content }) => content === "price"),
    )[0]?.column;
  const [best] = bestFirst(sample, side, levelsBeside(names, names[named]));
  return best && betterWay[side] * sample.lead(best.column, named) > 0.9 ? best.column : named;
}

/** The column of sizes or of counts that goes with a column of prices. */
export function besidePrice(sample: Sample, side: SideName, price: number, content: Content): number | undefined {
  const names = namesOf(sample, side);
  return besideIn(names, names[price], content);
}

function besideIn(names: readonly Named[], price: Named, content: Content): number | undefined {
  const found = names.filter((name) => name.content === content && name.number === price.number);
  return (found.find(({ stem }) => stem.includes("best") === price.stem.includes("best")) ?? found[0])?.column;
}

/** The best level, and those behind it that have both a price and a size. */
export function levelsFrom(sample: Sample, side: SideName, price: number, size?: number): LevelColumns[] {
  const names = namesOf(sample, side);
  const levels: LevelColumns[] = [{ price, size, orders: besideIn(names, names[price], "orders") }];
  const ranked = bestFirst(sample, side, [names[price], ...levelsBeside(names, names[price])]);
  for (const level of ranked.slice(ranked.indexOf(names[price]) + 1)) {
    // Some files give the best quote twice: by its name, and as their first level.
    if (levels.length === 1 && names[price].number === undefined && sample.lead(level.column, price) === 0) continue;
    const sizes = besideIn(names, level, "size");
    if (sizes === undefined || levels.length === MOST_LEVELS) break;
    levels.push({ price: level.column, size: sizes, orders: besideIn(names, level, "orders") });
  }
  return levels;
}

/** The one column that is named for the side, and whose cells hold levels: in a list, or keyed by their prices. */
export function listsAmong(sample: Sample, side: SideName): number | undefined {
  const holdsLevels = (column: number): boolean =>
    sample.texts(column).some((text) => /^(\[\s*[[({]|\{\s*["']\d)/.test(text));
  const found = sample.columns.filter((j) => sideWords[side].test(sample.plainNames[j]) && holdsLevels(j));
  return found.length === 1 ? found[0] : undefined;
}
