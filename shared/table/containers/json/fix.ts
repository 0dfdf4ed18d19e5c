/** The market data in a log of FIX messages: whole books (35=W), and changes of levels by their price (35=X). */
import { InputError, type Place } from "../../../errors.ts";
import { levels, type MarketEvent, type Origin, trade } from "./events.ts";

/** A message's first two fields, and the mark that the log has between fields. */
export const FIX_START = /8=FIXT?\.\d\.\d(\W|\^A)9=\d/;
/** A log may have its own time and remarks before each message. In a table, a message is only a cell. */
export const FIX_LINE = new RegExp(`^.{0,200}(?<![",;])${FIX_START.source}`, "m");
export const isFix = (text: string): boolean => text.startsWith("8=FIX") && FIX_START.test(text);

const Tag = {
  CheckSum: 10,
  MsgType: 35,
  SecurityID: 48,
  SenderCompID: 49,
  SendingTime: 52,
  Symbol: 55,
  MDEntryType: 269,
  MDEntryPx: 270,
  MDEntrySize: 271,
  MDUpdateAction: 279,
} as const;
/** OrderID, MDEntryID, MDEntryPositionNo and MDPriceLevel: a change with one of these may leave an old price behind. */
const OTHER_KEYS = [37, 278, 290, 1023];
const [BID, OFFER, TRADE, EMPTY_BOOK] = "012J";
const [NEW, CHANGE, DELETE] = "012";
const MASS_QUOTE = "i";

type Fields = Partial<Record<number, string>>;

/** The fields of the message itself, and then those of each of its entries. */
function groupsIn(text: string): Fields[] {
  const groups: Fields[] = [{}];
  for (const field of text.split(FIX_START.exec(text)?.[1] ?? "\x01")) {
    const tag = Number.parseInt(field, 10);
    if (tag === (groups[0][Tag.MsgType] === "X" ? Tag.MDUpdateAction : Tag.MDEntryType)) groups.push({});
    groups[groups.length - 1][tag] = field.slice(field.indexOf("=") + 1);
  }
  return groups;
}

const symbolOf = (fields: Fields): string | undefined => fields[Tag.SecurityID] ?? fields[Tag.Symbol];

const levelsOf = (entries: readonly Fields[], type: string): unknown[] =>
  entries
    .filter((entry) => entry[Tag.MDEntryType] === type)
    .map((entry) => [entry[Tag.MDEntryPx], entry[Tag.MDUpdateAction] === DELETE ? 0 : entry[Tag.MDEntrySize]]);

const isOfBook = (entry: Fields): boolean => [BID, OFFER, EMPTY_BOOK].includes(entry[Tag.MDEntryType] ?? BID);

const isByPrice = (entry: Fields): boolean =>
  [NEW, CHANGE, DELETE].includes(entry[Tag.MDUpdateAction] as string) &&
  Tag.MDEntryType in entry &&
  !OTHER_KEYS.some((tag) => tag in entry);

function changesIn(entries: readonly Fields[], origin: Origin, place: Place): MarketEvent[] {
  return entries.flatMap((entry) => {
    // An entry that names no instrument is of the one before it.
    origin.symbol = symbolOf(entry) ?? origin.symbol;
    const type = entry[Tag.MDEntryType];
    if (type === TRADE && entry[Tag.MDUpdateAction] === NEW)
      return trade(origin, entry[Tag.MDEntryPx], entry[Tag.MDEntrySize]);
    if (type === EMPTY_BOOK) return levels(origin, [], [], true);
    if (!isOfBook(entry)) return [];
    if (!isByPrice(entry)) throw notByPrice(place);
    return levels(origin, levelsOf([entry], BID), levelsOf([entry], OFFER), false);
  });
}

function eventsOf(text: string, place: Place): MarketEvent[] {
  const groups = groupsIn(text);
  const [own, ...entries] = groups;
  if (!groups.at(-1)?.[Tag.CheckSum]) throw new InputError("The FIX message is cut short. Remove its line.", place);
  const origin = { channel: own[Tag.SenderCompID] ?? "", timestamp: `${own[Tag.SendingTime]}Z`, symbol: symbolOf(own) };
  if (own[Tag.MsgType] === MASS_QUOTE) throw notByPrice(place);
  if (own[Tag.MsgType] === "X") return changesIn(entries, origin, place);
  // A snapshot of trades or statistics alone says nothing of the book.
  const isBook = own[Tag.MsgType] === "W" && (entries.length === 0 || entries.some(isOfBook));
  return isBook ? [levels(origin, levelsOf(entries, BID), levelsOf(entries, OFFER), true)] : [];
}

export class FixLine {
  readonly events: MarketEvent[];

  constructor(line: string, place: Place) {
    this.events = line.split(/(?<!\d)(?=8=FIXT?\.\d)/).flatMap((message) => eventsOf(message, place));
  }
}

const notByPrice = (place: Place): InputError =>
  new InputError(
    `The FIX messages of ${place.file} change entries by their id or rank, which is not read. Record whole books ` +
      "(35=W), or write the book to CSV with the columns time, side, price and size.",
    place,
  );

export const noMarketData = (file: string): InputError =>
  new InputError(
    `The first FIX messages of ${file} show no book. Send a log of market data, which has 35=W and perhaps 35=X.`,
    { file },
  );
