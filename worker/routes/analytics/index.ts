import type { Operation } from "../../http/operation.ts";
import { spreadDistribution } from "./distribution.ts";
import { escapeTime } from "./escape.ts";
import { firstPassage, linearScalingFunction } from "./first-passage.ts";
import { spreadAnalytics } from "./spread.ts";

export const analyticsOperations: readonly Operation[] = [
  spreadAnalytics,
  spreadDistribution,
  firstPassage,
  linearScalingFunction,
  escapeTime,
];
