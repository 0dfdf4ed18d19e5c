import { cloudflareTest } from "@cloudflare/vitest-plugin";
import { defineConfig } from "vitest/config";

process.loadEnvFile("worker/tools/offline.env");

const patience = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          name: "node",
          include: ["test/**/*.test.ts"],
          exclude: ["test/**/*.workerd.test.ts"],
          // Node runs the TypeScript itself: vite's module wrapper slows every call between files, and so hot loops.
          experimental: { viteModuleRunner: false, nodeLoader: false },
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
