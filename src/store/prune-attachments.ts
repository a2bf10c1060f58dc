import type { Pruning } from "../domain/records.js";
import { after, DAY } from "../domain/time.js";
import { type Db, inBatches } from "./tables.js";
import { readTopics } from "./topics.js";

/**
 * Buttons, the chat's messages, articles and photos go once they have not been used for `keep_days`. Those of a topic
 * that is open, or has moved in that time, stay.
 */
export async function pruneAttachments(db: Db, { now, keep_days }: Pruning): Promise<void> {
  const cutOff = after(now, -keep_days * DAY);
  for (const table of ["buttons", "chat_messages", "articles", "photos"] as const) {
    await db.updateTable(table).set({ used_at: now }).where("used_at", "is", null).execute();
  }
  const topics = await readTopics(db, [], cutOff);
  const topicIds = new Set(topics.map(({ id }) => id));
  const isSpare = (json: string | null): boolean =>
    !topicIds.has(Number(/"topic_id":(\d+)/.exec(json ?? "")?.[1]));

  const buttons = await db.selectFrom("buttons").selectAll().where("used_at", "<", cutOff).execute();
  for (const ids of inBatches(buttons.filter(({ intent }) => isSpare(intent)).map(({ id }) => id))) {
    await db.deleteFrom("buttons").where("id", "in", ids).execute();
  }

  const oldMessages = db.deleteFrom("chat_messages").where("used_at", "<", cutOff);
  const subjects = await db
    .selectFrom("chat_messages")
    .select("about")
    .distinct()
    .where("used_at", "<", cutOff)
    .execute();
  await oldMessages.where("about", "is", null).execute();
  for (const batch of inBatches(subjects.flatMap(({ about }) => about ?? []).filter(isSpare))) {
    await oldMessages.where("about", "in", batch).execute();
  }

  // One at a time, since each may be megabytes long.
  for (const { id } of await db.selectFrom("articles").select("id").where("used_at", "<", cutOff).execute()) {
    const { record } = await db
      .selectFrom("articles")
      .select("record")
      .where("id", "=", id)
      .executeTakeFirstOrThrow();
    if (isSpare(record)) await db.deleteFrom("articles").where("id", "=", id).execute();
  }

  const shown = new Set(topics.flatMap(({ photos }) => photos.map(({ id }) => id)));
  const photos = await db.selectFrom("photos").select("id").where("used_at", "<", cutOff).execute();
  for (const ids of inBatches(photos.map(({ id }) => id).filter((id) => !shown.has(id)))) {
    await db.deleteFrom("photos").where("id", "in", ids).execute();
  }
}
