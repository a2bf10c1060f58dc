import { createHash } from "node:crypto";
import type { Request } from "../domain/requests/index.js";
import type { About } from "../domain/talk.js";
import { after, DAY, type Instant } from "../domain/time.js";
import { readFact } from "./facts.js";
import { whenThereIsRoom } from "./full-disk.js";
import type { Db } from "./tables.js";

/** Telegram keeps an unconfirmed update for a day, and may reuse ids after a quiet week. */
const UPDATE_MEMORY = 3 * DAY;

/** False if this update was handled before. */
export async function markUpdateSeen(db: Db, id: string, now: Instant): Promise<boolean> {
  await db.deleteFrom("seen_updates").where("at", "<", after(now, -UPDATE_MEMORY)).execute();
  const inserted = await db
    .insertInto("seen_updates")
    .values({ id, at: now })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst();
  return inserted !== undefined;
}

/** A button carries only this id, so its data fits in 64 bytes and can name no request that we did not offer. */
export async function storeButton(db: Db, request: Request): Promise<string> {
  const json = JSON.stringify(request);
  // A restore changes the salt, so that no older button comes back to life when its request is offered again.
  const { salt } = await readFact(db, "buttons", { salt: "" });
  const id = createHash("sha256")
    .update(salt + json)
    .digest("base64url")
    .slice(0, 22);
  await db
    .insertInto("buttons")
    .values({ id, request: json })
    .onConflict((conflict) =>
      conflict.column("id").doUpdateSet({ used_at: null }).where("buttons.used_at", "is not", null),
    )
    .execute();
  return id;
}

export async function readButton(db: Db, id: string): Promise<Request | undefined> {
  const row = await db.selectFrom("buttons").select("request").where("id", "=", id).executeTakeFirst();
  return row && (JSON.parse(row.request) as Request);
}

export type SentPart = { chat_id: string; message_id: number; part: number; card?: string; about?: About };

export async function rememberPart(db: Db, { card, about, ...part }: SentPart): Promise<void> {
  const insert = db
    .insertInto("chat_messages")
    .values({ ...part, card: card ?? null, about: about ? JSON.stringify(about) : null })
    .onConflict((conflict) => conflict.doNothing());
  await whenThereIsRoom(db, () => insert.execute());
}

/** The message that holds one part of a card's newest copy. */
export async function readCardPart(
  db: Db,
  chat_id: string,
  card: string,
  part: number,
): Promise<number | undefined> {
  const row = await db
    .selectFrom("chat_messages")
    .select("message_id")
    .where("card", "=", card)
    .where("chat_id", "=", chat_id)
    .where("part", "=", part)
    .orderBy("message_id", "desc")
    .executeTakeFirst();
  return row?.message_id;
}

export async function readAbout(db: Db, chat_id: string, message_id: number): Promise<About | undefined> {
  const row = await db
    .selectFrom("chat_messages")
    .select("about")
    .where("chat_id", "=", chat_id)
    .where("message_id", "=", message_id)
    .executeTakeFirst();
  return row?.about ? (JSON.parse(row.about) as About) : undefined;
}
