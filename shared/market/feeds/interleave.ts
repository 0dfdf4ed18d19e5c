/** Puts the trades that wait among the rows of a tape of quotes, each before the quotes of its own time. */
import { InputError } from "../../errors.ts";
import { discard } from "../../memory.ts";
import { shiftBetween } from "../clock.ts";
import { type Consumer, Replay } from "../replay.ts";
import { type Block, openBlock } from "../tape/block.ts";
import { ColumnUnpacker } from "../tape/packing.ts";
import { showBook } from "../tape/show-book.ts";
import { ASK, BID, Kind, type MemoryTape, type Side, type TapeInfo } from "../tape/tape.ts";
import { TapeWriter } from "../tape/writer.ts";
import type { Carry, TradesCarry } from "./carry.ts";
import { sameAs } from "./selection.ts";

const TELLING_TRADES = 20;

const refuse = (message: string): InputError => new InputError(message, { file: "trades" });

/** What to add to the trades' times to put them on the quotes' clock. */
function shiftOf(trades: TapeInfo, quotes: TapeInfo): number {
  if (quotes.details.includes("executions")) throw refuse("This feed has its own trades. Leave the file of them out.");
  if (quotes.content !== "levels") throw refuse("Trades go beside quotes or price levels alone. Leave them out.");
  if (trades.symbol && quotes.symbol && !sameAs(trades.symbol)(quotes.symbol))
    throw refuse(`The trades are of ${trades.symbol}, and the quotes of ${quotes.symbol}. Send those of one symbol.`);
  const shift = shiftBetween(trades, quotes);
  if (shift !== undefined) return shift;
  throw refuse("One of the files of trades and quotes is in UTC, and the other in local time. Set date and timeZone.");
}

const midOf = ({ asks, bids, observed }: Replay): number =>
  observed && asks.count && bids.count ? (asks.at(0).price + bids.at(0).price) / 2 : Number.NaN;

/** Lee and Ready (1991): above the mid a trade is a purchase, and at the mid it is one if the price last rose. */
function sideByQuotes(price: number, mid: number, lastMove: number): Side {
  const lean = Math.abs(price - mid) > 1e-11 * Math.abs(price) ? price - mid : lastMove;
  return lean > 0 ? ASK : lean < 0 ? BID : 0;
}

/** 0 unless the price is a best quote's. */
function sideAt(price: number, { asks, bids }: Replay): Side {
  const isAt = (quote: number): boolean => Math.abs(price - quote) <= 1e-11 * Math.abs(price);
  return isAt(asks.at(0).price) ? ASK : isAt(bids.at(0).price) ? BID : 0;
}

/** Some venues name the resting order's side. Then nearly every purchase is at the bid. */
function checkSide(trades: TradesCarry, agreement: number): void {
  if (agreement === 0) return;
  trades.sides ??= { compared: 0, contrary: 0 };
  const { sides } = trades;
  sides.compared++;
  if (agreement < 0) sides.contrary++;
  if (sides.compared < TELLING_TRADES || sides.contrary < 0.9 * sides.compared) return;
  const fault = "The trades buy at the bid and sell at the ask, so their side is the resting order's.";
  throw refuse(`${fault} Give the aggressor's, or remove the column so that the quotes sign them.`);
}

/** Goes on from the carry's book, and keeps its `midBefore`. With a tick of 1, it shows prices in currency. */
function replayOf({ info }: MemoryTape, carry: Carry, then?: Consumer["message"]): Replay {
  function message(): void {
    if (replay.time > time) carry.midBefore = mid;
    [time, mid] = [replay.time, midOf(replay)];
    then?.(replay);
  }
  const replay = new Replay({ ...info, tick: 1 }, { message }, undefined, carry.quoted);
  let [time, mid] = [replay.time, midOf(replay)];
  return replay;
}

function interleave(tape: MemoryTape, carry: Carry, trades: TradesCarry): MemoryTape {
  const { info } = tape;
  const shift = shiftOf(trades.info, info);
  const writer = new TapeWriter();
  const [tradeSpace, quoteSpace] = [new ColumnUnpacker(), new ColumnUnpacker()];
  const placedBefore = trades.placed;
  let waiting: Block | undefined;
  let times: Float64Array = new Float64Array();
  let row = 0;

  function write(time: number, kind: Kind, side: Side, price: number, size: number): void {
    writer.messages.write(time, kind, side, price, size, 0);
    showBook(writer.books, replay);
    writer.books.endRow();
  }

  function place({ time, kind, side, price, size }: Block, at: number): void {
    if (price[at] !== trades.lastPrice) trades.lastMove = price[at] - trades.lastPrice || 0;
    trades.lastPrice = price[at];
    if (time[at] + shift < info.first) return;
    // A later part may bring a trade after the quotes of its own time, or after later ones, which it did not cause.
    const lead = time[at] + shift - replay.time;
    const mid = lead > 0 ? midOf(replay) : (carry.midBefore ?? Number.NaN);
    const met = lead < 0 ? 0 : (side[at] as Side) || sideByQuotes(price[at], mid, trades.lastMove);
    if (lead > 0 && !Number.isNaN(mid)) checkSide(trades, side[at] * sideAt(price[at], replay));
    const told = kind[at] === Kind.Trade && met === 0 ? Kind.Hidden : (kind[at] as Kind);
    write(Math.max(time[at] + shift, replay.time), told, met, price[at], size[at]);
    trades.placed++;
  }

  function placeUpTo(time: number): void {
    while (trades.blocks.length > 0) {
      waiting ??= openBlock(trades.blocks[0], tradeSpace, 1);
      for (; trades.taken < waiting.time.length; trades.taken++) {
        if (waiting.time[trades.taken] + shift > time) return;
        place(waiting, trades.taken);
      }
      trades.blocks.shift();
      trades.taken = 0;
      waiting = undefined;
    }
  }

  function message({ time, kind }: Replay): void {
    write(time, kind, 0, 0, 0);
    if (++row < times.length) placeUpTo(times[row]);
  }

  const replay = replayOf(tape, carry, message);
  placeUpTo(replay.time);
  for (const block of tape.blocks) {
    [times, row] = [openBlock(block, quoteSpace, 1, "books").time, 0];
    placeUpTo(times[0]);
    replay.play(block);
    discard([block]);
  }
  carry.quoted = replay.save();
  return writer.finish({ ...info, rows: info.rows + trades.placed - placedBefore });
}

/** `mayTrade` says that a later part of the file may hold trades, which will need this one's last book. */
export function withTrades(quotes: MemoryTape, carry: Carry, mayTrade: boolean): MemoryTape {
  const { trades } = carry;
  if (Number.isNaN(quotes.info.first)) return withExecutions(quotes, carry);
  if (trades?.blocks.length) return withExecutions(interleave(quotes, carry, trades), carry);
  if (mayTrade && quotes.blockCount > 0) {
    const replay = replayOf(quotes, carry);
    replay.play(quotes.blocks[quotes.blockCount - 1]);
    carry.quoted = replay.save();
  }
  return withExecutions(quotes, carry);
}

function withExecutions(tape: MemoryTape, { trades }: Carry): MemoryTape {
  const { info } = tape;
  if (!trades?.placed) return tape;
  return { ...tape, info: { ...info, trades: trades.placed, details: [...info.details, "executions"] } };
}

export const noTradeInTime = (): InputError =>
  refuse("No trade lies within the time of the quotes. Check the files' dates and time zones, and the venue.");
