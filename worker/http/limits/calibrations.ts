import { type Limit, limit } from "./limit.ts";

export const calibrations = {
  events: limit(1_500_000, 60_000_000, "Timestamps with an event at the best quotes, or a change of the spread"),
  fitWork: limit(18_000_000, 2e9, "Events × passes of one Hawkes fit. A fit that needs more has not converged"),
  simulationWork: limit(200_000_000, 2e10, "Simulated events behind a fitted model's chance of a crisis"),
  windows: limit(2000, 100_000, "Rolling windows of a spread calibration"),
  riskWindows: limit(40, 2000, "The same with `windowRisk`"),
  windowRows: limit(30_000_000, 3e9, "Changes of the spread in all those windows together"),
  days: limit(1000, 10_000, "Data sets in one flux job"),
} satisfies Record<string, Limit>;
