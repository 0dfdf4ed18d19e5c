/** A path of the empirical model. Its hazards are constant in bins, so each wait is drawn exactly, with no thinning. */
import type { Random } from "../../numerics/random.ts";
import type { Dynamics } from "../../paths/dynamics.ts";
import { Path, type PathRequest, type Phase, type SavedPath } from "../../paths/path.ts";
import { NANOSECOND } from "../../work.ts";
import { type Level, MEMORIES, type Memory, quietMemory, remember, setLevel } from "./memory.ts";
import type { EmpiricalModel, Fitted, Side } from "./model.ts";
import { EmpiricalRates } from "./rates.ts";

export const CHANGE_WORK = 2000 * NANOSECOND;
const SLOWEST_DECAY = 1 / MEMORIES[MEMORIES.length - 1];
const TRACED_MEMORY = MEMORIES.indexOf(1);

interface EmpiricalState {
  alpha: number;
  readonly memory: Memory;
  /** The seconds into the fitted day at which the path began. */
  readonly offset: number;
  /** The time of the last change, the seconds from it to the next, and the side of that. */
  changed: number;
  wait: number;
  side: Side;
  /** The jump of that change once it is drawn, and the ticks of it that a watcher has been told of. Otherwise 0. */
  jump: number;
  risen: number;
}

class EmpiricalPath extends Path<EmpiricalState> {
  readonly #barriers: readonly number[];
  readonly #current: EmpiricalState;
  readonly #day: Fitted["day"];
  readonly #rates: EmpiricalRates;

  constructor(model: EmpiricalModel, request: PathRequest, saved?: SavedPath<EmpiricalState>) {
    const { alpha, barrier, schedule = [], fitted } = model;
    super(request, [{ time: 0, alpha }, ...schedule], SLOWEST_DECAY, saved);
    this.#barriers = request.sizes ?? [barrier];
    this.#current = saved ? copyOf(saved.state) : startOf(fitted, this.random);
    this.#day = fitted.day;
    this.#rates = new EmpiricalRates(fitted, this.#current.memory);
    this.#rates.refresh();
  }

  protected state(): EmpiricalState {
    return copyOf(this.#current);
  }

  protected enter({ time, alpha }: Phase): number {
    const current = this.#current;
    current.alpha = alpha;
    if (current.risen > 0) current.jump = this.#rates.drawJump(this.random, "opening", current.wait, current.risen);
    else this.#lookAheadFrom(time);
    return CHANGE_WORK;
  }

  protected run(budget: number, until: number): number {
    const current = this.#current;
    let work = 0;
    for (; this.next <= until && work < budget && !this.ending && !this.isHalted; work += CHANGE_WORK) {
      current.jump ||= this.#rates.drawJump(this.random, current.side, current.wait);
      if (this.watchesTicks) this.#rise();
      if (this.isHalted) continue;
      remember(current.memory, current.wait, current.jump);
      current.jump = current.risen = 0;
      current.changed = this.next;
      setLevel(current.memory, levelAt(this.#day, current.offset + this.next));
      this.#rates.refresh();
      this.#lookAheadFrom(this.next);
    }
    return work;
  }

  /** A copy that is made within an opening draws the rest of it afresh. Otherwise one leap would father all the crises. */
  #rise(): void {
    const current = this.#current;
    while (current.risen + 1 < current.jump && !this.isHalted)
      this.#tell(this.next, current.memory.spread + ++current.risen);
  }

  #tell(time: number, spread: number): void {
    const { alpha, memory } = this.#current;
    this.watch?.(time, spread, 0, memory.openings[TRACED_MEMORY], this.#rates.openingRate(0, alpha));
  }

  #lookAheadFrom(time: number): void {
    const current = this.#current;
    const { alpha, memory, changed } = current;
    const { wait, side } = this.#rates.drawChange(this.random, alpha, time - changed);
    current.wait = Math.min(wait, Number.MAX_VALUE);
    current.side = side;
    this.next = changed + current.wait;
    this.#tell(time, memory.spread);
    while (memory.spread > this.#barriers[this.crisisTimes.length]) this.crisisTimes.push(time);
    if (this.crisisTimes.length === this.#barriers.length) this.ending = "crisis";
  }
}

/** After its end the day begins again. */
const levelAt = ({ stepSeconds, levels }: Fitted["day"], time: number): Level =>
  levels[Math.floor(time / stepSeconds) % levels.length];

/** A path begins at a moment drawn evenly from the day. */
function startOf({ day }: Fitted, random: Random): EmpiricalState {
  const offset = random() * day.stepSeconds * day.levels.length;
  const memory = quietMemory(levelAt(day, offset));
  return { alpha: 1, memory, offset, changed: 0, wait: 0, side: "opening", jump: 0, risen: 0 };
}

function copyOf({ memory, ...rest }: EmpiricalState): EmpiricalState {
  const { seen, logSpreads, openings, closings } = memory;
  const lists = { seen: [...seen], logSpreads: [...logSpreads], openings: [...openings], closings: [...closings] };
  return { ...rest, memory: { ...memory, ...lists } };
}

export function empiricalDynamics(model: EmpiricalModel): Dynamics {
  return {
    sizeName: "barrier",
    size: model.barrier,
    feedbackName: "alpha",
    beta: SLOWEST_DECAY,
    traced: { memory: "x", rate: "openingRate" },
    hasPrice: false,
    // A crisis may come in a leap from a wide spread, or in a run of openings, which needs time.
    importances: (horizon) => [
      (_time, spread) => spread,
      (time, spread, _mid, _memory, rate) => spread * rate * Math.sqrt(horizon - time),
    ],
    start: (request, saved?: SavedPath<never>) => new EmpiricalPath(model, request, saved),
  };
}
