import { type Client, isFullPage } from "@notionhq/client";
import { stringify } from "yaml";
import { Blocked } from "../../domain/block.js";
import type { Reach } from "../reach.js";
import { createClient } from "./client.js";
import { findDataSource } from "./database.js";
import { explain } from "./errors.js";
import { writtenFields } from "./fields.js";
import { pageIdOf } from "./link.js";
import { pageMarkdown } from "./parsing.js";
import { readBlocks } from "./read-blocks.js";
import { accessOf } from "./settings.js";

/** `page_id` is there only for a row of the owner's database, which can be published in place. */
export type NotionArticle = { name: string; text: string; page_id: string | null };

/** The page as Markdown, with its fields as front matter. */
export async function readNotionArticle(link: string, reach: Reach): Promise<NotionArticle> {
  const access = accessOf(reach.settings, reach.env);
  if (!access) throw new Blocked("notion-not-set-up");
  const id = pageIdOf(link);
  if (!id) throw new Blocked("notion-not-a-page", { link });
  const client = createClient(access.token, reach);
  try {
    const page = await client.pages.retrieve({ page_id: id });
    if (!isFullPage(page)) throw new Blocked("notion-not-found");
    if (page.in_trash) throw new Blocked("notion-trashed", { url: page.url });

    const { parent } = page;
    const isOwn =
      parent.type === "data_source_id" &&
      parent.data_source_id === (await findDataSource(client, access.database)).id;
    const fields = writtenFields(page, reach.settings.notion);
    const stored = await readBlocks(client, page.id);
    const body = await pageMarkdown("markdownOfPage", [stored], { signal: reach.signal });
    return {
      name: fields.title || page.url,
      text: `---\n${stringify(fields, { lineWidth: 0, blockQuote: false })}---\n\n${body}`,
      page_id: isOwn ? page.id : null,
    };
  } catch (error) {
    if (await isDatabase(client, id)) throw new Blocked("notion-not-a-page", { link });
    throw explain(error, access.token);
  }
}

/** A database's link looks like a page's. */
function isDatabase(client: Client, id: string): Promise<boolean> {
  return client.databases.retrieve({ database_id: id }).then(
    () => true,
    () => false,
  );
}
