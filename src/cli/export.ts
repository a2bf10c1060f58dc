import type { Home } from "../home/home.js";
import { inSnapshot } from "../store/database.js";
import { exportRecords } from "../store/export.js";
import { redactIn } from "../text/secrets.js";
import { printJson } from "./output.js";
import { reading } from "./store.js";

export async function exportDesk(home: Home): Promise<void> {
  const env = home.env();
  await reading(home.store(), (db) =>
    inSnapshot(db, async (snapshot) => {
      for await (const record of exportRecords(snapshot)) await printJson(redactIn(record, env));
    }),
  );
}
