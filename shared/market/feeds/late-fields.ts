/** A file's columns are learnt from its beginning. A field that first appears later is asked about, if it would matter. */
import { InputError } from "../../errors.ts";
import { shortened } from "../../table/columns.ts";
import type { LateRow } from "../../table/source.ts";
import type { Reading } from "./feed.ts";
import { Header } from "./header.ts";
import { SNAPSHOT_WORD } from "./level-messages.ts";
import type { FeedOptions, Role } from "./options.ts";

/** A feed can do without these for any number of rows. */
const OCCASIONAL: readonly Role[] = ["symbol", "venue", "snapshot", "action", "price", "size", "side"];
const BOOK: readonly Role[] = ["bid", "ask", "bids", "asks", "price"];

export const occasionalColumns = ({ columns = {} }: FeedOptions): string[] =>
  OCCASIONAL.map((role) => columns[role]).filter((name) => typeof name === "string");

export function checkLateRow({ line, cells }: LateRow, { header, source }: Reading): void {
  const [file, names] = [source.name, [...cells.keys()]];
  const own = new Header({ name: file, header: names, width: names.length, sample: [[...cells.values()]] }, {});
  const nameOf = (role: Role): string => shortened(names[own.columnOf(role) as number]);
  const isNew = (role: Role): boolean =>
    own.plays(role) && !source.header?.includes(names[own.columnOf(role) as number]);
  const refuse = (role: Role, remedy: string): InputError => {
    const fault = `The field "${nameOf(role)}" of ${file} first appears in row ${line}, after the columns were learnt.`;
    return new InputError(`${fault} ${remedy}`, { file, line, field: `columns.${role}` });
  };
  const askFor = (unread: readonly Role[]): InputError => {
    const columns = JSON.stringify(Object.fromEntries(unread.map((role) => [role, nameOf(role)])));
    return refuse(unread[0], `Set columns to ${columns} to have it read, or remove it.`);
  };
  const isUnread = (role: Role): boolean => isNew(role) && !header.plays(role);

  const book = BOOK.filter((role) => header.used[role] && (role !== "price" || !header.plays("bid", "ask")));
  if (book.some((role) => cells.has(header.used[role] as string))) {
    const isSnapshot = SNAPSHOT_WORD.test(own.firstCell("action"));
    const marks: Role[] = header.plays("bid", "ask") ? [] : ["snapshot", ...(isSnapshot ? (["action"] as const) : [])];
    const unread = ["symbol" as const, "venue" as const, ...marks].filter(isUnread);
    if (unread.length > 0) throw askFor(unread);
    return;
  }
  const renamed = book.find(isNew);
  if (renamed) throw refuse(renamed, `Name it "${shortened(header.used[renamed] as string)}", as the rows above do.`);
  const isTrade = header.plays("bid", "ask") && own.plays("price", "size");
  if (isTrade && (isUnread("price") || isUnread("size")))
    throw askFor((["price", "size", "side"] as const).filter(isUnread));
}
