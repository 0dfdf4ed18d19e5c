import { type Limit, limit, MB } from "./limit.ts";

const HOUR = 3600;

export const jobs = {
  jobSeconds: limit(
    24 * HOUR,
    2400 * HOUR,
    "One job's work, in core-seconds: counted work at a fixed rate, not a time",
  ),
  daySeconds: limit(100 * HOUR, 10_000 * HOUR, "A tenant's work in any 24 hours, in core-seconds"),
  running: limit(4, 4, "A tenant's jobs that run at once. The rest wait in a queue"),
  unfinished: limit(100, 1000, "A tenant's jobs that are queued or running"),
  keptJobs: limit(1000, 10_000, "A tenant's jobs of any status"),
  keepSeconds: limit(90 * 24 * HOUR, 90 * 24 * HOUR, "How long a finished job can be kept, in seconds"),
  shards: limit(16, 1, "Objects that work on one job at once"),
  sliceSeconds: limit(0.5, 0.5, "The work between two checkpoints, in core-seconds"),
  attempts: limit(5, 2, "Tries at one slice before its task fails"),
  resultBytes: limit(1000 * MB, 4000 * MB, "One job's stored results"),
  pageRows: limit(50_000, 50_000, "Rows in one page of results"),
  sweepCells: limit(50_000, 50_000, "Cells in a sweep: the product of the lengths of all that it varies"),
  sweepPoints: limit(10_000, 50_000, "Combinations of rates in a sweep: its cells, not counting sizes and horizons"),
  sweepSamples: limit(400e6, 4000e6, "A sweep's cells times its replicas"),
  sweepTimes: limit(100e6, 400e6, "Crisis times that a sweep keeps: its paths times its book sizes or barriers"),
  pointTimes: limit(2e6, 3e6, "With `intervalWidth`, crisis times for one set of rates: replicas times sizes"),
} satisfies Record<string, Limit>;
