import type { Envelope } from "../domain/message.js";
import type { Instant } from "../domain/time.js";
import { whenThereIsRoom } from "./full-disk.js";
import type { Db } from "./tables.js";

/** A card that is held for the morning must not arrive out of date, or after the owner has had a newer copy. */
async function updateHeld(db: Db, { card, mode = "new", message }: Envelope): Promise<void> {
  if (!card) return;
  const held = await db
    .selectFrom("outbox")
    .selectAll()
    .where("card", "=", card)
    .where("not_before", "is not", null)
    .execute();
  for (const { id, record } of held) {
    const current = JSON.stringify({ ...(JSON.parse(record) as Envelope), message });
    if (mode === "new") await deleteMessage(db, id);
    else await db.updateTable("outbox").set({ record: current }).where("id", "=", id).execute();
  }
}

export async function postMessage(db: Db, envelope: Envelope): Promise<void> {
  const { id, card = null, not_before = null } = envelope;
  await updateHeld(db, envelope);
  await db
    .insertInto("outbox")
    .values({ id, card, not_before, parts_sent: 0, record: JSON.stringify(envelope) })
    .execute();
}

/** A long message leaves in parts; `parts_sent` keeps a retry from repeating those that arrived. */
export type Outgoing = Envelope & { parts_sent: number };

export async function readNextMessage(db: Db, now: Instant): Promise<Outgoing | undefined> {
  const row = await db
    .selectFrom("outbox")
    .selectAll()
    .where(({ eb, or }) => or([eb("not_before", "is", null), eb("not_before", "<=", now)]))
    .orderBy("id")
    .limit(1)
    .executeTakeFirst();
  return row && { ...(JSON.parse(row.record) as Envelope), parts_sent: row.parts_sent };
}

export async function markPartsSent(db: Db, id: number, parts_sent: number): Promise<void> {
  await whenThereIsRoom(db, () =>
    db.updateTable("outbox").set({ parts_sent }).where("id", "=", id).execute(),
  );
}

export async function deleteMessage(db: Db, id: number): Promise<void> {
  await whenThereIsRoom(db, () => db.deleteFrom("outbox").where("id", "=", id).execute());
}
