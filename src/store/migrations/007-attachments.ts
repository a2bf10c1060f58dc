import { type Kysely, sql } from "kysely";
import { pageKeyOf } from "../../sources/identity.js";

async function countAttachmentsFromZero(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<{ record: string }>`select record from facts where name = 'desk'`.execute(db);
  for (const { record } of rows) {
    const facts = JSON.parse(record) as { last_ids: object };
    const counted = JSON.stringify({ ...facts, last_ids: { ...facts.last_ids, attachment: 0 } });
    await sql`update facts set record = ${counted} where name = 'desk'`.execute(db);
  }
}

/** A link that the owner sends can then merge with what is in the inbox already. */
async function keyEntriesByPage(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<{ id: string; url: string }>`select id, url from items
    where status = 'raw' and own = 0 and handed_over = 0 and url like 'http%'`.execute(db);
  for (const { id, url } of rows) {
    await sql`update items set page_key = ${pageKeyOf(url)} where id = ${id}`.execute(db);
  }
}

export async function addAttachments(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("attachments")
    .addColumn("id", "integer", (column) => column.primaryKey())
    .addColumn("base64", "text", (column) => column.notNull())
    .execute();
  await db.schema.alterTable("items").addColumn("page_starts", "text").execute();
  await db.schema.alterTable("items").addColumn("page_key", "text").execute();
  await db.schema
    .alterTable("items")
    .addColumn("title_only", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await db.schema.createIndex("items_by_page_key").on("items").column("page_key").execute();
  await countAttachmentsFromZero(db);
  await keyEntriesByPage(db);
}
