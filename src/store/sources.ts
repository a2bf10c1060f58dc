import type { Source } from "../domain/source.js";
import { type Db, inBatches, parseRecords } from "./tables.js";

export async function readSources(db: Db, onlyId?: number): Promise<Source[]> {
  const all = db.selectFrom("sources").select("record").orderBy("id");
  return parseRecords(await (onlyId === undefined ? all : all.where("id", "=", onlyId)).execute());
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
