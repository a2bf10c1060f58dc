import { Blocked } from "../../domain/block.js";
import { type Finding, passed, warning } from "../../domain/diagnosis.js";
import type { Reach } from "../reach.js";
import { createClient } from "./client.js";
import { type DataSource, findDataSource } from "./database.js";
import { explain } from "./errors.js";
import { mapFields } from "./fields.js";
import { accessOf } from "./settings.js";

export async function openDatabase(
  link: string | undefined,
  reach: Omit<Reach, "home">,
): Promise<DataSource> {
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
