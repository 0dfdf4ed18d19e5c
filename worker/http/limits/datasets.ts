import { type Limit, limit, MB } from "./limit.ts";

export const datasets = {
  storedBytes: limit(50_000 * MB, 50_000 * MB, "A tenant's data sets as stored, unfinished uploads included"),
  count: limit(20_000, 100_000, "A tenant's data sets"),
  parts: limit(2000, 20_000, "Parts of one data set"),
  unfinishedDays: limit(7, 7, "Days that an unfinished upload is kept after its last part"),
  pageRows: limit(5000, 5000, "Data sets in one page of a list"),
  studyDays: limit(10_000, 100_000, "Data sets in one study"),
  fittedEpisodes: limit(40_000, 2_000_000, "Episodes that a study fits in one day, at one threshold"),
  obligationDays: limit(500, 5000, "Data sets in one check of obligations"),
  obligationMessages: limit(60e6, 6e9, "Messages replayed in one check of obligations, over all its days and passes"),
} satisfies Record<string, Limit>;
