import type { Kysely } from "kysely";

export async function createDesk(db: Kysely<unknown>): Promise<void> {
  const withRecord = (table: string) =>
    db.schema.createTable(table).addColumn("record", "text", (column) => column.notNull());
  const index = (table: string, columns: string[]) =>
    db.schema.createIndex(`${table}_by_${columns[0]}`).on(table).columns(columns).execute();

  await withRecord("facts")
    .addColumn("name", "text", (column) => column.primaryKey())
    .execute();
  await withRecord("sources")
    .addColumn("id", "integer", (column) => column.primaryKey())
    .execute();

  await withRecord("articles")
    .addColumn("id", "integer", (column) => column.primaryKey())
    .execute();

  await db.schema
    .createTable("items")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("status", "text", (column) => column.notNull())
    .addColumn("expires_at", "text", (column) => column.notNull())
    .addColumn("collected_at", "text", (column) => column.notNull())
    .addColumn("shortlisted_at", "text")
    .addColumn("published_at", "text")
    .addColumn("source_id", "integer")
    .addColumn("source", "text", (column) => column.notNull())
    .addColumn("url", "text")
    .addColumn("title", "text", (column) => column.notNull())
    .addColumn("author", "text")
    .addColumn("reactions", "double precision")
    .addColumn("teaser", "integer", (column) => column.notNull())
    .addColumn("own", "integer", (column) => column.notNull())
    .addColumn("handed_over", "integer", (column) => column.notNull())
    .addColumn("text", "text", (column) => column.notNull())
    .execute();
  await index("items", ["status", "expires_at", "collected_at"]);
  await db.schema
    .createTable("item_keys")
    .addColumn("key", "text", (column) => column.primaryKey())
    .addColumn("item_id", "text", (column) => column.notNull().references("items.id").onDelete("cascade"))
    .execute();
  await index("item_keys", ["item_id"]);

  await withRecord("topics")
    .addColumn("id", "integer", (column) => column.primaryKey())
    .addColumn("status", "text", (column) => column.notNull())
    .addColumn("updated_at", "text", (column) => column.notNull())
    .execute();
  await index("topics", ["status"]);
  await withRecord("drafts")
    .addColumn("topic_id", "integer", (column) => column.notNull().references("topics.id"))
    .addColumn("version", "integer", (column) => column.notNull())
    .addPrimaryKeyConstraint("drafts_key", ["topic_id", "version"])
    .execute();
  await withRecord("publications")
    .addColumn("topic_id", "integer", (column) => column.notNull().references("topics.id"))
    .addColumn("platform", "text", (column) => column.notNull())
    .addColumn("state", "text", (column) => column.notNull())
    .addColumn("remote_id", "text")
    .addColumn("traces", "text", (column) => column.notNull())
    .addUniqueConstraint("one_publication_per_post", ["platform", "remote_id"])
    .addPrimaryKeyConstraint("publications_key", ["topic_id", "platform"])
    .execute();
  await withRecord("publish_records")
    .addColumn("id", "integer", (column) => column.primaryKey())
    .addColumn("topic_id", "integer", (column) => column.notNull().references("topics.id"))
    .addColumn("platform", "text", (column) => column.notNull())
    .addColumn("fingerprint", "text")
    .execute();
  await index("publish_records", ["fingerprint"]);
  await db.schema
    .createTable("photos")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("type", "text", (column) => column.notNull())
    .addColumn("base64", "text", (column) => column.notNull())
    .execute();

  await withRecord("assignments")
    .addColumn("id", "integer", (column) => column.primaryKey())
    .addColumn("topic_id", "integer")
    .addColumn("lane", "text", (column) => column.notNull())
    .addColumn("state", "text", (column) => column.notNull())
    .addColumn("attempt", "integer", (column) => column.notNull())
    .addColumn("requested", "integer", (column) => column.notNull())
    .addColumn("settled", "integer", (column) => column.notNull())
    .addColumn("not_before", "text", (column) => column.notNull())
    .execute();
  await index("assignments", ["state", "lane"]);
  await index("assignments", ["settled"]);
  await index("assignments", ["topic_id"]);
  await db.schema
    .createTable("briefs")
    .addColumn("id", "integer", (column) =>
      column.primaryKey().references("assignments.id").onDelete("cascade"),
    )
    .addColumn("briefing", "text", (column) => column.notNull())
    .addColumn("material", "text", (column) => column.notNull())
    .execute();
  await withRecord("reports")
    .addColumn("id", "integer", (column) => column.notNull())
    .addColumn("attempt", "integer", (column) => column.notNull())
    .addPrimaryKeyConstraint("reports_key", ["id", "attempt"])
    .execute();
  await withRecord("spending")
    .addColumn("id", "integer", (column) => column.primaryKey())
    .addColumn("at", "text", (column) => column.notNull())
    .execute();
  await index("spending", ["at"]);

  await withRecord("outbox")
    .addColumn("id", "integer", (column) => column.primaryKey())
    .addColumn("card", "text")
    .addColumn("not_before", "text")
    .addColumn("parts_sent", "integer", (column) => column.notNull())
    .execute();
  await db.schema
    .createTable("seen_updates")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("at", "text", (column) => column.notNull())
    .execute();
  await db.schema
    .createTable("buttons")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("intent", "text", (column) => column.notNull())
    .execute();
  await db.schema
    .createTable("chat_messages")
    .addColumn("chat_id", "text", (column) => column.notNull())
    .addColumn("message_id", "integer", (column) => column.notNull())
    .addColumn("card", "text")
    .addColumn("part", "integer", (column) => column.notNull())
    .addColumn("about", "text")
    .addPrimaryKeyConstraint("chat_messages_key", ["chat_id", "message_id"])
    .execute();
  await index("chat_messages", ["card"]);
}
