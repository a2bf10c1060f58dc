import type { Publication, PublishRecord } from "../domain/publication.js";
import type { Records } from "../domain/records.js";
import { after, type Instant } from "../domain/time.js";
import { type Db, parseRecords } from "./tables.js";

export async function readPublications(db: Db, topicIds: readonly number[]): Promise<Publication[]> {
  if (topicIds.length === 0) return [];
  return parseRecords(
    await db.selectFrom("publications").select("record").where("topic_id", "in", topicIds).execute(),
  );
}

export async function readHeldPosts(db: Db, platforms: readonly string[]): Promise<Records["held_posts"]> {
  if (platforms.length === 0) return [];
  return db
    .selectFrom("publications")
    .select(["topic_id", "platform", "remote_id", "slug"])
    .where("platform", "in", platforms)
    .execute();
}

export async function writePublication(db: Db, publication: Publication): Promise<void> {
  const { topic_id, platform, state, notes } = publication;
  const row = {
    state,
    remote_id: notes.remote_id ?? null,
    slug: notes.slug ?? null,
    record: JSON.stringify(publication),
  };
  await db
    .insertInto("publications")
    .values({ topic_id, platform, ...row })
    .onConflict((conflict) => conflict.columns(["topic_id", "platform"]).doUpdateSet(row))
    .execute();
}

export async function appendPublishRecord(db: Db, record: PublishRecord): Promise<void> {
  await db
    .insertInto("publish_records")
    .values({ topic_id: record.topic_id, record: JSON.stringify(record) })
    .execute();
}

/** Whether an approved text is waiting for a time between these two. */
export async function hasSendDue(db: Db, from: Instant, to: Instant): Promise<boolean> {
  const queued = parseRecords<Publication>(
    await db.selectFrom("publications").select("record").where("state", "=", "queued").execute(),
  );
  // The second of slack covers the moment between the due time and the Router's alarm.
  return queued.some(({ due_at }) => due_at !== null && due_at > after(from, -1) && due_at <= to);
}
