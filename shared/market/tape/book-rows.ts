import type { LevelColumns } from "../book/ladder.ts";

/** A price, a size and a count of orders. */
export const LEVEL_FIELDS = 3;

/** The books of a batch of rows, as columns for each level. A size of 0 means that the row does not show that level. */
export class BookRows {
  readonly askDepth: number;
  /** The asks and then the bids, each best first. */
  levels: LevelColumns[];
  /** All their columns in turn, each `stride` long. */
  cells = new Float64Array();
  stride = 0;
  rows = 0;

  constructor(askDepth: number, bidDepth: number) {
    this.askDepth = askDepth;
    this.levels = Array.from({ length: askDepth + bidDepth }, (_, level) => this.#columnsOf(level));
  }

  begin(rows: number): void {
    this.rows = rows;
    if (rows <= this.stride) return;
    this.stride = Math.ceil(1.25 * rows);
    this.cells = new Float64Array(this.levels.length * LEVEL_FIELDS * this.stride);
    this.levels = this.levels.map((_, level) => this.#columnsOf(level));
  }

  /** A level whose price is no worse than that of the one before, which no book can show. */
  firstOutOfOrder(): { row: number; level: number } | undefined {
    const { levels, askDepth, rows } = this;
    for (let level = 1; level < levels.length; level++) {
      const [best, worse] = level < askDepth ? [0, 1] : [askDepth, -1];
      if (level === best) continue;
      const { price, size } = levels[level];
      const { price: priceAbove, size: sizeAbove } = levels[level - 1];
      for (let row = 0; row < rows; row++) {
        if (size[row] === 0 || (sizeAbove[row] > 0 && worse * (price[row] - priceAbove[row]) > 0)) continue;
        let above = level - 1;
        while (above >= best && levels[above].size[row] === 0) above--;
        if (above >= best && !(worse * (price[row] - levels[above].price[row]) > 0)) return { row, level };
      }
    }
    return undefined;
  }

  #columnsOf(level: number): LevelColumns {
    const column = (at: number): Float64Array => this.cells.subarray(at * this.stride, (at + 1) * this.stride);
    const first = LEVEL_FIELDS * level;
    return { price: column(first), size: column(first + 1), orders: column(first + 2) };
  }
}
