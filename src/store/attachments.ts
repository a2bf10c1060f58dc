import type { Changes } from "../domain/records.js";
import type { Db } from "./tables.js";

/** A file's bytes are kept only until it has been read or refused. */
export async function writeAttachments(db: Db, { attachments, spent_attachments }: Changes): Promise<void> {
  for (const attachment of attachments) await db.insertInto("attachments").values(attachment).execute();
  for (const id of spent_attachments) await db.deleteFrom("attachments").where("id", "=", id).execute();
}

export async function readAttachment(db: Db, id: number): Promise<Buffer> {
  const { base64 } = await db
    .selectFrom("attachments")
    .select("base64")
    .where("id", "=", id)
    .executeTakeFirstOrThrow();
  return Buffer.from(base64, "base64");
}
