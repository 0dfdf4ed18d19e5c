/** From the firms' periods to their scores, their ranking and their parts of the pool. */

import { significant } from "../../numerics/rounding.ts";
import { sum } from "../../numerics/sums.ts";
import type { Period } from "./period.ts";
import type { Listing, Metric, Scoring } from "./rules.ts";

export interface Pool {
  readonly amount: number;
  /** Of the smallest unit that is paid: 2 for cents. */
  readonly decimals: number;
  readonly currency?: string;
}

export interface ScoredPeriod extends Period {
  readonly asset: string;
  /** Its share of all the firms' size over spread. */
  readonly liquidity: number;
  /** 0 unless the period is met. */
  readonly score: number;
  readonly weight: number;
}

export interface Ranked {
  /** Equal scores share a rank. */
  readonly rank: number;
  readonly participant: string;
  readonly score: number;
  readonly rebate: number;
  readonly assets: number;
  readonly assetsMet: number;
  readonly days: number;
  readonly qualifyingDays: number;
  readonly breaches: number;
}

export interface Settlement {
  readonly periods: readonly (ScoredPeriod & { readonly rebate: number })[];
  readonly ranking: readonly Ranked[];
}

function scoreOf(metrics: Record<Metric, number>, { weights = {}, exponents = {} }: Scoring): number {
  const metric = (name: string): number => metrics[name as Metric] || 0;
  const weight = sum(Object.values(weights));
  const weighted = weight > 0 ? sum(Object.entries(weights).map(([name, w]) => w * metric(name))) / weight : 1;
  return Object.entries(exponents).reduce((score, [name, power]) => score * metric(name) ** power, weighted);
}

/** The periods of all the firms in one asset. */
export function scored(asset: string, periods: readonly Period[], { rules, weight }: Listing): ScoredPeriod[] {
  const allLiquidity = sum(periods.map(({ sizeOverSpread }) => sizeOverSpread || 0));
  const measured = periods.map((period) => ({ ...period, liquidity: period.sizeOverSpread / allLiquidity }));
  const scores = measured.map((period) => (period.met ? scoreOf(period, rules.score) : 0));
  const scale = (rules.score.relative && sum(scores)) || 1;
  return measured.map((period, at) => ({ ...period, asset, score: scores[at] / scale, weight }));
}

/**
 * Whole units in proportion to the weights, by largest remainder: each gets its quota rounded down, and what is left
 * goes a unit each to the largest fractions, the earlier first. They sum to `units` unless every weight is 0.
 */
export function apportion(units: number, weights: readonly number[]): number[] {
  const total = sum(weights);
  const quotas = weights.map((weight) => weight && units * (weight / total));
  const parts = quotas.map(Math.floor);
  const byRemainder = [...weights.keys()]
    .filter((at) => weights[at] > 0)
    .sort((a, b) => (quotas[b] % 1) - (quotas[a] % 1));
  for (const at of byRemainder.slice(0, units - sum(parts))) parts[at]++;
  return parts;
}

/** Scores that differ only by the rounding of their sums are equal. */
const SCORE_DIGITS = 12;

/** A firm's score is the weighted mean over all the assets, with 0 where it has no duty. Without a pool, rebates are NaN. */
export function settle(periods: readonly ScoredPeriod[], pool?: Pool): Settlement {
  const allWeight = sum(new Map(periods.map(({ asset, weight }) => [asset, weight])).values());
  const firms = [...Map.groupBy(periods, ({ participant }) => participant)]
    .map(([participant, own]) => {
      const points = own.map(({ score, weight }) => score * weight);
      return { participant, own, points, score: significant(sum(points) / allWeight || 0, SCORE_DIGITS) };
    })
    .sort((a, b) => b.score - a.score || (a.participant < b.participant ? -1 : 1));
  const unit = pool ? 10 ** pool.decimals : Number.NaN;
  const parts = apportion(
    pool ? Math.round(pool.amount * unit) : 0,
    firms.map(({ score }) => score),
  );
  return {
    periods: firms.flatMap(({ own, points }, at) =>
      apportion(parts[at], points).map((part, asset) => ({ ...own[asset], rebate: part / unit })),
    ),
    ranking: firms.map(({ participant, own, score }, at) => ({
      rank: 1 + firms.findIndex((firm) => firm.score === score),
      participant,
      score,
      rebate: parts[at] / unit,
      assets: own.length,
      assetsMet: own.filter(({ met }) => met).length,
      days: sum(own.map(({ days }) => days)),
      qualifyingDays: sum(own.map(({ qualifyingDays }) => qualifyingDays)),
      breaches: sum(own.map(({ breaches }) => breaches)),
    })),
  };
}
