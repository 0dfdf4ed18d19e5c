import type { DateOrder, TimeUnit } from "../../table/times.ts";
import type { WindowOptions } from "../window.ts";

/**
 * What a column of a feed can hold, and the names that it goes by: in order of preference, without case or punctuation.
 * The exchange's time comes before the time of receipt.
 */
export const aliases = {
  time: "tsevent microtimestamp timestamp time datetime dt timem ts t timens timeus timems times timestampns timestampus timestampms seconds siptimestamp transactiontime tsrecv localtimestamp date",
  date: "date tradedate",
  bid: "bid bidprice bidpx bestbid bestbidprice bidpx00 bids0price bidprice1",
  ask: "ask askprice askpx bestask bestaskprice ofr offer offerprice askpx00 asks0price askprice1",
  bidSize: "bidsize bidsiz bidsz bidamount bidqty bidquantity bidvolume bestbidqty bidsz00 bids0amount bidsize1",
  askSize:
    "asksize asksiz asksz askamount askqty askquantity askvolume bestaskqty ofrsiz offersize asksz00 asks0amount asksize1",
  bids: "bids",
  asks: "asks",
  value: "value spread spreadbps depth xlm",
  id: "orderid id",
  action: "action event eventtype type updatetype message",
  side: "side direction ordertype buysell bidask isbid isbuy sideisbid",
  price: "price px tradeprice pricelevel entrypx last",
  size: "size volume amount quantity qty sz tradevolume tradesize newquantity entrysx",
  snapshot: "issnapshot snapshot",
  sequence: "lastupdateid finalupdateid updateid sequence seq seqid seqnum sequencenumber changeid",
  firstSequence: "firstupdateid firstsequence",
  previousSequence: "pu previoussequence prevsequence prevseq prevseqid prevupdateid prevchangeid",
  symbol: "symbol symroot ticker sym instrument instrumentid",
  venue: "ex venue exchange publisherid",
  participant: "participant participantid member memberid firm firmid mpid marketmaker",
};
/** Of the best quote of all venues, as TAQ's files of it name it beside the venue's own. */
export const nationalAliases = {
  bid: "bestbid bestbidprice nbb nbbobid",
  ask: "bestask bestaskprice bestofferprice bestoffer bestofr nbo nbboask",
  bidSize: "bestbidsiz bestbidsize bestbidsizeshares nbbsize nbbobidsize",
  askSize: "bestasksiz bestasksize bestoffersize bestofrsiz bestasksizeshares nbosize nbboasksize",
};
export type Role = keyof typeof aliases;
export type RoleColumns = Partial<Record<Role, number>>;
export const roles = Object.keys(aliases) as Role[];

/** All are inferred from the file where it tells. A window of full timestamps chooses a day, as `date` does. */
export interface FeedOptions extends WindowOptions {
  /** In currency. */
  readonly tick?: number;
  /** As 2024-05-17: the day to take from a file of several, or the day of a file that has no dates. */
  readonly date?: string;
  readonly timeZone?: string;
  readonly timeUnit?: TimeUnit;
  readonly dateOrder?: DateOrder;
  readonly venue?: string | number;
  readonly symbol?: string | number;
  readonly participant?: string | number;
  /** The file's prices are divided by this. */
  readonly priceScale?: number;
  /** The file's sizes are multiplied by this. */
  readonly lotSize?: number;
  /** What a blank price says of its side of the quote. */
  readonly blanks?: "empty" | "unchanged";
  /** Whether 0 and −1 are prices, and not marks of an empty side. */
  readonly signed?: boolean;
  /** False keeps the last quote standing through every silence. */
  readonly pauses?: boolean;
  /** Picks the column of a ready series that has several. */
  readonly measure?: string;
  readonly columns?: ColumnMap;
  /** The same for a file of trades. */
  readonly tradeColumns?: ColumnMap;
}

/** Each a name, or a position counted from 1. */
export type ColumnMap = Readonly<Partial<Record<Role, string | number>>>;

export const ALL_VENUES = "all";
export const isAllVenues = ({ venue }: FeedOptions): boolean => String(venue).toLowerCase() === ALL_VENUES;
