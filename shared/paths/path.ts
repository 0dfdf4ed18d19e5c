/** What every model's simulation offers: a path that stops after a count of work and resumes from plain data. */
import { InputError } from "../errors.ts";
import { openStream, type Random, type RandomState, resumeStream } from "../numerics/random.ts";

/** A path's draws depend on the model's rates, `seed` and `replica` alone: never on its horizon, sizes or slicing. */
export interface PathRequest {
  readonly horizon: number;
  readonly seed: number;
  readonly replica: number;
  /** The book sizes or barriers to find crisis times for, ascending. By default, the model's own. */
  readonly sizes?: readonly number[];
}

/** `explosion` is a crisis too: the quadratic model's X ran away. */
export type Ending = "crisis" | "explosion" | "horizon";

/** From `time` on, the feedback has the strength `alpha`. */
export interface Phase {
  readonly time: number;
  readonly alpha: number;
}

/** Told of each change of the quotes. `memory` is X or the trend R, and `rate` is what it drives: λ⁺ or ν. */
export type Watcher = (time: number, spread: number, mid: number, memory: number, rate: number) => void;

/** Plain JSON. */
export interface SavedPath<State = object> {
  readonly random: RandomState;
  readonly phase: number;
  readonly next: number;
  readonly crisisTimes: readonly number[];
  readonly ending?: Ending;
  readonly state: State;
}

/** Seeding a path, and changing its feedback, take about as long as this many events. */
export const START_WORK = 100;
const PHASE_WORK = 5;
/** V8 compiles a loop that runs for long in mid-flight, and may keep that slower code. Short runs get the better one. */
const LONGEST_RUN = 1000;

/** Beyond it, the times of events are too coarse for the memory 1/β. */
export const longestHorizon = ({ beta }: { beta: number }): number => 1e12 / beta;

export abstract class Path<State extends object = object> {
  /** Undefined while the path has further to go. */
  ending?: Ending;
  watch?: Watcher;
  /** Whether `watch` is also told of the burn-in, whose times are negative. */
  watchesBurnIn = false;
  /** Whether it is told of each tick that a long opening passes, by a model that can be copied there. */
  watchesTicks = false;
  protected readonly random: Random;
  /** The crisis times found so far, for the first of the sizes. */
  protected readonly crisisTimes: number[];
  /** The time of the next candidate event. It is drawn ahead, so that a pause changes nothing. */
  protected next = 0;
  /** `run` must then return before it applies another event. */
  protected isHalted = false;
  private phase: number;
  private readonly phases: readonly Phase[];
  private readonly horizon: number;

  constructor(
    { seed, replica, horizon }: PathRequest,
    phases: readonly Phase[],
    beta: number,
    saved?: SavedPath<State>,
  ) {
    if (horizon > longestHorizon({ beta })) {
      const message =
        "beta × horizon is over 1e12, and a clock of doubles cannot resolve so short a memory. Lower one.";
      throw new InputError(message, { field: "horizon" });
    }
    this.random = saved ? resumeStream(saved.random) : openStream(seed, replica);
    this.crisisTimes = saved ? [...saved.crisisTimes] : [];
    this.next = saved?.next ?? Number.MAX_VALUE;
    this.phase = saved?.phase ?? 0;
    this.ending = saved?.ending;
    this.phases = phases;
    this.horizon = horizon;
  }

  /** Applies events up to the time `until`, stopping early once `budget` is spent. Returns the work done. */
  protected abstract run(budget: number, until: number): number;

  /** Brings the state to the phase's start, takes its feedback and draws `next` afresh. Returns the work done. */
  protected abstract enter(phase: Phase): number;

  protected abstract state(): State;

  /** Goes on to the path's end or to the time `until`, or until `budget` is spent. Returns the work done. */
  advance(budget: number, until = this.horizon): number {
    let work = 0;
    this.isHalted = false;
    while (!this.ending && !this.isHalted && work < budget) {
      const change = this.phase < this.phases.length ? this.phases[this.phase].time : Infinity;
      const stop = Math.min(change, until);
      if (this.next <= stop) work += this.run(Math.min(budget - work, LONGEST_RUN), stop);
      else if (change <= until) work += this.enterNextPhase();
      else if (until < this.horizon) break;
      else this.ending = "horizon";
    }
    return work;
  }

  /** For a `Watcher`: has `advance` return just after the change that it is told of. */
  halt(): void {
    this.isHalted = true;
  }

  /** Draws the next event afresh, from the `time` of the last. Copies of a path would otherwise share it. */
  branch(time: number): number {
    return this.ending ? 0 : this.enter({ time, alpha: this.phases[this.phase - 1].alpha });
  }

  private enterNextPhase(): number {
    const setUp = this.phase === 0 ? START_WORK + this.phases.length : 0;
    return setUp + PHASE_WORK + this.enter(this.phases[this.phase++]);
  }

  /** How far the path is known: to its crisis, its horizon or its next event. */
  get time(): number {
    const hadCrisis = this.ending && this.ending !== "horizon";
    return Math.min(hadCrisis ? this.crisisTimes[this.crisisTimes.length - 1] : this.next, this.horizon);
  }

  /** For `sizes[index]`. Infinity means no crisis by the horizon, and NaN that the path has not got far enough to tell. */
  crisisTime(index = 0): number {
    if (index >= this.crisisTimes.length) return this.ending ? Infinity : Number.NaN;
    return this.crisisTimes[index] <= this.horizon ? this.crisisTimes[index] : Infinity;
  }

  save(): SavedPath<State> {
    const { random, phase, next, crisisTimes, ending } = this;
    return { random: random.state(), phase, next, crisisTimes: [...crisisTimes], ending, state: this.state() };
  }
}
