/** The files that were dropped on this tab, sorted into days. An address names one by its id. */
import { distance, intoDays, type Sorted } from "../../../sdk/pairing.ts";
import { identityOf } from "../calls.ts";
import { isShelved, Shelf } from "./shelf.ts";

export const roles = {
  messages: "LOBSTER messages, or its zip",
  orderbook: "LOBSTER order book",
  orders: "Orders (MBO, Bitstamp)",
  quotes: "Quotes or levels (TAQ, Tardis, MBP)",
  trades: "Trades, beside quotes",
  snapshots: "Snapshots, beside level updates",
  data: "A ready series of one measure",
};

export type FileRole = keyof typeof roles;

export interface DayFile {
  readonly file: File;
  readonly role: FileRole;
}

export type DayFiles = readonly DayFile[];

export const SAMPLE = "sample";

export const droppedDays = new Shelf<DayFiles>();

export const isStored = (id: string): boolean => id !== "" && id !== SAMPLE && !isShelved(id);

/** The same files keep their id. */
export const keepDay = (files: DayFiles): string =>
  [...droppedDays].find(([, day]) => identityOf(day) === identityOf(files))?.[0] ?? droppedDays.keep(files);

export const namesOf = (files: DayFiles): string => files.map(({ file }) => file.name).join(", ");

export const partsOf = (files: DayFiles): Record<string, File> =>
  Object.fromEntries(files.map(({ role, file }) => [role, file]));

const namings: [FileRole, RegExp][] = [
  ["orderbook", /order_?book/i],
  ["messages", /message|lobster.*\.zip$/i],
  ["orders", /mbo(?!l)|orders/i],
  ["trades", /trades?(?![a-z])/i],
  ["snapshots", /snap/i],
];

const roleOf = ({ name }: File): FileRole => namings.find(([, naming]) => naming.test(name))?.[0] ?? "quotes";

const named = (each: DayFile): DayFile & Sorted => ({ ...each, name: each.file.name });

export function daysOf(dropped: readonly File[]): DayFiles[] {
  const files = dropped.toSorted((a, b) => a.name.localeCompare(b.name)).map((file) => ({ file, role: roleOf(file) }));
  // Snapshots with no updates beside them are the book itself.
  return intoDays(files.map(named)).map((day) =>
    day.map(({ file, role }, at) => ({ file, role: at === 0 && role === "snapshots" ? "quotes" : role })),
  );
}

/** LOBSTER's two files may come one at a time, if they are named alike. */
export function pairOf(held: DayFiles, added: DayFiles): DayFiles | undefined {
  const both = [...held, ...added].toSorted((a, b) => a.role.localeCompare(b.role));
  const isPair = both.map(({ role }) => role).join() === "messages,orderbook";
  return isPair && distance(named(both[0]), named(both[1])) === 0 ? both : undefined;
}

export async function fetchSample(): Promise<DayFiles> {
  const load = async (role: FileRole): Promise<DayFile> => {
    const name = `${role}.csv.gz`;
    const response = await fetch(`/sample/${name}`);
    if (!response.ok) throw new Error(`The sample day could not be loaded: the server answered ${response.status}.`);
    return { role, file: new File([await response.blob()], name, { lastModified: 0 }) };
  };
  return Promise.all([load("messages"), load("orderbook")]);
}
