/** Which columns hold each level of the book. Names tell the side and pair a price with its size; prices tell the order. */
import { isMissing } from "../../table/numerals.ts";
import { MOST_LEVELS } from "../tape/tape.ts";
import { isSpread } from "./positions.ts";
import { plain, type Sample } from "./sample.ts";

export type SideName = "bid" | "ask";

export interface LevelColumns<Column = number> {
  readonly price: Column;
  readonly size?: Column;
  readonly orders?: Column;
}

const sideWords = {
  bid: /bid(s(?![hixz]))?|buy|geld|compra|[买買]|매수/,
  ask: /(ask|offer)(s(?![hixz]))?|ofr|sell|brief|ven[dt]a|[卖賣売]|매도/,
};
/** As in bp1, asize and SV5. */
const initials = { bid: /^b/, ask: /^[aos]/ };
const betterWay = { bid: 1, ask: -1 };
const FILLER = /\d+|best|top|level|lvl|lev|book|depth(?=.*\d)|quote|inside|^l(?=\d)|l(?=\d+$)/g;
const contents = {
  price: /^(p|px|pr|prc|price|rate|kurs|[价價]格?|気配|호가)?$/,
  size: /^(q|v|s|sx|sz|siz|size|sizeshares|shares|vol|volume|volumen|qty|quantity|amt|amount|lots|qtd|数?量|잔량)$/,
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

const CHINESE_NUMERAL = /[一二三四五六七八九十]/;
const inDigits = (numeral: string): string => String(CHINESE_NUMERAL.source.indexOf(numeral));

function namedAs(name: string, column: number, side: SideName): Named {
  const isSpelt = sideWords[side].test(name);
  const rest = name.replace(isSpelt ? sideWords[side] : initials[side], "").replace(FILLER, "");
  const isOfSide = isSpelt || (initials[side].test(name) && /^(p|px|price|q|qty|v|vol|sz|siz|size)$/.test(rest));
  const content = (Object.keys(contents) as Content[]).find((each) => isOfSide && contents[each].test(rest));
  const digits = name.match(/\d+/g)?.at(-1);
  return { column, isSpelt, content, number: digits ? Number(digits) : undefined, stem: name.replace(/\d+/g, "") };
}

const isWord = (text = ""): boolean => /^\p{L}/u.test(text) && !isMissing(text);

const isPrice = ({ content }: Named): boolean => content === "price";

function namesAs(sample: Sample, side: SideName, names: readonly string[]): Named[] {
  return names.map((name, column) => {
    const named = namedAs(name.replace(CHINESE_NUMERAL, inDigits), column, side);
    if (!named.content) return named;
    const texts = sample.texts(column);
    // An initial alone, as in op, does not make prices of words.
    const isOther = texts.some((text) => /^[[{]/.test(text)) || (!named.isSpelt && isWord(texts[0]));
    return isOther ? { ...named, content: undefined } : named;
  });
}

/** A nested field may be known by its last part alone, as in `data.book.bid`, unless two books have such prices. */
function strictNames(sample: Sample, side: SideName): Named[] {
  const whole = namesAs(sample, side, sample.plainNames);
  const lastParts = sample.names.map((name) => plain(name.split(/[.:/]/).at(-1) as string));
  const nested = namesAs(sample, side, lastParts);
  const books = nested.filter(isPrice).map(({ column }) => sample.names[column].replace(/\d+|[^.:/]*$/g, ""));
  return new Set(books).size > 1 ? whole : whole.map((named, column) => (named.content ? named : nested[column]));
}

/** Without what all the side's names have before its word, as in `evt_bid_px`, and with `b1` for `bid1`. */
function looseNames(sample: Sample, side: SideName): Named[] {
  const spelt = sample.plainNames.filter((name) => sideWords[side].test(name));
  const heads = new Set(spelt.map((name) => name.split(sideWords[side])[0]));
  const [head] = heads.size === 1 ? heads : [""];
  const loose = (name: string): string =>
    /^.\d/.test(name) ? name.replace(initials[side], side) : name.replace(head, "");
  return namesAs(sample, side, sample.plainNames.map(loose));
}

type Names = Readonly<Record<SideName, Named[]>>;

/** The prices of one level that lie as a bid and its ask do. */
const quotesAmong = (sample: Sample, { bid: bids, ask: asks }: Names): Named[][] =>
  bids
    .filter(isPrice)
    .slice(0, MOST_LEVELS)
    .flatMap((bid) => asks.filter((ask) => isPrice(ask) && ask.number === bid.number).map((ask) => [bid, ask]))
    .filter(([bid, ask]) => isSpread(sample.numbers(bid.column), sample.numbers(ask.column)));

const knownNames = new WeakMap<Sample, Names>();

/** Loose names count only where there are no others, and the prices bear them out. */
function namesOf(sample: Sample): Names {
  const by = (names: typeof strictNames): Names => ({ bid: names(sample, "bid"), ask: names(sample, "ask") });
  const known = knownNames.get(sample);
  if (known) return known;
  const strict = by(strictNames);
  const loose = [...strict.bid, ...strict.ask].some(isPrice) ? undefined : by(looseNames);
  const names = loose && quotesAmong(sample, loose).length > 0 ? loose : strict;
  knownNames.set(sample, names);
  return names;
}

/**
 * A bid and an ask that are often crossed may be sizes, or two instruments' prices. Another pair then takes their
 * place, or none if there are several. But before the open, a book's best level is crossed while deeper ones are not.
 */
export function checkedQuote(sample: Sample, bid?: number, ask?: number): (number | undefined)[] {
  if (bid === undefined || ask === undefined || !(sample.lead(bid, ask) > -0.8)) return [bid, ask];
  const names = namesOf(sample);
  const level = names.bid[bid].number;
  const pairs = quotesAmong(sample, names)
    .filter(([{ number }]) => number === level || level !== names.ask[ask].number)
    .map((pair) => pair.map(({ column }) => column));
  if (pairs.length === 0 || pairs.some((pair) => pair[0] === bid && pair[1] === ask)) return [bid, ask];
  return pairs.length === 1 ? pairs[0] : [];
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
  const names = namesOf(sample)[side];
  if (named === undefined) return bestFirst(sample, side, names.filter(isPrice))[0]?.column;
  const [best] = bestFirst(sample, side, levelsBeside(names, names[named]));
  return best && betterWay[side] * sample.lead(best.column, named) > 0.9 ? best.column : named;
}

/** The column of sizes or of counts that goes with a column of prices. */
export function besidePrice(sample: Sample, side: SideName, price: number, content: Content): number | undefined {
  const names = namesOf(sample)[side];
  return besideIn(names, names[price], content);
}

function besideIn(names: readonly Named[], price: Named, content: Content): number | undefined {
  const found = names.filter((name) => name.content === content && name.number === price.number);
  // Beside the only price, a size that is not called the best is the whole side's.
  const isBest = price.stem.includes("best") || !names.some((name) => isPrice(name) && name.stem.includes("best"));
  return (found.find(({ stem }) => stem.includes("best") === isBest) ?? found[0])?.column;
}

/** The best level, and those behind it that have both a price and a size. */
export function levelsFrom(sample: Sample, side: SideName, price: number, size?: number): LevelColumns[] {
  const names = namesOf(sample)[side];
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
