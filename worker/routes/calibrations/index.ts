import type { Operation } from "../../http/operation.ts";
import { calibrateFlux, startFlux } from "./flux.ts";
import { calibrateHawkes } from "./hawkes.ts";
import { calibrateSpread } from "./spread.ts";

export const calibrationOperations: readonly Operation[] = [calibrateSpread, calibrateHawkes, calibrateFlux, startFlux];
