import { z } from "zod";
import type { Environment, Language, Settings } from "../../domain/settings.js";
import { languageSetting, nameSetting } from "../../domain/settings.js";
import { flag } from "../../domain/typed-values.js";

export type Access = { token: string; database: string };

export function accessOf(settings: Settings, env: Environment): Access | undefined {
  const token = env.NOTION_TOKEN?.trim();
  const database = (settings.notion.database ?? env.NOTION_DATABASE)?.trim();
  return token && database ? { token, database } : undefined;
}

export function languageOf(settings: Settings): Language {
  return settings.notion.language ?? settings.language;
}

/** A property's name in the owner's database, or null where the database has no such property. */
const notionField = (standard: string) => nameSetting.nullable().default(standard);

export const notionSettings = z.strictObject({
  enabled: flag.default(true),
  database: nameSetting.optional(),
  language: languageSetting.optional(),
  /** Such as `https://blog.example/article/{slug}`; `{year}`, `{month}`, `{day}` and `{category}` also work. */
  blog_url: z.string().includes("{slug}", "put {slug} where the post's slug goes").optional(),
  fields: z
    .strictObject({
      type: notionField("type"),
      status: nameSetting.default("status"),
      slug: nameSetting.default("slug"),
      summary: notionField("summary"),
      date: notionField("date"),
      category: notionField("category"),
      tags: notionField("tags"),
    })
    .prefault({}),
  values: z
    .strictObject({
      post: nameSetting.default("Post"),
      draft: nameSetting.default("Draft"),
      published: nameSetting.default("Published"),
    })
    .prefault({}),
});

declare module "../../domain/settings.js" {
  interface PlatformSettings {
    notion: z.infer<typeof notionSettings>;
  }
}
