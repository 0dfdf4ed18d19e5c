import { type Limit, limit } from "./limit.ts";

export const simulations = {
  work: limit(400_000_000, 100_000_000_000, "Estimated work of one simulation, in events of a spread model"),
  overshoot: limit(1.5, 1.5, "The multiple of a limit at which a run that was accepted on its estimate is stopped"),
  replicas: limit(1_000_000, 50_000_000, "Paths in one simulation"),
  snapshotRows: limit(200_000, 5_000_000, "Prices in all the depth snapshots of one simulation"),
  dayOrders: limit(300_000, 10_000_000, "Orders resting in the book of a simulated day: ticks × lambda / nu0"),
  dayCells: limit(12_000_000, 400_000_000, "Numbers in the two files of a simulated day"),
} satisfies Record<string, Limit>;
