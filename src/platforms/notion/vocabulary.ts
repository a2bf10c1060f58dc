import type { Reach } from "../reach.js";
import { createClient } from "./client.js";
import { findDataSource } from "./database.js";
import { explain } from "./errors.js";
import { accessOf } from "./settings.js";

/** The categories and tags that the owner's database offers. */
export async function notionVocabulary(reach: Reach): Promise<{ categories: string[]; tags: string[] }> {
  const access = accessOf(reach.settings, reach.env);
  if (!access || !reach.settings.notion.enabled) return { categories: [], tags: [] };
  const source = await findDataSource(createClient(access.token, reach), access.database).catch((error) => {
    throw explain(error, access.token);
  });

  function optionsOf(name: string | null): string[] {
    const property = name === null ? undefined : source.properties[name];
    if (property?.type === "select") return property.select.options.map((option) => option.name);
    if (property?.type === "multi_select") return property.multi_select.options.map((option) => option.name);
    return [];
  }
  const { category, tags } = reach.settings.notion.fields;
  return { categories: optionsOf(category), tags: optionsOf(tags) };
}
