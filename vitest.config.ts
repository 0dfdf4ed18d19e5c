import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { cloudflareTest } from "@cloudflare/vitest-plugin";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

process.loadEnvFile("worker/tools/offline.env");
// The many Node processes that tests start then share what they compile.
process.env.NODE_COMPILE_CACHE ??= resolve(".build/compile-cache");

const patience = { testTimeout: 180_000, hookTimeout: 180_000 };

/** On a first run files go by their size, so these short ones would start late and leave a core idle at the end. */
const isLong = ({ moduleId }: TestSpecification): number =>
  Number(/sdk\/package|http\/trouble|local\/threads|jobs\/figures/.test(moduleId));

class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  test: {
    sequence: { sequencer: LongFirst },
    // One more than the cores, since many tests wait on a server or a timer.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    projects: [
      {
        test: {
          name: "node",
          include: ["test/**/*.test.ts"],
          exclude: ["test/**/*.workerd.test.ts"],
          // Node runs the TypeScript itself: vite's module wrapper slows every call between files, and so hot loops.
          experimental: { viteModuleRunner: false, nodeLoader: false },
          // Loading and warming the service anew for each file would take a third of the time.
          isolate: false,
          restoreMocks: true,
          // The cores are all busy, so the collector gains nothing by threads, and much by a larger nursery.
          execArgv: ["--single-threaded-gc", "--min-semi-space-size=32"],
          ...patience,
        },
      },
      {
        plugins: [
          cloudflareTest({ wrangler: { configPath: "wrangler.toml" }, miniflare: { bindings: { EBB_MODE: "local" } } }),
        ],
        test: { name: "workerd", include: ["test/**/*.workerd.test.ts"], ...patience },
      },
    ],
  },
});
