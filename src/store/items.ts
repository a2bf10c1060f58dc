import { sql } from "kysely";
import type { InboxItem, Item } from "../domain/item.js";
import type { Changes, KnownKey, Queries } from "../domain/records.js";
import type { Intake } from "../domain/retrospective.js";
import type { Instant } from "../domain/time.js";
import { OPENING_LENGTH } from "../text/grouping/opening.js";
import { entryOfItem, writeEntries } from "./search-index.js";
import { type Db, flag, type ItemRow, inBatches, withoutNulls } from "./tables.js";

/** The item's `keys` are left empty. They have their own table, and only collecting needs them. */
export function itemFromRow(row: ItemRow): Item {
  return {
    ...row,
    keys: [],
    teaser: row.teaser === 1,
    own: row.own === 1,
    handed_over: row.handed_over === 1,
    posted: row.posted === 1,
    title_only: row.title_only === 1,
    page_starts: row.page_starts ? (JSON.parse(row.page_starts) as number[]) : null,
  };
}

function rowFromItem({ keys: _keys, ...item }: Item): ItemRow {
  return {
    ...item,
    note: item.note ?? null,
    teaser: flag(item.teaser),
    own: flag(item.own),
    handed_over: flag(item.handed_over),
    posted: flag(item.posted),
    title_only: flag(item.title_only ?? false),
    page_key: item.page_key ?? null,
    page_starts: item.page_starts ? JSON.stringify(item.page_starts) : null,
  };
}

export async function readItems(db: Db, ids: readonly string[]): Promise<Item[]> {
  const items: Item[] = [];
  for (const batch of inBatches(ids)) {
    const rows = await db.selectFrom("items").selectAll().where("id", "in", batch).execute();
    items.push(...rows.map(itemFromRow));
  }
  return items;
}

/** The feeds' entries that lead to a page with one of these keys. */
export async function readEntriesFor(db: Db, pageKeys: readonly string[]): Promise<Item[]> {
  const rows = await db
    .selectFrom("items")
    .selectAll()
    .where("page_key", "in", pageKeys)
    .orderBy("id")
    .execute();
  return rows.map(itemFromRow);
}

/**
 * Which of these keys are already stored. `orPruned` adds those of deleted items, which must stay out
 * when a source lists them again, but not when the owner sends them.
 */
export async function readKnownKeys(
  db: Db,
  keys: readonly string[],
  { orPruned = false } = {},
): Promise<KnownKey[]> {
  const known: KnownKey[] = [];
  for (const batch of inBatches(keys)) {
    known.push(...(await db.selectFrom("item_keys").selectAll().where("key", "in", batch).execute()));
    const pruned = orPruned
      ? await db.selectFrom("pruned_keys").selectAll().where("key", "in", batch).execute()
      : [];
    known.push(...pruned.map(({ key }) => ({ key, item_id: null })));
  }
  return known;
}

/** Leaves these items' keys behind, so that they do not come in again once they are deleted. */
export async function keepItemsOut(db: Db, itemIds: readonly string[]): Promise<void> {
  for (const ids of inBatches(itemIds)) {
    const keys = db.selectFrom("item_keys").select("key").where("item_id", "in", ids);
    await db
      .insertInto("pruned_keys")
      .columns(["key"])
      .expression(keys)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export async function keepKeysOut(db: Db, keys: readonly string[]): Promise<void> {
  for (const batch of inBatches([...new Set(keys)])) {
    await db
      .insertInto("pruned_keys")
      .values(batch.map((key) => ({ key })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export async function readKeptOut(db: Db, beginning: string): Promise<string[]> {
  const rows = await db
    .selectFrom("pruned_keys")
    .select("key")
    .where("key", "like", `${beginning}%`)
    .execute();
  return rows.map(({ key }) => key);
}

/** All that a source gave, each with the file that it stands in if it is a note. */
export function readNotesOf(db: Db, sourceId: number): Promise<Pick<Item, "id" | "note" | "source">[]> {
  return db.selectFrom("items").select(["id", "note", "source"]).where("source_id", "=", sourceId).execute();
}

/** A day of logs can hold thousands of items, and nobody would choose among more than this. */
const MOST_NOTES_OF_A_DAY = 50;

export async function readNoteIdsDated(db: Db, from: Instant, to: Instant): Promise<string[]> {
  const date = sql<string>`coalesce(published_at, collected_at)`;
  const rows = await db
    .selectFrom("items")
    .select("id")
    .where("own", "=", 1)
    .where("posted", "=", 0)
    .where(date, ">=", from)
    .where(date, "<", to)
    .orderBy(date)
    .limit(MOST_NOTES_OF_A_DAY)
    .execute();
  return rows.map(({ id }) => id);
}

export const openingOfText = sql<string>`substr(text, 1, ${sql.lit(OPENING_LENGTH)})`.as("text");

const MOST_OWN_OPENINGS = 400;

export function readOwnOpenings(
  db: Db,
  posted: boolean,
): Promise<Pick<Item, "id" | "title" | "text" | "source_id">[]> {
  return db
    .selectFrom("items")
    .select(["id", "title", "source_id", openingOfText])
    .where("own", "=", 1)
    .where("posted", "=", posted ? 1 : 0)
    .orderBy(sql`coalesce(published_at, collected_at)`, "desc")
    .orderBy("id")
    .limit(MOST_OWN_OPENINGS)
    .execute();
}

function inboxAt(db: Db, now: Instant) {
  return db
    .selectFrom("items")
    .where("status", "=", "raw")
    .where("expires_at", ">", now)
    .orderBy("expires_at");
}

/** The notes and log entries that are on a card, and would otherwise still be in the inbox. */
function usedNotesAt(db: Db, now: Instant) {
  return db
    .selectFrom("items")
    .where("status", "=", "merged")
    .where("expires_at", ">", now)
    .where("own", "=", 1)
    .where("handed_over", "=", 0)
    .where("posted", "=", 0)
    .orderBy("expires_at");
}

/** The items that wait for review. Hot-list lines are left out, since by themselves they are no reason for one. */
export function readInboxIds(
  db: Db,
  now: Instant,
): Promise<Pick<Item, "id" | "source_id" | "collected_at">[]> {
  return inboxAt(db, now).select(["id", "source_id", "collected_at"]).where("title_only", "=", 0).execute();
}

/** A few hundred items at a time, so that neither the bot nor its memory is taken up by a large inbox. */
export async function* readInbox(db: Db, now: Instant): AsyncGenerator<InboxItem[]> {
  const raw = await inboxAt(db, now).select("id").execute();
  const used = await usedNotesAt(db, now).select("id").execute();
  for (const ids of inBatches([...raw, ...used].map(({ id }) => id))) {
    const rows = await db
      .selectFrom("items")
      .select(["id", "source", "url", "title", "author", "published_at", "collected_at", "reactions"])
      .select(["own", "handed_over", "title_only", "status", openingOfText])
      .where("id", "in", ids)
      .execute();
    const byId = new Map(rows.map((row) => [row.id, row]));
    yield ids
      .flatMap((id) => byId.get(id) ?? [])
      .map(({ status, ...row }) => ({
        ...row,
        own: row.own === 1,
        handed_over: row.handed_over === 1,
        title_only: row.title_only === 1,
        ...(status === "merged" && { is_used: true }),
      }));
  }
}

export async function countRawItems(db: Db): Promise<ReturnType<Queries["raw_items"]>> {
  const { count, ...times } = await db
    .selectFrom("items")
    .select(({ fn }) => [
      fn.countAll().as("count"),
      fn.min<string | null>("expires_at").as("next_expiry"),
      fn.max<string | null>("collected_at").as("last_collected_at"),
    ])
    .where("status", "=", "raw")
    .executeTakeFirstOrThrow();
  return { count: Number(count), ...times };
}

export async function readIntake(db: Db, since: Instant): Promise<Intake[]> {
  const rows = await db
    .selectFrom("items")
    .select(({ fn }) => [
      "source_id",
      fn.countAll().as("collected"),
      fn.count("shortlisted_at").as("shortlisted"),
    ])
    .where("collected_at", ">=", since)
    .where("posted", "=", 0)
    .groupBy("source_id")
    .execute();
  return rows.map(({ source_id, collected, shortlisted }) => ({
    source_id,
    collected: Number(collected),
    shortlisted: Number(shortlisted),
  }));
}

export async function writeItems(db: Db, changes: Changes): Promise<void> {
  for (const batch of inBatches(changes.new_items)) {
    await db
      .insertInto("items")
      .values(batch.map(rowFromItem).map(withoutNulls))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    const keys = batch.flatMap(({ id, keys }) => keys.map((key) => ({ key, item_id: id })));
    await db
      .insertInto("item_keys")
      .values(keys)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  for (const item of changes.rewritten_items) {
    // The status and the shortlist time have their own changes, which are written below.
    const { status: _status, shortlisted_at: _shortlisted, id, ...row } = rowFromItem(item);
    await db.updateTable("items").set(withoutNulls(row)).where("id", "=", id).execute();
  }
  const findable = [...changes.new_items, ...changes.rewritten_items].filter(({ title_only }) => !title_only);
  for (const batch of inBatches(findable)) await writeEntries(db, batch.map(entryOfItem));
  for (const { ids, status } of changes.item_statuses) {
    for (const batch of inBatches(ids)) {
      await db.updateTable("items").set({ status }).where("id", "in", batch).execute();
    }
  }
  for (const batch of inBatches(changes.shortlisted?.ids ?? [])) {
    await db
      .updateTable("items")
      .set({ shortlisted_at: changes.shortlisted?.at })
      .where("id", "in", batch)
      .execute();
  }
  if (changes.expire_items_at) {
    await db
      .updateTable("items")
      .set({ status: "expired" })
      .where("status", "=", "raw")
      .where("expires_at", "<=", changes.expire_items_at)
      .execute();
  }
}
