import type { SourceSpec } from "../domain/source.js";
import { refuseLost } from "../home/database-file.js";
import type { Home } from "../home/home.js";
import { readSources } from "../store/sources.js";
import { reading } from "./store.js";

export async function readStoredSources(home: Home): Promise<SourceSpec[]> {
  await refuseLost(home);
  return ((await reading(home.store(), readSources)) ?? []).filter(({ state }) => state === "active");
}
