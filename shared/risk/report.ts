/** What a forecaster has to say when its feed ends: the coming horizon, its record, and the same in words. */
import { InputError } from "../errors.ts";
import { info, type Note, notesAmong, warning } from "../notes.ts";
import { wilsonInterval } from "../numerics/estimate.ts";
import { brief, percent } from "../spelling.ts";
import { type Backtest, backtestOf, type Questions } from "./backtest.ts";
import { type ForecasterState, NONE, type Present, type RiskForecaster } from "./forecaster.ts";
import { STEPS } from "./history.ts";
import { earnsPlace, gainOf, rivals } from "./model.ts";

const FEWEST_WINDOWS = 10;
/** Fewer say little of a 99% forecast. */
const AMPLE_WINDOWS = 100;
export const SHORTEST_HORIZON = 0.1;

const counted = (count: number, unit: string): string =>
  `${count.toLocaleString("en")} ${unit}${count === 1 ? "" : "s"}`;

function tooLittle({ model: { horizon }, seconds: { observed }, progress }: ForecasterState): InputError {
  if (progress?.lastSpread === NONE) {
    const fault = "The book never has a spread in these hours: it is one-sided, crossed or halted throughout.";
    return new InputError(`${fault} Check the file, and start and end.`);
  }
  const shorter = [3600, 600, 300, 60, 30, 10, 5, 2, 1, 0.5, 0.2, SHORTEST_HORIZON].filter((other) => other < horizon);
  const fitting = shorter.find((other) => observed >= 2 * FEWEST_WINDOWS * other);
  return new InputError(
    `The spread is seen for ${brief(observed)} seconds, and a forecast needs ${FEWEST_WINDOWS} whole horizons of ` +
      `${horizon} to learn from. ${fitting ? `Set horizon to ${fitting}, or send` : "Send"} a longer stretch.`,
    { field: "horizon" },
  );
}

/** Just past the 90% and 99% forecasts, twice the latter, and a new record. */
function defaultBarriers({ outlook }: Present, widest: number): number[] {
  const rare = outlook.quantile(0.99) + 1;
  return [...new Set([outlook.quantile(0.9) + 1, rare, 2 * rare, widest + 1])].sort((a, b) => a - b);
}

/** It speaks of the highest quantile. */
function sentenceOf({ outlook, isStale }: Present, { windows, quantiles }: Backtest, horizon: number): string {
  const { quantile, coverage } = quantiles.reduce((a, b) => (b.quantile > a.quantile ? b : a));
  const held = Math.round(coverage * windows).toLocaleString("en");
  const record = windows > 0 ? `; such forecasts held in ${held} of ${counted(windows, "earlier window")}` : "";
  return (
    `The spread ${isStale ? "was last" : "is"} ${counted(outlook.spread, "tick")}, and over the next ` +
    `${counted(horizon, "second")} it has at least a ${percent(quantile)} chance of staying within ` +
    `${counted(outlook.quantile(quantile), "tick")}${record}.`
  );
}

function notesOnRecord({ windows, quantiles, lossRatio }: Backtest): Note[] {
  // Three standard errors, since several quantiles are tested and misses come in runs.
  const failed = quantiles.find((row) => wilsonInterval(row.coverage * windows, windows, 3).high < row.quantile);
  return notesAmong(
    windows < AMPLE_WINDOWS &&
      warning(
        "few-windows",
        `The forecast was checked on only ${counted(windows, "window")}, which says little of its rarer quantiles. ` +
          "A shorter horizon, or more days, gives more.",
      ),
    failed &&
      warning(
        "coverage-short",
        `The ${percent(failed.quantile)} forecast held in only ${percent(failed.coverage, 3)} of past windows, so ` +
          "it understates this market's risk.",
      ),
    lossRatio > 1 &&
      warning(
        "yardstick-better",
        `The quantiles of the last half hour forecast these windows better: the loss is ${brief(lossRatio)} of theirs.`,
      ),
  );
}

function notesOnBook({ total, observed, oneSided }: ForecasterState["seconds"], { isStale }: Present): Note[] {
  const noteFor = (seconds: number): typeof info => (seconds > 0.01 * total ? warning : info);
  const paused = total - observed - oneSided;
  return notesAmong(
    isStale &&
      warning("no-present-spread", "The book ends without a spread, so the forecast starts from its last one."),
    oneSided > 0 &&
      noteFor(oneSided)(
        "one-sided-book",
        `A side of the book was empty for ${brief(oneSided)} seconds. The forecast is of the spread while both are ` +
          "quoted, and leaves that risk out.",
      ),
    paused > 1e-3 &&
      noteFor(paused)(
        "unobserved-time",
        `The book was halted, crossed or unknown for ${brief(paused)} seconds. No window that starts then is forecast.`,
      ),
  );
}

export function reportOf(forecaster: RiskForecaster, { quantiles, barriers }: Questions) {
  const [state, present] = [forecaster.save(), forecaster.present()];
  const { model } = state;
  if (!present || model.outcomes < (FEWEST_WINDOWS - 1) * STEPS) throw tooLittle(state);
  const { outlook } = present;
  const backtest = backtestOf(state.tally);
  const exceedance = (barriers ?? defaultBarriers(present, model.widest)).map((barrier) => ({
    barrier,
    probability: outlook.chanceOf(barrier),
    ...present.intervalOf(barrier),
  }));
  const covariates = rivals
    .filter((rival) => model.trials[rival].windows > 0)
    .map((covariate) => ({
      covariate,
      ...gainOf(model.trials[covariate]),
      earnsPlace: earnsPlace(model.trials[covariate]),
      used: present.variant === covariate,
    }));
  const isBeyond = exceedance.some(({ barrier }) => barrier > model.widest);
  const notes = notesAmong(
    ...notesOnRecord(backtest),
    ...notesOnBook(state.seconds, present),
    isBeyond &&
      info(
        "beyond-the-data",
        `The widest spread seen is ${counted(model.widest, "tick")}. The chance of a wider one comes from the fitted ` +
          "tail, and knows nothing of news to come.",
      ),
    covariates.length === 0 && info("no-prices", "Trend and volatility need a book's prices, so they were not tried."),
  );
  return {
    summary: sentenceOf(present, backtest, model.horizon),
    spread: outlook.spread,
    next: quantiles.map((quantile) => ({ quantile, estimate: outlook.quantile(quantile) })),
    exceedance,
    backtest: { ...backtest, covariates },
    model,
    notes,
  };
}
