import Sqlite from "better-sqlite3";
import { Kysely, Migrator, SqliteDialect } from "kysely";
import { migrations } from "./migrations.js";
import type { Db, Tables } from "./tables.js";

export async function openDatabase(file: string): Promise<Db> {
  const database = new Sqlite(file);
  database.pragma("journal_mode = WAL");
  // A WAL database reopens with NORMAL, under which a power cut can undo a committed `sending`.
  database.pragma("synchronous = FULL");
  database.pragma("foreign_keys = ON");
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });

  const migrator = new Migrator({ db, provider: { getMigrations: async () => migrations } });
  // Kysely leaves SQLite's schema changes outside a transaction, and a kill must not leave half of one.
  database.exec("BEGIN IMMEDIATE");
  const { error } = await migrator.migrateToLatest();
  database.exec(error ? "ROLLBACK" : "COMMIT");
  if (error) throw error;
  return db;
}

/** For reading beside a running desk. */
export function openDatabaseReadOnly(file: string): Db {
  return new Kysely<Tables>({
    dialect: new SqliteDialect({ database: new Sqlite(file, { readonly: true }) }),
  });
}

/**
 * Runs a read and the writes that follow from it with nothing in between. The Router's commit, a claim and
 * a journal's `begin` all pass through here. SQLite has one connection, so its transactions take turns.
 */
export function exclusively<T>(db: Db, work: (transaction: Db) => Promise<T>): Promise<T> {
  return db.transaction().execute(work);
}
