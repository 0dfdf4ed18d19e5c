/** The days of a check, from its files or its data sets. */
import { InputError } from "../../../shared/errors.ts";
import { expectWork, type Resumable } from "../../../shared/journal.ts";
import { dateOf } from "../../../shared/market/clock.ts";
import { readTape } from "../../../shared/market/feeds/read.ts";
import type { Tape } from "../../../shared/market/tape/tape.ts";
import { type Note, warning } from "../../../shared/notes.ts";
import type { Upload } from "../../../shared/table/upload.ts";
import { type JudgedDay, sourceOf } from "../../../shared/ted/obligations/day.ts";
import {
  currencyOf,
  dayBefore,
  historyAmong,
  type Period,
  pairedByDate,
  workOfCheck,
} from "../../../shared/ted/obligations/period.ts";
import {
  anyOf,
  givenFeedOption,
  refuseFiles,
  type Selection,
  selectDays,
  selectionOf,
  selects,
} from "../../datasets/stored.ts";
import { openTape } from "../../datasets/tapes.ts";
import type { Call } from "../../http/operation.ts";
import { checkOptionsOf, type ObligationOptions } from "./options.ts";

type ObligationCall = Call<ObligationOptions> & Resumable;

async function stored(call: ObligationCall, selection: Selection, notes: Note[], field?: string): Promise<JudgedDay[]> {
  const found = await selectDays(call, selection, call.limits.datasets.obligationDays, field);
  notes.push(...found.notes);
  const assets = [...new Set(found.days.map(({ asset }) => asset ?? "an unnamed one"))];
  if (assets.length > 1) {
    const fault = `Obligations are checked one asset at a time, and these days are of ${assets.slice(0, 5).join(", ")}.`;
    throw new InputError(`${fault} Name one in assets.`, { field: field ?? "assets" });
  }
  return found.days.map((day) => {
    const { id, asset, date, currency, info, manifest, feed } = day;
    const open = (): Promise<Tape> => openTape(call.services.blobs, manifest);
    return { dataset: id, asset, date, currency, info, open, isTickGiven: feed.tick !== undefined };
  });
}

/** A sponsor's file that stands for the market too. Its own prices must not set the tick that it is judged in. */
function alone(sponsor: Tape, options: ObligationOptions): Tape {
  const { date, timeZone, ...others } = options;
  const field = givenFeedOption(others);
  if (field)
    throw new InputError(`${field} is for the market's files, and none was sent. Give it in sponsorFeed.`, { field });
  const { measure = "spread", threshold, withinMs, sponsorFeed } = options;
  if (measure !== "spread" || threshold === undefined || withinMs === undefined || sponsorFeed?.tick) return sponsor;
  const fault = "threshold is in ticks, which a sponsor's quotes alone do not tell.";
  throw new InputError(`${fault} Give sponsorFeed.tick.`, { field: "sponsorFeed.tick" });
}

/** The checked days, and the sponsor's file if one was sent. */
async function checkedDays(call: ObligationCall, notes: Note[]): Promise<{ days: JudgedDay[]; sponsor?: Tape }> {
  const { options } = call;
  const { dataset, start, end, sponsorFeed } = options;
  if (dataset !== undefined && selects(options)) {
    throw new InputError("Give dataset, or a selection of several days, not both.", { field: "dataset" });
  }
  const selection = dataset === undefined ? options : { datasets: [dataset] };
  const days = selects(selection) ? await stored(call, selection, notes) : undefined;
  const { date, timeZone } = days ? { date: days[0].date, timeZone: days[0].info.timeZone } : options;
  let sponsor: Tape | undefined;
  async function* marketFiles(): AsyncGenerator<Upload> {
    for await (const upload of call.uploads) {
      if (upload.name !== "sponsor") yield upload;
      else sponsor = await readTape([upload], { date, timeZone, start, end, ...sponsorFeed }, call);
    }
  }
  if (days) {
    await refuseFiles(options, marketFiles());
    return { days, sponsor };
  }
  const files = await anyOf(marketFiles());
  const tape = files || !sponsor ? await readTape(files ?? [], options, call) : alone(sponsor, options);
  const isTickGiven = (files ? options : sponsorFeed)?.tick !== undefined;
  const day = {
    ...sourceOf(tape),
    asset: tape.info.symbol,
    date: dateOf(tape.info),
    isSponsorAlone: !files,
    isTickGiven,
  };
  if (!files && (options.start === undefined || options.end === undefined)) {
    const fact = "Without the market's files, the window is that of the sponsor's own.";
    notes.push(warning("sponsor-window", `${fact} Give the trading hours as start and end.`));
  }
  return { days: [day], sponsor };
}

/** A collection is narrowed to the checked asset, and to the dates that can matter. */
function narrowed(given: Selection | readonly string[], { asset }: JudgedDay, dates: Selection): Selection {
  const selection = selectionOf(given);
  return selection.datasets ? selection : { assets: asset === undefined ? undefined : [asset], ...dates, ...selection };
}

async function historyOf(call: ObligationCall, first: JudgedDay, notes: Note[]): Promise<JudgedDay[]> {
  const { history, rules } = call.options;
  if (!history) return [];
  if (first.date === undefined) {
    const fault = "The checked day has no date, so no day is known to be earlier.";
    throw new InputError(`${fault} Give date.`, { field: "history" });
  }
  const days = await stored(call, narrowed(history, first, { to: dayBefore(first.date) }), notes, "history");
  return historyAmong(days, first.date, first.asset, rules);
}

async function withSponsor(call: ObligationCall, notes: Note[]): Promise<JudgedDay[]> {
  const { days, sponsor: file } = await checkedDays(call, notes);
  const { sponsorDays, droughtsOf } = call.options;
  if (file && (sponsorDays || days.length > 1)) {
    const advice = "For several, store them and give sponsorDays alone.";
    throw new InputError(`A sponsor's file is for one day. ${advice}`, { file: "sponsor" });
  }
  if (file) return [{ ...days[0], sponsor: sourceOf(file) }];
  if (!sponsorDays) {
    if (droughtsOf === "book") return days;
    const advice = "Send the sponsor's own quotes as sponsor, or name them in sponsorDays.";
    throw new InputError(advice, { field: "droughtsOf" });
  }
  const dates = { from: days[0].date, to: days.at(-1)?.date };
  return pairedByDate(days, await stored(call, narrowed(sponsorDays, days[0], dates), notes, "sponsorDays"));
}

export async function gatherDays(
  call: ObligationCall,
): Promise<Period & { options: ReturnType<typeof checkOptionsOf>; notes: Note[] }> {
  const notes: Note[] = [];
  const days = await withSponsor(call, notes);
  const history = await historyOf(call, days[0], notes);
  const currency = currencyOf({ days, history }, call.options.currency);
  const options = checkOptionsOf(call.options, currency, days[0]);
  expectWork(call, workOfCheck({ days, history }, options));
  return { days, history, options, notes };
}
