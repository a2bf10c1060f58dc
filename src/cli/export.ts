import { existsSync } from "node:fs";
import type { Home } from "../home/home.js";
import { openDatabaseReadOnly } from "../store/database.js";
import { exportRecords } from "../store/export.js";
import { redactIn } from "../text/secrets.js";
import { printJson } from "./output.js";

export async function exportDesk(home: Home): Promise<void> {
  if (!existsSync(home.database)) return;
  const db = openDatabaseReadOnly(home.database);
  const env = home.env();
  // One transaction, so that a running desk cannot move between two kinds of record.
  await db.transaction().execute(async (snapshot) => {
    for await (const record of exportRecords(snapshot)) await printJson(redactIn(record, env));
  });
  await db.destroy();
}
