import { type Kysely, sql } from "kysely";

const NOTE_NAME = /\.(md|markdown|txt)$/i;

/** Format 003 read a single note as a stranger's page. As a note, it is read again and put right. */
async function turnPagesIntoNotes(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<{ id: number; record: string }>`select id, record from sources`.execute(db);
  for (const { id, record } of rows) {
    const source = JSON.parse(record) as { kind: string; address: string };
    if (source.kind !== "page" || /^https?:/i.test(source.address) || !NOTE_NAME.test(source.address))
      continue;
    const asNote = JSON.stringify({ ...source, kind: "ops-log", cursor: { kind: "note" } });
    await sql`update sources set record = ${asNote} where id = ${id}`.execute(db);
    await sql`update items set note = '', own = 1, handed_over = 0 where source_id = ${id}`.execute(db);
  }
}

export async function addTakingBack(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable("items").addColumn("note", "text").execute();
  await db.schema.createIndex("items_by_source_id").on("items").column("source_id").execute();
  // An empty `note` is a section whose file is not known yet. Log entries have keys of their own, and commits an author.
  await sql`update items set note = ''
    where own = 1 and posted = 0 and source_id is not null and author is null
    and (lower(source) like '%.md' or lower(source) like '%.markdown' or lower(source) like '%.txt')
    and id not in (select item_id from item_keys where key like 'log:%')`.execute(db);
  await turnPagesIntoNotes(db);
  for (const table of ["buttons", "chat_messages", "photos", "articles"]) {
    await db.schema.alterTable(table).addColumn("used_at", "text").execute();
  }
}
