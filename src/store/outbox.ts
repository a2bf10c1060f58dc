import type { Envelope } from "../domain/message.js";
import type { Db } from "./tables.js";

export async function postMessage(db: Db, envelope: Envelope): Promise<void> {
  const { id, card = null } = envelope;
  await db
    .insertInto("outbox")
    .values({ id, card, parts_sent: 0, record: JSON.stringify(envelope) })
    .execute();
}

/** A long message leaves in parts; `parts_sent` keeps a retry from repeating those that arrived. */
export type Outgoing = Envelope & { parts_sent: number };

export async function readNextMessage(db: Db): Promise<Outgoing | undefined> {
  const row = await db.selectFrom("outbox").selectAll().orderBy("id").limit(1).executeTakeFirst();
  return row && { ...(JSON.parse(row.record) as Envelope), parts_sent: row.parts_sent };
}

export async function markPartsSent(db: Db, id: number, parts_sent: number): Promise<void> {
  await db.updateTable("outbox").set({ parts_sent }).where("id", "=", id).execute();
}

export async function deleteMessage(db: Db, id: number): Promise<void> {
  await db.deleteFrom("outbox").where("id", "=", id).execute();
}
