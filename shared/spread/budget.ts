/** A simulated event takes about as long as this much of the solvers' work. */
export const WORK_PER_EVENT = 60;

/** Counted work, in multiply-adds or their like: about 2.5e9 to a second. */
export class Budget {
  #left: number;
  /** Set once some work has been refused, so that an answer can say why it is not the best one. */
  fellShort = false;

  constructor(work: number) {
    this.#left = work;
  }

  get left(): number {
    return this.#left;
  }

  affords(work: number): boolean {
    this.fellShort ||= work > this.#left;
    return work <= this.#left;
  }

  /** As much of `work` as is left. */
  upTo(work: number): number {
    return this.affords(work) ? work : this.#left;
  }

  spend(work: number): void {
    this.#left -= work;
  }
}
