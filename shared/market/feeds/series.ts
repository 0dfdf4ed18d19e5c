import { Kind } from "../tape/tape.ts";
import type { Feed, Reading } from "./feed.ts";
import { numberAt } from "./source.ts";

/** A measure that the caller has worked out. Each value holds until the next, and a missing one is unobserved time. */
export function seriesFeed({ header, writer }: Reading): Feed {
  const column = header.required("value");
  return {
    traits: { isCoarse: true },
    readRow(row, selection) {
      if (selection.keeps(row)) writer.messages.write(selection.time, Kind.Other, 0, 0, numberAt(row, column), 0);
    },
    describe: () => ({ content: "series", details: [], grid: 0 }),
  };
}
