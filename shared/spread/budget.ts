/** Counted work, in multiply-adds or their like: about two thousand million to a second. */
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

  spend(work: number): void {
    this.#left -= work;
  }
}
