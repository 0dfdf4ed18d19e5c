import type { Operation } from "../../http/operation.ts";
import { linear } from "./linear.ts";
import { quantile } from "./quantile.ts";
import { subsets } from "./subsets.ts";

export const linearFitOperations: readonly Operation[] = [linear, subsets, quantile];
