import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { Blocked } from "../domain/block.js";

/**
 * One desk per home: a starting desk takes every running assignment for dead. SQLite's file lock serves
 * because the system frees it the moment its process dies, so a restart after a kill never waits.
 */
export function lockHome(path: string): { release(): void } {
  const lock = new Sqlite(join(path, "desk.lock"), { timeout: 500 });
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (error) {
    lock.close();
    throw error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY"
      ? new Blocked("home-in-use", { path })
      : error;
  }
  return { release: () => lock.close() };
}
