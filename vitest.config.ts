import { configDefaults, defineConfig, type Plugin, type TestUserConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

import { findPostgres } from "./tests/support/postgres.js";

/** A mock of a module only takes hold where no earlier file has loaded that module's users. */
const mocking = ["tests/sources/http.test.ts", "tests/platforms/toy.test.ts"];

/** The store, dispatch and end-to-end tests run on both databases. */
const onBoth = ["tests/store.test.ts", "tests/desk/assignments.test.ts", "tests/end-to-end.test.ts"];

/** Short to read and long to run. A first run goes by size, and would end with one of these running alone. */
const slow = ["tests/faults.test.ts", "tests/desk/weibo.test.ts", "tests/platforms/weibo-ways.test.ts"];

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification) => slow.some((name) => moduleId.endsWith(name));
    const isShared = ({ project }: TestSpecification) => project.name === "shared";
    // A worker keeps its modules only from one file of a project to the next, so projects stay together.
    const rank = (file: TestSpecification) => (isSlow(file) ? 1 : isShared(file) ? 2 : 0);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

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
    sequence: { sequencer: SlowFirst },
    projects: [
      project({
        name: "shared",
        include: ["tests/**/*.test.ts"],
        exclude: [...configDefaults.exclude, ...mocking],
        // Loading the clients and parsers afresh for every file would take longer than the tests.
        isolate: false,
      }),
      project({ name: "isolated", include: mocking }),
      project({
        name: "postgres",
        include: findPostgres() ? onBoth : [],
        env: { ON_POSTGRES: "yes" },
        isolate: false,
      }),
    ],
  },
});
