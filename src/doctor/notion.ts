import { Blocked } from "../domain/block.js";
import { createClient } from "../platforms/notion/client.js";
import { type DataSource, findDataSource } from "../platforms/notion/database.js";
import { explain } from "../platforms/notion/errors.js";
import { mapFields } from "../platforms/notion/fields.js";
import { accessOf } from "../platforms/notion/setup.js";
import type { Reach } from "../platforms/platform.js";
import { type Finding, passed, warning } from "./finding.js";

export async function openDatabase(link: string | undefined, reach: Reach): Promise<DataSource> {
  const token = reach.env.NOTION_TOKEN?.trim();
  if (!token || !link) throw new Blocked("notion-not-set-up");
  return findDataSource(createClient(token, reach), link).catch((error: unknown) => {
    throw explain(error, token);
  });
}

export async function examineNotion(reach: Reach): Promise<Finding[]> {
  const { settings, env } = reach;
  const isBegun = env.NOTION_TOKEN || env.NOTION_DATABASE || settings.notion.database;
  if (!settings.notion.enabled || !isBegun) return [];
  const access = accessOf(settings, env);
  if (!access) return [warning("notion-not-set-up")];
  const fields = mapFields(await openDatabase(access.database, reach), settings.notion);
  return [passed("doctor-notion", { fields: fields.map(({ property }) => property).join(", ") })];
}
