import { type Kysely, sql } from "kysely";

type Stored = {
  topic_id: number;
  platform: string;
  state: string;
  version: number;
  text: unknown;
  live: unknown;
  first_attempt_at: string | null;
  notes: Record<string, string>;
  updated_at: string;
};

/** Earlier formats marked a live post as dropped when its correction was skipped. It may say either text. */
function withPresence(old: Stored, isBeingTakenDown = false): object {
  const { state, live, first_attempt_at, version } = old;
  const now = { ...old, copies: [] };
  if (live && state === "dropped") {
    return {
      ...now,
      state: "success",
      presence: "live",
      text: live,
      live: null,
      version: version + 1,
      half_corrected: true,
    };
  }
  if (state === "withdrawn") return { ...now, presence: "none" };
  if (live || (state === "success" && !isBeingTakenDown)) return { ...now, presence: "live" };
  const mayBeOut = first_attempt_at !== null || ["sending", "unknown", "mismatch", "success"].includes(state);
  return {
    ...now,
    presence: mayBeOut ? "maybe" : "none",
    ...(state === "mismatch" && isBeingTakenDown && { state: "dropped", problem: null }),
  };
}

async function recordsOf<T>(db: Kysely<unknown>, query: string): Promise<T[]> {
  return (await sql.raw<{ record: string }>(query).execute(db)).rows.map(
    ({ record }) => JSON.parse(record) as T,
  );
}

/** Messages that still wait to be sent hold copies of publications. Gives the cards of the previews among them. */
async function convertOutbox(db: Kysely<unknown>): Promise<string[]> {
  const isPublication = (value: unknown): value is Stored =>
    typeof value === "object" && value !== null && "sender_unheard" in value;
  const waiting = await recordsOf<{ id: number; card?: string }>(db, "select record from outbox");
  for (const envelope of waiting) {
    const record = JSON.stringify(envelope, (_name, value: unknown) =>
      isPublication(value) ? withPresence(value) : value,
    );
    await sql`update outbox set record = ${record} where id = ${envelope.id}`.execute(db);
  }
  return waiting.flatMap(({ card }) => card ?? []);
}

/** Such a post had also left its topic's targets, and a topic with no other was shelved. */
async function restoreTarget(db: Kysely<unknown>, { topic_id, platform }: Stored): Promise<void> {
  type Topic = { status: string; distribution_targets: string[] };
  for (const topic of await recordsOf<Topic>(db, `select record from topics where id = ${topic_id}`)) {
    const status = topic.status === "shelved" ? "published" : topic.status;
    const distribution_targets = [...new Set([...topic.distribution_targets, platform])];
    const record = JSON.stringify({ ...topic, status, distribution_targets });
    await sql`update topics set status = ${status}, record = ${record} where id = ${topic_id}`.execute(db);
  }
}

export async function addPresence(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("previews_shown")
    .addColumn("topic_id", "integer", (column) => column.notNull())
    .addColumn("platform", "text", (column) => column.notNull())
    .addColumn("version", "integer", (column) => column.notNull())
    .addColumn("at", "text", (column) => column.notNull())
    .addColumn("position", "integer")
    .addPrimaryKeyConstraint("previews_shown_key", ["topic_id", "platform"])
    .execute();
  const unsent = await convertOutbox(db);
  const work = await recordsOf<{ task: string; subject: Partial<Stored> }>(
    db,
    "select record from assignments where settled = 0",
  );
  for (const old of await recordsOf<Stored>(db, "select record from publications")) {
    const { topic_id, platform, version, updated_at } = old;
    const isBeingTakenDown = work.some(
      ({ task, subject }) =>
        task === "withdraw" && subject.topic_id === topic_id && subject.platform === platform,
    );
    const publication = withPresence(old, isBeingTakenDown) as Stored;
    await sql`update publications set state = ${publication.state}, record = ${JSON.stringify(publication)}
      where topic_id = ${topic_id} and platform = ${platform}`.execute(db);
    if (old.live && old.state === "dropped") await restoreTarget(db, old);
    if (old.state === "pending" || unsent.includes(`preview:${topic_id}:${platform}:${version}`)) continue;
    await sql`insert into previews_shown (topic_id, platform, version, at)
      values (${topic_id}, ${platform}, ${version}, ${updated_at})`.execute(db);
  }
}
