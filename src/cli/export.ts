import { Blocked } from "../domain/block.js";
import { refuseLost } from "../home/database-file.js";
import type { Home } from "../home/home.js";
import { inSnapshot } from "../store/database.js";
import { exportRecords } from "../store/export.js";
import { redactIn } from "../text/secrets.js";
import { printJson } from "./output.js";
import { reading } from "./store.js";

/** A damaged database is not refused at once, so that whatever can still be read of it is printed. */
export async function exportDesk(home: Home): Promise<void> {
  const env = home.env();
  await refuseLost(home);
  const done = await reading(home.store(), (db) =>
    inSnapshot(db, async (snapshot) => {
      for await (const record of exportRecords(snapshot)) await printJson(redactIn(record, env));
      return true;
    }),
  );
  if (!done) throw new Blocked("no-desk", { home: home.path });
}
