import type { RichTextItemResponse } from "@notionhq/client";

export type RichText = RichTextItemResponse[];

/** What we read of the content that Notion keeps under a block's type. */
export type StoredContent = {
  rich_text?: RichText;
  caption?: RichText;
  cells?: RichText[];
  checked?: boolean;
  icon?: { emoji?: string } | null;
  table_width?: number;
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

export function plainText(pieces: RichText = []): string {
  return pieces.map(({ plain_text }) => plain_text).join("");
}

/** Notion gives a link to one of its own pages as a bare path. */
export function absolute(link: string): string {
  return link.startsWith("/") ? `https://www.notion.so${link}` : link;
}
