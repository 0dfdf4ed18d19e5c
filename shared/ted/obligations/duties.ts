/** What the rules engine takes and gives: one day's rules, and each firm's day under them. */
import type { Replay } from "../../market/replay.ts";
import type { TapeInfo } from "../../market/tape/tape.ts";
import type { Window } from "../../market/window.ts";
import type { SpreadBand } from "./rules.ts";

/** A distance between two prices. Of several limits, the tightest holds. Money is in the rules' currency. */
export interface Width {
  readonly ticks?: number;
  readonly money?: number;
  readonly bps?: number;
  readonly bands?: readonly SpreadBand[];
}

/** On each side. Every one that is given must be reached. Shares and contracts are both the feed's own unit. */
export interface Size {
  readonly shares?: number;
  readonly contracts?: number;
  readonly money?: number;
}

/** What makes a quote valid, and the duties of a session. A duty that is left out is measured and not judged. */
export interface Terms {
  readonly maxSpread?: Width;
  /** How far each side may be from the market's mid. */
  readonly maxFromMid?: Width;
  readonly minSize?: Size;
  /** The most by which the smaller side may fall short of the larger, as a share of the larger. */
  readonly maxImbalance?: number;
  /** The price that picks a band, and that basis points are taken of. By default the mid. */
  readonly referencePrice?: "bid" | "mid";
  readonly minPresence?: number;
  /** A side is at the best quote while it holds the minimum size there, or `within` this distance of it. */
  readonly atBest?: {
    readonly within?: Width;
    /** By default the average of the two sides' times. */
    readonly sides?: "average" | "both" | "either";
    readonly minShare?: number;
  };
  readonly minDepthShare?: number;
}

export interface Session extends Window {
  readonly name: string;
  readonly terms: Terms;
}

/** It counts towards the session that it falls in, with every width and every size multiplied. */
export interface StressedPeriod extends Window {
  readonly spreadFactor: number;
  readonly sizeFactor: number;
}

/** A threshold on another measure than the spread. */
export interface LevelTest {
  /** By how much the book is worse than the threshold; NaN while that cannot be told. */
  excessOn(info: TapeInfo): (replay: Replay) => number;
}

/** Both limits are shares of the observed time, which a firm cannot raise by quoting worse. */
export interface ReplenishmentTerms {
  /** A wider spread is a drought. */
  readonly threshold: Width | LevelTest;
  /** A firm answers for all the time that it has no quote within the threshold, or only while the book has none. */
  readonly droughtsOf: "book" | "firm";
  /** Where the whole book is judged, its droughts are those of Eq. 1, which a quote of any size ends. */
  readonly atAnySize?: boolean;
  /** A shorter recovery does not end a drought. */
  readonly holdMs: number;
  /** Without it, droughts are measured and not judged. */
  readonly withinMs?: number;
  /** Of the time in droughts that outlast `withinMs`, and in any drought. */
  readonly maxLateShare: number;
  readonly maxDroughtShare: number;
}

export const activityNames = ["turnover", "volume", "trades", "messages"] as const;
export type Activity = (typeof activityNames)[number];

/** Plain data, but for a `LevelTest`. Times are nanoseconds on the market's clock. */
export interface DayRules {
  /** They do not overlap. They are the hours that are owed, so they are not cut to what a file covers. */
  readonly sessions: readonly Session[];
  readonly stressed?: readonly StressedPeriod[];
  readonly excused?: readonly Window[];
  readonly replenishment?: ReplenishmentTerms;
  /** The market's, in the prices' currency. */
  readonly tick: number;
  /** The worth of one unit of the prices' currency in the rules' own. */
  readonly exchangeRate: number;
  /** A contract is worth its price times this. By default 1. */
  readonly multiplier?: number;
  /** A session of which a smaller share was observed gets no verdict. */
  readonly minObserved: number;
  readonly activity?: Activity;
  /** The most that are listed for a firm. The longest are kept. */
  readonly maxBreaches: number;
  /** By default, breaches of every rule are listed and counted. */
  readonly listed?: readonly Breach["rule"][];
}

/**
 * `outOfView` is a side that falls short within the levels that the feed shows, and may not beyond them. `offMarket` is
 * a quote so far through the market's that it cannot have stood there.
 */
export const standings = ["valid", "noQuote", "tooSmall", "tooWide", "outOfView", "unbalanced", "offMarket"] as const;
export type Standing = (typeof standings)[number];
export const [VALID, NO_QUOTE, TOO_SMALL, TOO_WIDE, OUT_OF_VIEW, UNBALANCED, OFF_MARKET] = standings.keys();

const breachRules = ["noQuote", "tooSmall", "tooWide", "unbalanced", "offMarket", "lateReplenishment"] as const;

/** A stretch without a valid quote, or a drought that outlasted the target. */
export interface Breach extends Window {
  readonly rule: (typeof breachRules)[number];
  /** That it began in. */
  readonly session: string;
  /** Less any time that was excused or not observed. */
  readonly durationMs: number;
  /** A drought whose start or end was not seen. */
  readonly censored: boolean;
}

export const dutyNames = ["presence", "atBest", "depthShare", "lateShare", "droughtShare"] as const;

export interface Duty {
  readonly duty: (typeof dutyNames)[number];
  /** The two duties of replenishment are the whole day's, and have none. */
  readonly session?: string;
  /** The least share that is asked for; for the two of replenishment, the most. */
  readonly required: number;
  readonly achieved: number;
  /** Null if too little was observed, or if the levels out of view would decide it. */
  readonly met: boolean | null;
}

/** Shares are of the observed time, and NaN where there was none. */
export interface Figures {
  /** The time that is owed, less what is excused; and the part of it in which the market could be judged. */
  readonly owedMs: number;
  readonly observedMs: number;
  readonly presence: number;
  readonly byClock: Readonly<Record<Standing, number>>;
  readonly byActivity: Readonly<Record<Standing, number>>;
  /** By the terms' `sides`. */
  readonly atBest: number;
  readonly atBestBid: number;
  readonly atBestAsk: number;
  /** The firm's part of the size at the market's best prices, averaged over the two sides and over time. */
  readonly depthShare: number;
  /** Means over the time with a valid quote. The size is the smaller side's, in the rules' currency. */
  readonly meanSpreadBps: number;
  readonly meanSize: number;
  /** The mean of the lesser side's size over its distance from the market's mid in basis points; 0 without a valid quote. */
  readonly sizeOverSpread: number;
}

export interface SessionDay extends Figures {
  readonly name: string;
  /** The absence that `minPresence` still allows, if the rest of the session is observed. Negative once it is lost. */
  readonly absenceLeftMs?: number;
}

export interface FirmResilience {
  /** Those that the firm answers for, and those of them that outlasted the target. */
  readonly droughts: number;
  readonly late: number;
  readonly droughtShare: number;
  readonly lateShare: number;
  /** The market's droughts that its quote ended. Firms that end one together share it. */
  readonly ended: number;
  /** The same, less those that it began by pulling its own quote. This is the one to reward. */
  readonly credit: number;
  /** The mean time from the start of a market's drought until the firm ended it or quoted within the threshold. */
  readonly meanReturnMs: number;
  /** The market's droughts after which it never did. They count in the mean up to the close. */
  readonly neverReturned: number;
}

/** Its figures are those of all the sessions together. */
export interface FirmDay extends Figures {
  readonly participant: string;
  /** False if any duty is missed, else null if any is undecided or there is none. */
  readonly met: boolean | null;
  readonly duties: readonly Duty[];
  readonly sessions: readonly SessionDay[];
  readonly resilience?: FirmResilience;
  /** In order of time. `breachCount` counts those past `maxBreaches` too. */
  readonly breaches: readonly Breach[];
  readonly breachCount: number;
  /** Of its quote when the market was last judged. */
  readonly standing: Standing;
}

export interface DayVerdicts {
  readonly firms: readonly FirmDay[];
  readonly marketDroughts: number;
  /** The prices leave room for a finer tick than `tick`. Unless the user gave it, ask before judging a rule in ticks. */
  readonly isTickInDoubt: boolean;
}
