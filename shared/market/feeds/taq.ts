/** What is particular to the consolidated quotes of US stocks. */
import { parseDate } from "../../table/times.ts";
import type { Reading } from "./feed.ts";

const ROUND_LOT = 100;
/** From this day on the consolidated feeds give sizes in shares. */
const IN_SHARES_FROM = parseDate("2025-11-03");

/** The conditions of a quote that cannot be traded on: closing, closed, non-firm, in an auction or halted. */
const NOT_FIRM = new Set("C L N U 4 D I M P X Z".split(" "));
/** The monthly files number them. These are the modes that Holden and Jacobsen (2014) leave out. */
const ABNORMAL_MODES = new Set("4 7 9 11 13 14 15 19 20 27 28".split(" "));
const CANCELLED = new Set(["B"]);
const signsOfNoQuote = {
  "qucond quotecondition": NOT_FIRM,
  mode: ABNORMAL_MODES,
  "qucancel quotecancelcorrection": CANCELLED,
};

/** Whether each row's quote is firm. A national best quote is not subject to the condition of one venue's. */
export function firmnessOf({ header, cells }: Reading): ((row: number) => boolean) | undefined {
  if (/best/i.test(header.used.bid ?? "")) return undefined;
  const signs = Object.entries(signsOfNoQuote).flatMap(([names, codes]) => {
    const column = header.findAny(names);
    return column === undefined ? [] : cells.words(column, (code) => codes.has(code.replace(/\.0$/, "")));
  });
  return signs.length > 0 ? (row) => !signs.some((sign) => sign.at(row)) : undefined;
}

/** What sizes are multiplied by. The date tells, or in a file without one the sizes themselves. */
export function taqLotSize({ header, options }: Reading): number {
  const sizes = header.optional("bidSize");
  if (sizes === undefined) return ROUND_LOT;
  if (/shares/i.test(header.sample.names[sizes])) return 1;
  const dates = [options.date, String(options.start), header.firstCell("date"), header.firstCell("time")];
  const spelt = dates.map(
    (text = "") => /^(\d{4}[-/.]\d\d[-/.]\d\d|\d{8}(\.0)?$|\d\d?[-/\w]+\d{4}$)/.exec(text)?.[0] ?? "",
  );
  const day = spelt.map((text) => parseDate(text, options.dateOrder ?? "month-first")).find(Number.isFinite);
  const shown = header.sample.numbers(sizes).filter((size) => size > 0);
  const isInShares =
    day === undefined ? shown.length >= 10 && shown.every((size) => size % 20 === 0) : day >= IN_SHARES_FROM;
  return isInShares ? 1 : ROUND_LOT;
}
