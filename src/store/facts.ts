import { whenThereIsRoom } from "./full-disk.js";
import type { Db } from "./tables.js";

/** Small named records: the Router's facts, and who is paired with the bot. */
export async function readFact<T extends object>(db: Db, name: string, initial: T): Promise<T> {
  const row = await db.selectFrom("facts").select("record").where("name", "=", name).executeTakeFirst();
  return { ...structuredClone(initial), ...(row && (JSON.parse(row.record) as Partial<T>)) };
}

export async function writeFact(db: Db, name: string, value: object): Promise<void> {
  const record = JSON.stringify(value);
  const upsert = db
    .insertInto("facts")
    .values({ name, record })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ record }));
  await whenThereIsRoom(db, () => upsert.execute());
}
