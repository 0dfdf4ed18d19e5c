/**
 * How an analysis outlasts a request. A job runs it from the top in every slice. The steps that it has finished give
 * their results again from the journal, and the step in hand goes on from what it saved. So an analysis must take the
 * same steps in the same order each time, one at a time, and must let through any error that is not an `InputError`.
 */
import { LimitError } from "./errors.ts";
import { significant } from "./numerics/rounding.ts";
import { WORK_PER_SECOND, type WorkMeter } from "./work.ts";

/** Results and saved states are plain data, maps, tables and typed arrays. What is large must be in typed arrays. */
export interface Journal {
  /** What `work` gave in an earlier slice, or else what it gives now. `saved` is what it was suspended with. */
  step<Result, Saved>(work: (saved?: Saved) => Promise<Result>): Promise<Result>;
  expect(work: number): void;
  /** False once the slice is used up. */
  spend(work: number): Promise<boolean>;
  /** Ends the slice from inside a step. */
  suspend(saved: unknown): Promise<never>;
}

/** A job has a journal, and a request has a meter. With neither, work simply runs. */
export interface Resumable {
  readonly journal?: Journal;
  readonly requestWork?: WorkMeter;
}

/** In a job, `work` runs in one slice only and its result is stored. It may hold passes and other steps. */
export const remembered = <Result>({ journal }: Resumable, work: () => Promise<Result>): Promise<Result> =>
  journal ? journal.step(work) : work();

/** A reduction whose every turn is remembered, and of which a later slice loads only the last. */
export function rememberedFold<Item, Result>(
  context: Resumable,
  items: readonly Item[],
  initial: Result,
  add: (result: Result, item: Item) => Promise<Result>,
): Promise<Result> {
  const through = async (count: number): Promise<Result> =>
    count === 0
      ? initial
      : remembered(context, async () => add(await Promise.resolve(count - 1).then(through), items[count - 1]));
  return through(items.length);
}

/** Says that about this much work lies ahead. A request that cannot afford it is refused, and a job is priced by it. */
export function expectWork({ journal, requestWork: meter }: Resumable, work: number): void {
  journal?.expect(work);
  if (!meter || meter.affords(work)) return;
  const [needed, most] = [meter.spent + work, meter.limit].map((each) => significant(each / WORK_PER_SECOND, 3));
  throw new LimitError("work", `This takes about ${needed} core-seconds or more, and a request has ${most}.`, {
    remedy: "job",
  });
}

/** Counts work that has been done. False once a job's slice is used up, which then ends at its next step. */
export async function spendWork(context: Resumable, work: number): Promise<boolean> {
  if (context.journal) return context.journal.spend(work);
  expectWork(context, work);
  context.requestWork?.spend(work);
  return true;
}
