/**
 * Adaptive multilevel splitting (Cérou and Guyader 2007; Bréhier et al. 2016). A population of paths is run to the
 * horizon. The half that came least near a crisis is dropped, and each of the others is copied at the moment that it
 * first passed them, to go on with new draws. That is repeated until crises are common. The chance of one is their
 * share times the shares that were kept.
 *
 * A model may have several roads to a crisis, and an importance for each. Paths are kept by their best rank on any, so
 * the importances need no common scale.
 */
import { LimitError } from "../errors.ts";
import { openStream, type Random, type RandomState, resumeStream } from "../numerics/random.ts";
import type { Importance } from "./dynamics.ts";
import type { Path, SavedPath } from "./path.ts";
import type { Experiment } from "./replicas.ts";

/** Splitting stops at levels that are reached with less than this chance. */
export const LEAST_CHANCE = 1e-12;
/** More replicas than this are split in several independent populations, which bounds the memory. */
export const LARGEST_POPULATION = 1000;
const SPLITTING_STREAM = 2;
const PARTICLE_BYTES = 2000;
const RESUME_WORK = 60;
const IMPORTANCE_WORK = 1.5;

interface Particle {
  /** The replica that it descends from. */
  readonly ancestor: number;
  /** The path where it first passed a level, and its time and importances there. Without it, the replica's own start. */
  start?: SavedPath;
  time: number;
  heights: number[];
  /** The greatest importances from there on. After a crisis they are infinite. */
  peaks: number[];
  crisisTime: number;
}

/** Plain data. */
export interface SavedSplitting {
  readonly random: RandomState;
  /** The chance that a path passes `levels`, one for each importance. */
  weight: number;
  levels: number[];
  particles: Particle[];
  /** The first so many particles were kept, and are run again up to the levels. The others are run to their end. */
  kept: number;
  turn: number;
  /** From 0 to 1: where among the kept ones the dealing of copies begins. */
  offset: number;
  readonly path?: SavedPath;
}

/** A population at its end. Each of its paths stands for `weight` of a plain one. */
export interface Population {
  readonly weight: number;
  readonly ancestors: Int32Array;
  readonly times: Float64Array;
}

export const populationCount = (replicas: number): number => Math.ceil(replicas / LARGEST_POPULATION);

/** Of one population. */
export const splittingBytes = ({ dynamics, replicas }: Pick<Experiment, "dynamics" | "replicas">): number =>
  Math.min(replicas, LARGEST_POPULATION) * (PARTICLE_BYTES + (dynamics.savedBytes ?? 0));

export function checkSplitting(experiment: Pick<Experiment, "dynamics" | "replicas">, mostBytes: number): void {
  if (splittingBytes(experiment) <= mostBytes) return;
  const most = Math.floor(mostBytes / splittingBytes({ ...experiment, replicas: 1 }));
  const message = `Splitting holds its paths in memory, where ${most} of this size fit. Lower replicas or ${experiment.dynamics.sizeName}.`;
  throw new LimitError("size", message, { field: "replicas", remedy: "own-machine" });
}

const passes = (values: readonly number[], levels: readonly number[]): boolean =>
  values.some((value, road) => value > levels[road]);

/** The levels that about half of the particles pass, each road letting through the same number. None is lowered. */
function medianLevels(particles: readonly Particle[], before: readonly number[]): number[] {
  const ascending = before.map((_, road) => Float64Array.from(particles, ({ peaks }) => peaks[road]).sort());
  const levelsAt = (rank: number): number[] => ascending.map((peaks, road) => Math.max(peaks[rank], before[road]));
  let [low, high] = [0, particles.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    const levels = levelsAt(middle);
    if (particles.filter(({ peaks }) => passes(peaks, levels)).length > particles.length / 2) low = middle + 1;
    else high = middle;
  }
  return levelsAt(low);
}

/** One population. Like a path, it stops after a count of work and resumes from plain data, to the same result. */
export class Splitting {
  /** Undefined while there is further to go. */
  result?: Population;
  readonly #experiment: Experiment;
  readonly #importances: readonly Importance[];
  readonly #size: number;
  readonly #random: Random;
  readonly #state: SavedSplitting;
  #path?: Path;
  #looks = 0;

  constructor(experiment: Experiment, importances: readonly Importance[], population: number, saved?: SavedSplitting) {
    const { replicas, seed } = experiment;
    const edge = (index: number): number => Math.floor((index * replicas) / populationCount(replicas));
    const lowest = (): number[] => importances.map(() => -Infinity);
    const first = edge(population);
    this.#experiment = experiment;
    this.#importances = importances;
    this.#size = edge(population + 1) - first;
    this.#random = saved ? resumeStream(saved.random) : openStream(seed, first, SPLITTING_STREAM);
    this.#state = saved ?? {
      random: [],
      weight: 1,
      levels: lowest(),
      particles: Array.from({ length: this.#size }, (_, index) => ({
        ancestor: first + index,
        time: 0,
        heights: lowest(),
        peaks: lowest(),
        crisisTime: Infinity,
      })),
      kept: 0,
      turn: 0,
      offset: 0,
    };
    if (saved?.path) this.#path = this.#resume(saved.path);
  }

  /** From 0 to 1, if the crisis is too rare to be reached. */
  get progress(): number {
    return Math.min(Math.log(this.#state.weight) / Math.log(LEAST_CHANCE), 1);
  }

  /** Goes on to the end, or until `budget` is spent. Returns the work done. */
  advance(budget: number): number {
    const state = this.#state;
    let work = 0;
    while (!this.result && work < budget) {
      if (state.turn === this.#size) this.#select();
      else if (state.turn === state.particles.length) work += this.#copy();
      else work += this.#advanceParticle(budget - work);
    }
    return work;
  }

  /** It shares its particles with this population, which must go no further. */
  save(): SavedSplitting {
    return { ...this.#state, random: this.#random.state(), path: this.#path?.save() };
  }

  #advanceParticle(budget: number): number {
    const state = this.#state;
    const particle = state.particles[state.turn];
    const isKept = state.turn < state.kept;
    let work = 0;
    if (!this.#path) {
      if (isKept && passes(particle.heights, state.levels)) return this.#nextTurn(0);
      this.#path = this.#resume(particle.start);
      work += RESUME_WORK;
    }
    const path = this.#path;
    this.#looks = 0;
    work += path.advance(budget);
    work += IMPORTANCE_WORK * this.#looks;
    if (path.crisisTime() < Infinity) {
      particle.crisisTime = path.crisisTime();
      particle.peaks.fill(Infinity);
      if (isKept) particle.heights.fill(Infinity);
    }
    const isThere = isKept && passes(particle.heights, state.levels);
    if (isThere) particle.start = path.save();
    return isThere || path.ending ? this.#nextTurn(work) : work;
  }

  #nextTurn(work: number): number {
    this.#path = undefined;
    this.#state.turn++;
    return work;
  }

  #resume(saved?: SavedPath): Path {
    const { dynamics, horizon, seed } = this.#experiment;
    const { particles, turn } = this.#state;
    return this.#watched(dynamics.start({ horizon, seed, replica: particles[turn].ancestor }, saved));
  }

  /** The path of the particle whose turn it is. A kept one repeats its draws, and halts where it passes the levels. */
  #watched(path: Path): Path {
    const { particles, turn, kept, levels } = this.#state;
    const particle = particles[turn];
    const { heights, peaks } = particle;
    const importances = this.#importances;
    path.watchesBurnIn = true;
    path.watchesTicks = true;
    path.watch = (time, spread, mid, memory, rate) => {
      this.#looks += importances.length;
      for (let road = 0; road < importances.length; road++) {
        const height = importances[road](time, spread, mid, memory, rate);
        if (turn < kept) {
          heights[road] = height;
          particle.time = time;
          if (height > levels[road]) path.halt();
        } else if (height > peaks[road]) peaks[road] = height;
      }
    };
    return path;
  }

  #select(): void {
    const state = this.#state;
    const { particles, weight } = state;
    const levels = medianLevels(particles, state.levels);
    const kept = particles.filter(({ peaks }) => passes(peaks, levels));
    if (kept.length > 0 && weight >= LEAST_CHANCE) {
      Object.assign(state, { weight: (weight * kept.length) / this.#size, levels, particles: kept });
      Object.assign(state, { kept: kept.length, turn: 0, offset: this.#random() });
      return;
    }
    this.result = {
      weight,
      ancestors: Int32Array.from(particles, ({ ancestor }) => ancestor),
      times: Float64Array.from(particles, ({ crisisTime }) => crisisTime),
    };
  }

  /** Adds a copy of a kept particle. They are dealt evenly, so that no lineage is lost by chance. */
  #copy(): number {
    const { dynamics, horizon, seed } = this.#experiment;
    const { particles, kept, offset } = this.#state;
    const parent = particles[Math.floor(((particles.length - kept + offset) * kept) / (this.#size - kept))];
    const { ancestor, start, time, heights } = parent;
    const random = this.#random.state().map(() => (this.#random() * 2 ** 32) | 0);
    const path = dynamics.start({ horizon, seed, replica: ancestor }, start && { ...start, random });
    const work = path.branch(time);
    particles.push({
      ancestor,
      start: path.save(),
      time,
      heights: [...heights],
      peaks: [...heights],
      crisisTime: Infinity,
    });
    this.#path = this.#watched(path);
    return RESUME_WORK + work;
  }
}
