import Sqlite from "better-sqlite3";
import { Kysely, SqliteDialect } from "kysely";
import type { Db, Tables } from "./tables.js";

/** After one large transaction the write-ahead log is cut back to this. */
const LOG_BYTES = 8 * 1024 * 1024;

export function connectSqlite(file: string, { readonly = false }: { readonly?: boolean }): Db {
  async function open(): Promise<Sqlite.Database> {
    const database = new Sqlite(file, { readonly });
    // A WAL database reopens with NORMAL, under which a power cut can undo a committed `sending`.
    database.pragma("synchronous = FULL");
    database.pragma("foreign_keys = ON");
    database.pragma(`journal_size_limit = ${LOG_BYTES}`);
    return database;
  }
  return new Kysely<Tables>({ dialect: new SqliteDialect({ database: open }) });
}
