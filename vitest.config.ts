import { configDefaults, defineConfig } from "vitest/config";

/** A mock of a module only takes hold where no earlier file has loaded that module's users. */
const mocking = ["tests/sources/http.test.ts"];

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: 3,
    projects: [
      { extends: true, test: { name: "isolated", include: mocking } },
      {
        extends: true,
        test: {
          name: "shared",
          include: ["tests/**/*.test.ts"],
          exclude: [...configDefaults.exclude, ...mocking],
          // Loading the clients and parsers afresh for every file would take longer than the tests.
          isolate: false,
        },
      },
    ],
  },
});
