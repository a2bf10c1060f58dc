import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import KeyvSqlite from "@keyv/sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { examineCache } from "../../src/doctor/database.js";
import { openCache } from "../../src/store/cache.js";
import { homeWith } from "../support/home.js";
import { runProgram } from "../support/program.js";
import { retryStory, startWorld } from "../support/world.js";

function cacheIn(home: string) {
  const errors = [];
  const cache = openCache(join(home, "cache.db"), (error) => errors.push(error));
  onTestFinished(cache.close);
  let made = 0;
  return { errors, close: cache.close, ask: (key = "page") => cache.remember(key, 600, async () => ++made) };
}

async function runSql(file: string, statement: string) {
  const other = new KeyvSqlite(`sqlite://${file}`);
  await other.query(statement);
  onTestFinished(() => other.disconnect());
}

/** Root may write to any file, but SQLite takes one with a later version in its head for read-only. */
function makeReadOnly(file: string): void {
  writeFileSync(file, readFileSync(file).fill(3, 18, 19));
}

test.each([
  ["is no database", (file) => writeFileSync(file, "x".repeat(9000))],
  ["has a damaged page", (file) => writeFileSync(file, readFileSync(file).fill(0xff, 4096))],
  ["is read-only", makeReadOnly],
  ["is a folder", (file) => [rmSync(file), mkdirSync(file)]],
])("a cache that %s costs only its savings, and the doctor says so", async (_, harm) => {
  const { path } = homeWith();
  const sound = cacheIn(path);
  expect([await sound.ask("other"), await sound.ask("other")]).toEqual([1, 1]);
  await sound.close();
  expect(await examineCache({ home: path })).toMatchObject([{ status: "pass" }]);

  harm(join(path, "cache.db"));
  const { ask, errors } = cacheIn(path);
  expect([await ask(), await ask()]).toEqual([1, 2]);
  expect(errors).toHaveLength(1);
  expect(await examineCache({ home: path })).toMatchObject([
    { status: "warn", finding: { code: "doctor-cache-file" } },
  ]);
});

test("a cache that fails later is left alone for a while, and then serves again", async () => {
  const { path } = homeWith();
  const { ask, errors } = cacheIn(path);
  await ask();
  await runSql(join(path, "cache.db"), "drop table keyv");
  expect([await ask(), await ask(), errors.length]).toEqual([2, 3, 1]);

  vi.setSystemTime(Date.now() + 61_000);
  onTestFinished(() => void vi.useRealTimers());
  expect([await ask(), await ask()]).toEqual([4, 4]);
});

test("a locked cache is waited for once", async () => {
  const { path } = homeWith();
  await runSql(join(path, "cache.db"), "begin exclusive");
  const { ask, errors } = cacheIn(path);
  expect([await ask(), await ask()]).toEqual([1, 2]);
  expect(errors).toMatchObject([{ code: "SQLITE_BUSY" }]);
});

test("where sqlite3 does not load, a review still gives its card, and the doctor names the module", async () => {
  const world = await startWorld();
  onTestFinished(world.stop);
  const olderSystem = join(world.home, "older-system.cjs");
  writeFileSync(
    olderSystem,
    `const { dlopen } = process;
    process.dlopen = (module, file) => {
      if (file.endsWith("node_sqlite3.node")) throw new Error("version GLIBC_2.38 not found");
      dlopen(module, file);
    };`,
  );
  const env = { ...world.env, NODE_OPTIONS: `--require ${olderSystem}` };
  const input = `/add ${world.feed("notes", retryStory)}\n/review\n/doctor\n`;
  const { code, stdout } = await runProgram(["chat", "--home", world.home], { env, input });
  expect(stdout).toMatch(/^#1 .*⚠️ Cache .*GLIBC_2\.38/ms);
  expect(world.model.calls.length).toBeGreaterThan(1);
  expect(code).toBe(0);
});
