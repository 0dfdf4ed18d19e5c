/**
 * V8 forgets the layout of a class when its last instance is collected, and with it all the code that it compiled for
 * that layout. So a collection between two calls would make the next few a third slower. Blank instances prevent that.
 * For the same reason a scan's plain objects have all their fields from the start.
 */
import { Queue } from "../market/book/orders.ts";
import { Replay } from "../market/replay.ts";
import { BookRows } from "../market/tape/book-rows.ts";
import { PackedColumn } from "../market/tape/packing.ts";
import { ASK, TAPE_VERSION, type TapeInfo } from "../market/tape/tape.ts";
import { TapeWriter } from "../market/tape/writer.ts";
import { Gathering, type TedContext } from "./gathering.ts";

const blankDay: TapeInfo = {
  version: TAPE_VERSION,
  format: "lobster",
  content: "levels",
  details: ["orderIds"],
  rows: 0,
  tick: 1,
  clock: "local",
  first: 0,
  last: 1,
};

const specimens: object[] = [];

/** Call it after a scan, which changes a layout when it first puts a fraction where a whole number was. */
export function renewSpecimens(limits: TedContext["limits"]): void {
  const scan = new Gathering(
    blankDay,
    { threshold: 1, levels: 1, cash: 1, lags: 0, lagSeconds: 1, lagWeight: 1 },
    limits,
  );
  const writer = new TapeWriter();
  writer.finish(blankDay);
  specimens.splice(
    0,
    Infinity,
    writer,
    new BookRows(1, 1),
    scan,
    new Replay(blankDay, scan),
    new Queue(ASK, 0),
    new PackedColumn(),
  );
}
