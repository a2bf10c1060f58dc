import { configDefaults, defineConfig, type Plugin, type TestUserConfig } from "vitest/config";

import { findPostgres } from "./tests/support/postgres.js";

/** A mock of a module only takes hold where no earlier file has loaded that module's users. */
const mocking = ["tests/sources/http.test.ts", "tests/platforms/toy.test.ts"];

/** The store, dispatch, search and end-to-end tests run on both databases. */
const onBoth = [
  "tests/store.test.ts",
  "tests/desk/assignments.test.ts",
  "tests/desk/searching.test.ts",
  "tests/end-to-end.test.ts",
];

/**
 * Seeded campaigns, and the tests that drive a real browser, a git host, a site's generator or several
 * processes. They are left to `npm run test:long`.
 */
const long = [
  "tests/mcp.test.ts",
  "tests/door.test.ts",
  "tests/first-day.test.ts",
  "tests/demo.test.ts",
  "tests/package.test.ts",
  "tests/machines.test.ts",
  "tests/routing-bench.test.ts",
  "tests/faults.test.ts",
  "tests/walk.test.ts",
  "tests/talk.test.ts",
  "tests/consent.test.ts",
  "tests/publication-outcomes.test.ts",
  "tests/desk/git-blog.test.ts",
  "tests/desk/weibo.test.ts",
  "tests/platforms/weibo.test.ts",
  "tests/platforms/weibo-ways.test.ts",
];

/** These run against WordPress and Bluesky's own server. They are left to `npm run test:servers`. */
const onServers = ["tests/servers/**/*.test.ts"];

/** Vite adds the condition "development", which swaps the Markdown parser that users run for a far slower build. */
const librariesAsUsersRunThem: Plugin = {
  name: "libraries-as-users-run-them",
  configResolved({ ssr }) {
    ssr.resolve = { ...ssr.resolve, conditions: ["node"] };
  },
};

/** Tests make much short-lived garbage, and V8's usual nursery would collect it all the time. */
const execArgv = ["--min-semi-space-size=32", "--max-semi-space-size=64"];

function project(test: TestUserConfig) {
  const limits = { testTimeout: 60_000, hookTimeout: 60_000 };
  return { plugins: [librariesAsUsersRunThem], test: { ...limits, execArgv, ...test } };
}

export default defineConfig({
  test: {
    globalSetup: "tests/support/global-setup.ts",
    maxWorkers: 3,
    projects: [
      project({
        name: "shared",
        include: ["tests/**/*.test.ts"],
        exclude: [...configDefaults.exclude, ...mocking, ...long, ...onServers],
        // Loading the clients and parsers afresh for every file would take longer than the tests.
        isolate: false,
      }),
      project({ name: "isolated", include: mocking }),
      project({ name: "long", include: long, isolate: false }),
      project({
        name: "postgres",
        include: findPostgres() ? onBoth : [],
        env: { ON_POSTGRES: "yes" },
        isolate: false,
      }),
      project({
        name: "servers",
        include: onServers,
        globalSetup: "tests/servers/global-setup.ts",
        isolate: false,
        // There is one WordPress site, and two files at once would take each other's slugs.
        fileParallelism: false,
        sequence: { groupOrder: 1 },
      }),
    ],
  },
});
