import type { Source } from "../domain/source.js";
import { type Db, inBatches, parseRecords } from "./tables.js";

/** Without ids, all of them. */
export async function readSources(db: Db, ids?: readonly number[]): Promise<Source[]> {
  const all = db.selectFrom("sources").select("record").orderBy("id");
  return parseRecords(await (ids ? all.where("id", "in", ids) : all).execute());
}

export async function writeSources(db: Db, sources: readonly Source[]): Promise<void> {
  for (const batch of inBatches(sources)) {
    await db
      .insertInto("sources")
      .values(batch.map((source) => ({ id: source.id, record: JSON.stringify(source) })))
      .onConflict((conflict) =>
        conflict.column("id").doUpdateSet(({ ref }) => ({ record: ref("excluded.record") })),
      )
      .execute();
  }
}
