import { Kind } from "../tape/tape.ts";
import type { Feed } from "./feed.ts";
import type { Header } from "./header.ts";
import { sideOf } from "./side-words.ts";

/** Then a column such as `depth` is no measure of the whole book. */
const hasSides = (header: Header): boolean =>
  header.sampleOf(header.columnOf("side")).some((word) => /^\D+$/.test(word) && sideOf(word));

/** A measure that the caller has worked out. Each value holds until the next, and a missing one is unobserved time. */
export const series: Feed = {
  format: "series",
  recognises: (header) => header.file === "data" || (header.plays("value") && !hasSides(header)),
  open({ header, cells, writer }) {
    header.assignSoleOther("value");
    const value = cells.numbers(header.required("value"));
    return {
      traits: { isCoarse: true },
      read({ count, kept, times }) {
        for (let k = 0; k < count; k++)
          writer.messages.write(times[k], Kind.Other, 0, 0, cells.number(value, kept[k]), 0);
      },
      describe: () => ({ content: "series", details: [], grid: 0 }),
    };
  },
};
