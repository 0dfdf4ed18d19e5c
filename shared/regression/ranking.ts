/** Section 6.2: fits of the same rows, put in order by each criterion. */

export const criteria = ["aic", "bic", "deviance", "adjustedR2"] as const;
export type Criterion = (typeof criteria)[number];

/** From 1, by the order asked for and then by each criterion. NaN for a fit that found no maximum. */
export type Ranks = Readonly<Record<"rank" | `${Criterion}Rank`, number>>;

type Entry = Readonly<Record<Criterion, number>> & { readonly status: string };

/** The rows that converged, best first. Those that tie keep their order. */
export function orderBy<Row extends Entry>(rows: readonly Row[], by: Criterion): Row[] {
  const loss = ({ [by]: value }: Row): number =>
    Number.isNaN(value) ? Infinity : by === "adjustedR2" ? -value : value;
  return rows.filter(({ status }) => status === "converged").sort((a, b) => loss(a) - loss(b) || 0);
}

/** Those in `order` come first. The columns of a CSV file keep the order of these fields. */
export function ranked<Row extends Entry>(rows: readonly Row[], order: readonly Row[]): (Row & Ranks)[] {
  return [...new Set([...order, ...rows])].map((row) => {
    const placeIn = (sorted: readonly Row[]): number => sorted.indexOf(row) + 1 || Number.NaN;
    return {
      rank: placeIn(order),
      ...row,
      devianceRank: placeIn(orderBy(rows, "deviance")),
      aicRank: placeIn(orderBy(rows, "aic")),
      bicRank: placeIn(orderBy(rows, "bic")),
      adjustedR2Rank: placeIn(orderBy(rows, "adjustedR2")),
    };
  });
}
