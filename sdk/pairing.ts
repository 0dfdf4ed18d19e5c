/** Which market files make one day, by their names. The command and the console both ask. */

export interface Sorted {
  readonly name: string;
  /** The part of a call that the file would be. */
  readonly role: string;
}

/** The file that each other kind goes beside. */
const leads: Readonly<Record<string, string | undefined>> = {
  orderbook: "messages",
  snapshots: "quotes",
  trades: "quotes",
};

/** The words that tell one day from another. LOBSTER's names end in the number of levels, which may differ in a pair. */
const wordsOf = (name: string): string[] =>
  name
    .toLowerCase()
    .replace(/(\.[a-z]+)+$/, "")
    .replace(/(?<=\d.*_)(message|orderbook)_\d+$|messages?|(order.?)?book|quotes?|trades?|updates?|snap(shots?)?/g, " ")
    .match(/\p{L}+|\d+/gu) ?? [];

/** How many words one name adds to the other. It is infinite where each has a word that the other lacks. */
export function distance(one: Sorted, other: Sorted): number {
  const [fewer, more] = [wordsOf(one.name), wordsOf(other.name)].sort((a, b) => a.length - b.length);
  const found = more.reduce((count, word) => count + Number(word === fewer[count]), 0);
  return found === fewer.length ? more.length - found : Infinity;
}

/** Undefined if two are as near as each other. */
function nearest<File extends Sorted>(file: File, among: readonly File[]): File | undefined {
  const distances = among.map((other) => distance(file, other));
  const least = Math.min(...distances);
  const at = distances.indexOf(least);
  return least < Infinity && at === distances.lastIndexOf(least) ? among[at] : undefined;
}

/**
 * Each file joins the one that it goes beside, if each is the other's nearest by name, or if there is no other of either
 * kind. One that joins nothing is a day of its own, after the rest.
 */
export function intoDays<File extends Sorted>(files: readonly File[]): File[][] {
  const byRole = (role?: string): File[] => files.filter((file) => file.role === role);
  const days = new Map(files.filter(({ role }) => !leads[role]).map((lead) => [lead, [lead]]));
  for (const file of Object.keys(leads).flatMap(byRole)) {
    const [rivals, candidates] = [byRole(file.role), byRole(leads[file.role])];
    const isSole = rivals.length === 1 && candidates.length === 1;
    const lead = isSole ? candidates[0] : nearest(file, candidates);
    if (lead && (isSole || nearest(lead, rivals) === file)) days.get(lead)?.push(file);
    else days.set(file, [file]);
  }
  return [...days.values()];
}
