import type { Draft } from "../domain/draft.js";
import type { Instant } from "../domain/time.js";
import { openStatuses, type Topic } from "../domain/topic.js";
import { entryOfDraft, entryOfTopic, writeEntries } from "./search-index.js";
import { type Db, parseRecords } from "./tables.js";

const inOrder = (db: Db) => db.selectFrom("topics").select("record").orderBy("id");

export async function readOpenTopics(db: Db): Promise<Topic[]> {
  return parseRecords(await inOrder(db).where("status", "in", openStatuses).execute());
}

export async function readTopics(db: Db, ids: readonly number[]): Promise<Topic[]> {
  return ids.length === 0 ? [] : parseRecords(await inOrder(db).where("id", "in", ids).execute());
}

export async function readTopicsMoved(db: Db, since: Instant): Promise<Topic[]> {
  return parseRecords(await inOrder(db).where("updated_at", ">=", since).execute());
}

export async function writeTopic(db: Db, topic: Topic): Promise<void> {
  const row = { status: topic.status, updated_at: topic.updated_at, record: JSON.stringify(topic) };
  await db
    .insertInto("topics")
    .values({ id: topic.id, ...row })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
    .execute();
  await writeEntries(db, [entryOfTopic(topic)]);
}

export async function readNewestDrafts(db: Db, topicIds: readonly number[]): Promise<Draft[]> {
  if (topicIds.length === 0) return [];
  const rows = await db
    .selectFrom("drafts")
    .select("record")
    .where("topic_id", "in", topicIds)
    .where("version", "=", ({ selectFrom }) =>
      selectFrom("drafts as versions")
        .select(({ fn }) => fn.max("versions.version").as("newest"))
        .whereRef("versions.topic_id", "=", "drafts.topic_id"),
    )
    .execute();
  return parseRecords(rows);
}

export async function readDraft(db: Db, topicId: number, version: number): Promise<Draft | null> {
  const rows = await db
    .selectFrom("drafts")
    .select("record")
    .where("topic_id", "=", topicId)
    .where("version", "=", version)
    .execute();
  return parseRecords<Draft>(rows)[0] ?? null;
}

export async function readDraftsOf(db: Db, topicId: number): Promise<Draft[]> {
  return parseRecords(
    await db
      .selectFrom("drafts")
      .select("record")
      .where("topic_id", "=", topicId)
      .orderBy("version")
      .execute(),
  );
}

/** A version's words never change; it is written again only as its check comes in. */
export async function writeDraft(db: Db, draft: Draft): Promise<void> {
  const record = JSON.stringify(draft);
  const isNewest = !(await db
    .selectFrom("drafts")
    .select("version")
    .where("topic_id", "=", draft.topic_id)
    .where("version", ">=", draft.version)
    .executeTakeFirst());
  await db
    .insertInto("drafts")
    .values({ topic_id: draft.topic_id, version: draft.version, record })
    .onConflict((conflict) => conflict.columns(["topic_id", "version"]).doUpdateSet({ record }))
    .execute();
  if (isNewest) await writeEntries(db, [entryOfDraft(draft)]);
}

/** The topics that have one of these items among their sources, and those that mention such a topic. */
export async function readTopicIdsHolding(db: Db, itemIds: readonly string[]): Promise<number[]> {
  if (itemIds.length === 0) return [];
  const items = new Set(itemIds);
  const topics = parseRecords<Topic>(await db.selectFrom("topics").select("record").execute());
  const holders = new Set<number | null | undefined>(
    topics
      .filter(({ merged_source_ids, dropped = [], notes_read = [] }) =>
        [...merged_source_ids, ...dropped, ...notes_read].some((id) => items.has(id)),
      )
      .map(({ id }) => id),
  );
  const mentionsOne = ({ follows, moved_by = [] }: Topic): boolean =>
    [follows, ...moved_by].some((earlier) => holders.has(earlier?.topic_id));
  return topics.filter((topic) => holders.has(topic.id) || mentionsOne(topic)).map(({ id }) => id);
}
