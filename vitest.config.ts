import { configDefaults, defineConfig } from "vitest/config";

import { findPostgres } from "./tests/support/postgres.js";

const timeouts = { testTimeout: 60_000, hookTimeout: 60_000 };

/** A mock of a module only takes hold where no earlier file has loaded that module's users. */
const mocking = ["tests/sources/http.test.ts"];

/** The store, dispatch and end-to-end tests run on both databases. */
const onBoth = ["tests/store.test.ts", "tests/desk/assignments.test.ts", "tests/end-to-end.test.ts"];

export default defineConfig({
  test: {
    globalSetup: "tests/support/global-setup.ts",
    maxWorkers: 3,
    projects: [
      { test: { ...timeouts, name: "isolated", include: mocking } },
      {
        test: {
          ...timeouts,
          name: "shared",
          include: ["tests/**/*.test.ts"],
          exclude: [...configDefaults.exclude, ...mocking],
          // Loading the clients and parsers afresh for every file would take longer than the tests.
          isolate: false,
        },
      },
      {
        test: {
          ...timeouts,
          name: "postgres",
          include: findPostgres() ? onBoth : [],
          env: { ON_POSTGRES: "yes" },
          isolate: false,
        },
      },
    ],
  },
});
