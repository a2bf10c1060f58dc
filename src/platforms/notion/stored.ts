import type { Client, RichTextItemResponse } from "@notionhq/client";
import { childrenOf } from "./body.js";

export type RichText = RichTextItemResponse[];

/** What we read of the content that Notion keeps under a block's type. */
export type StoredContent = {
  rich_text?: RichText;
  caption?: RichText;
  cells?: RichText[];
  checked?: boolean;
  language?: string;
  expression?: string;
  title?: string;
  url?: string;
  external?: { url: string };
  file?: { url: string };
  synced_from?: object | null;
};

/** A block of any kind, as the owner made it. */
export type StoredBlock = { id: string; type: string; content: StoredContent; children: StoredBlock[] };

/** What lies under these is not part of the article. */
const OTHER_PAGES = ["child_page", "child_database", "unsupported"];

export async function readBlocks(client: Client, parent: string): Promise<StoredBlock[]> {
  const blocks: StoredBlock[] = [];
  for (const block of await childrenOf(client, parent)) {
    const { id, type, has_children } = block;
    const content = (block as unknown as Record<string, StoredContent>)[type] ?? {};
    const children = has_children && !OTHER_PAGES.includes(type) ? await readBlocks(client, id) : [];
    blocks.push({ id, type, content, children });
  }
  return blocks;
}

export function plainText(pieces: RichText = []): string {
  return pieces.map(({ plain_text }) => plain_text).join("");
}

/** Notion gives a link to one of its own pages as a bare path. */
export function absolute(link: string): string {
  return link.startsWith("/") ? `https://www.notion.so${link}` : link;
}
