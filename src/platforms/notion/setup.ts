import type { Environment, Language, Settings } from "../../domain/settings.js";

export type Access = { token: string; database: string };

export function accessOf(settings: Settings, env: Environment): Access | undefined {
  const token = env.NOTION_TOKEN?.trim();
  const database = (settings.notion.database ?? env.NOTION_DATABASE)?.trim();
  return token && database ? { token, database } : undefined;
}

export function languageOf(settings: Settings): Language {
  return settings.notion.language ?? settings.language;
}
