import type { Pruning } from "../domain/records.js";
import { after, DAY } from "../domain/time.js";
import { openStatuses, type Topic } from "../domain/topic.js";
import { keepItemsOut } from "./items.js";
import { pruneUnused } from "./prune-unused.js";
import { compactIndex, deleteEntries, withoutOverwriting } from "./search-index.js";
import { readSources } from "./sources.js";
import { type Db, inBatches, parseRecords } from "./tables.js";

/** One pruning deletes at most this many items, so as not to hold up the chat. The rest wait for the next. */
const MOST_ITEMS = 5000;
const A_YEAR = 366 * DAY;
/**
 * A rejected or shelved topic keeps this many sources: enough to recognise its story again, or to write it after all.
 */
const KEPT_OF_REJECTED = 8;

async function sourcesInUse(db: Db): Promise<Set<string>> {
  const drafted = await db.selectFrom("drafts").select("topic_id").distinct().execute();
  const draftedIds = new Set(drafted.map(({ topic_id }) => topic_id));
  const topics = parseRecords<Topic>(await db.selectFrom("topics").select("record").execute());
  return new Set(
    topics.flatMap(({ id, status, merged_source_ids }) => {
      if (draftedIds.has(id) || openStatuses.includes(status)) return merged_source_ids;
      return status === "expired" ? [] : merged_source_ids.slice(0, KEPT_OF_REJECTED);
    }),
  );
}

async function pruneItems(db: Db, { now, keep_days }: Pruning): Promise<void> {
  const old = await db
    .selectFrom("items")
    .select(["id", "source_id", "published_at", "collected_at"])
    .where("status", "in", ["expired", "merged"])
    .where("expires_at", "<", after(now, -keep_days * DAY))
    .where("collected_at", "<", after(now, -keep_days * DAY))
    .where("posted", "=", 0)
    .where(({ eb, or }) =>
      or([eb("own", "=", 0), eb("handed_over", "=", 0).and("collected_at", "<", after(now, -A_YEAR))]),
    )
    .execute();
  if (old.length === 0) return;
  const inUse = await sourcesInUse(db);
  const going = old.filter(({ id }) => !inUse.has(id)).slice(0, MOST_ITEMS);

  // A deleted entry that its feed still lists is normally turned away by its old date. Where the date
  // is missing or does not count, its keys are kept to turn it away instead.
  const dated = new Set<number | null>(
    (await readSources(db)).filter(({ handed_over }) => !handed_over).map(({ id }) => id),
  );
  const undated = going.filter(
    ({ source_id, published_at, collected_at }) =>
      source_id !== null && (!dated.has(source_id) || !published_at || published_at > collected_at),
  );
  await keepItemsOut(
    db,
    undated.map(({ id }) => id),
  );
  for (const ids of inBatches(going.map(({ id }) => id))) {
    await db.deleteFrom("items").where("id", "in", ids).execute();
  }
  await withoutOverwriting(db, () =>
    deleteEntries(
      db,
      going.map(({ id }) => `item ${id}`),
    ),
  );
  await compactIndex(db);
}

/**
 * A topic's assignments stay as its history, but lose their material. All other assignments are
 * routine, and are deleted.
 */
async function pruneAssignments(db: Db, { now, keep_days }: Pruning): Promise<void> {
  const settledBefore = (seconds: number) =>
    db
      .selectFrom("assignments")
      .select("id")
      .where("settled", "=", 1)
      .where("not_before", "<", after(now, -seconds));
  const collecting = settledBefore(DAY).where("topic_id", "is", null).where("lane", "like", "collector-%");
  await db.deleteFrom("assignments").where("id", "in", collecting).execute();
  await db
    .deleteFrom("briefs")
    .where("id", "in", settledBefore(2 * DAY).where("topic_id", "is", null))
    .execute();
  await db
    .deleteFrom("briefs")
    .where("id", "in", settledBefore(keep_days * DAY))
    .execute();
  await db
    .deleteFrom("assignments")
    .where("id", "in", settledBefore(keep_days * DAY).where("topic_id", "is", null))
    .execute();
}

export async function prune(db: Db, pruning: Pruning): Promise<void> {
  await pruneItems(db, pruning);
  await pruneAssignments(db, pruning);
  await pruneUnused(db, pruning);
  await db
    .deleteFrom("talk")
    .where("at", "<", after(pruning.now, -pruning.keep_days * DAY))
    .execute();
  await db.deleteFrom("spending").where("at", "<", after(pruning.now, -A_YEAR)).execute();
  await db
    .deleteFrom("incidents")
    .where("at", "<", after(pruning.now, -A_YEAR / 4))
    .execute();
}
