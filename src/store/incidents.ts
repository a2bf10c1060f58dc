import type { Incident } from "../domain/retrospective.js";
import type { Instant } from "../domain/time.js";
import { type Db, parseRecords } from "./tables.js";

export async function readIncidents(db: Db, since: Instant): Promise<Incident[]> {
  return parseRecords(
    await db.selectFrom("incidents").select("record").where("at", ">=", since).orderBy("at").execute(),
  );
}

export async function appendIncident(db: Db, incident: Incident): Promise<void> {
  await db
    .insertInto("incidents")
    .values({ at: incident.at, record: JSON.stringify(incident) })
    .execute();
}
