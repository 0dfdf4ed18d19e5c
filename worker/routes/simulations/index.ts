import type { Operation } from "../../http/operation.ts";
import { simulatedDay } from "./day.ts";
import { simulation } from "./simulate.ts";

export const simulationOperations: readonly Operation[] = [simulation, simulatedDay];
