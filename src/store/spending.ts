import type { Spending } from "../domain/assignment.js";
import type { Instant } from "../domain/time.js";
import { type Db, parseRecords } from "./tables.js";

export async function readSpending(db: Db, since: Instant): Promise<Spending[]> {
  return parseRecords(await db.selectFrom("spending").select("record").where("at", ">=", since).execute());
}

export async function appendSpending(db: Db, spending: Spending): Promise<void> {
  await db
    .insertInto("spending")
    .values({ at: spending.at, record: JSON.stringify(spending) })
    .execute();
}
