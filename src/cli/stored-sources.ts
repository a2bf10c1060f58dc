import type { SourceSpec } from "../domain/source.js";
import type { Home } from "../home/home.js";
import { readSources } from "../store/sources.js";
import { reading } from "./store.js";

export async function readStoredSources(home: Home): Promise<SourceSpec[]> {
  return ((await reading(home.store(), readSources)) ?? []).filter(({ state }) => state === "active");
}
