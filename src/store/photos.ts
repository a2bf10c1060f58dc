import type { Photo } from "../domain/photo.js";
import type { Changes } from "../domain/records.js";
import type { Db } from "./tables.js";

export async function writePhoto(db: Db, photo: Changes["photos"][number]): Promise<void> {
  await db
    .insertInto("photos")
    .values(photo)
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ base64: photo.base64, used_at: null }))
    .execute();
}

/** In the order asked for. */
export async function readPhotos(db: Db, ids: readonly string[]): Promise<Photo[]> {
  const photos: Photo[] = [];
  for (const id of ids) {
    const { type, base64 } = await db
      .selectFrom("photos")
      .selectAll()
      .where("id", "=", id)
      .executeTakeFirstOrThrow();
    photos.push({ id, type, bytes: Buffer.from(base64, "base64") });
  }
  return photos;
}
