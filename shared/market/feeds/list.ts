/** Every feed that is known by its header. */
import type { TapeInfo } from "../tape/tape.ts";
import { databentoOrders } from "./databento.ts";
import type { Feed } from "./feed.ts";
import type { Header } from "./header.ts";
import { levelLists, levelRows, nationalRows } from "./level-updates.ts";
import { databentoLevels, quotes, taq, tardis } from "./levels.ts";
import type { FeedOptions } from "./options.ts";
import { orderEvents } from "./order-events.ts";
import { rankedRows } from "./ranked-rows.ts";
import { series } from "./series.ts";

/** A socket's messages come in order of receipt. */
const capturedQuotes: Feed = {
  format: "quotes",
  recognises: (header) => quotes.recognises(header) && header.names("message"),
  open(reading) {
    const reader = quotes.open(reading);
    return { ...reader, traits: { ...reader.traits, isStream: true } };
  },
};

/** The first to recognise a header reads the file, so a vendor's layout comes before the plain one that it refines. */
const feeds: readonly Feed[] = [
  databentoLevels,
  capturedQuotes,
  rankedRows,
  taq,
  tardis,
  quotes,
  levelLists,
  nationalRows,
  levelRows,
  databentoOrders,
  orderEvents,
  series,
];

/** A header that none recognises is taken for quotes, whose refusal names the column that is missing. */
export function feedOf(header: Header, { columns }: FeedOptions, before?: TapeInfo): Feed {
  if (columns?.value !== undefined) return series;
  if ((columns?.bids ?? columns?.asks) !== undefined) return levelLists;
  if (before?.format === rankedRows.format && before.columns?.bid) return rankedRows;
  if (before?.format === nationalRows.format && !before.columns?.bid) return nationalRows;
  const fitting = feeds.filter((feed) => !(before && feed === rankedRows) && feed.recognises(header));
  // A part with few rows, or none, may fit more feeds than the day's first did.
  return fitting.find(({ format }) => format === before?.format) ?? fitting[0] ?? quotes;
}
