import type { LevelColumns } from "../book/ladder.ts";

/** The books of a batch of rows, as columns for each level. A size of 0 means that the row does not show that level. */
export class BookRows {
  readonly askDepth: number;
  /** The asks and then the bids, each best first. */
  levels: LevelColumns[];
  rows = 0;

  constructor(askDepth: number, bidDepth: number) {
    this.askDepth = askDepth;
    this.levels = Array.from({ length: askDepth + bidDepth }, () => emptyLevel(0));
  }

  begin(rows: number): void {
    this.rows = rows;
    if (rows > this.levels[0].price.length) this.levels = this.levels.map(() => emptyLevel(Math.ceil(1.25 * rows)));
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
}

function emptyLevel(rows: number): LevelColumns {
  return { price: new Float64Array(rows), size: new Float64Array(rows), orders: new Float64Array(rows) };
}
