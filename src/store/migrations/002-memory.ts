import type { Kysely } from "kysely";

export async function addMemory(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable("items")
    .addColumn("posted", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await db.schema.createIndex("items_by_posted").on("items").columns(["posted", "collected_at"]).execute();
  await db.schema
    .createTable("incidents")
    .addColumn("id", "integer", (column) => column.primaryKey())
    .addColumn("at", "text", (column) => column.notNull())
    .addColumn("record", "text", (column) => column.notNull())
    .execute();
  await db.schema.createIndex("incidents_by_at").on("incidents").column("at").execute();
}
