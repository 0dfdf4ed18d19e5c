/** Venues quote the same prices or nearly so. What tells them from one book's flags is that each goes on from its own last. */
import type { LabelSteps, LabelTally, TapeInfo } from "../tape/tape.ts";

const TELLING_TURNS = { echoed: 6, inRotation: 10 };
/** In standard errors. */
const TELLING_Z = 3;

/** By a sign test. */
export const outnumbers = (more: number, fewer: number): boolean => more - fewer > TELLING_Z * Math.sqrt(more + fewer);

/** A row keeps a side of the row above far less often under another label than under the same, by a test of two shares. */
function breaksAtTurns({ turns, stays }: LabelSteps): boolean {
  const [turnCount, stayCount] = [turns[0] + turns[1], stays[0] + stays[1]];
  const [atTurns, atStays] = [turns[1] / turnCount, stays[1] / stayCount];
  const pooled = (turns[1] + stays[1]) / (turnCount + stayCount);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / turnCount + 1 / stayCount));
  return atStays > 1.5 * atTurns && atStays - atTurns > TELLING_Z * error;
}

/** As with a flag for a wide spread, each label's spreads begin about where another's end. */
function classesSpreads({ spreads }: LabelSteps): boolean {
  const ranges = spreads.filter(Boolean).sort(([a], [b]) => a - b);
  return ranges.slice(1).every(([least], below) => least > 1.0001 * ranges[below][1] && least < 2.5 * ranges[below][1]);
}

export function areVenues(tally: LabelTally, steps: LabelSteps): boolean {
  const { rows, turns, resumed, followed, echoed, repeated, returned } = tally;
  const { own, above } = steps.nearerSpread;
  // Sizes show this even where the prices agree.
  const keepTheirSides = resumed > 1.5 * followed && outnumbers(resumed, followed);
  // Where rows were left out, few sides are kept. But one book would be nearer the row above than an older one.
  const goTheirWays = breaksAtTurns(steps) && 2 * resumed >= followed && own > 0.9 * above;
  const keepTheirSpreads = outnumbers(own, above) && resumed >= followed;
  // Each publishes its changes alone, and those are mostly the other's too.
  const tellEachTwice = echoed >= Math.max(TELLING_TURNS.echoed, turns / 5, 4 * repeated);
  // They are polled in rotation, and often agree.
  const rotate = turns >= Math.max(TELLING_TURNS.inRotation, 0.8 * rows) && echoed + repeated > turns / 4;
  return (
    keepTheirSides ||
    ((goTheirWays || keepTheirSpreads) && !classesSpreads(steps)) ||
    (returned > 0 && (tellEachTwice || rotate))
  );
}

/** Where its label changes, one book mostly keeps a side of the row above, or at least stays nearest to its spread. */
const isInDoubt = ({ turns: [broken, kept], nearerSpread: { own, above } }: LabelSteps): boolean =>
  broken > Math.max(1, kept) && !outnumbers(above, own);

/** One that may hide a second book, though the rows do not show it. */
export const columnInDoubt = ({ habits }: TapeInfo): string | undefined =>
  habits?.labels?.find(({ steps }) => steps && isInDoubt(steps))?.column;
