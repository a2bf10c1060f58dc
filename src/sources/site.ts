import type { z } from "zod";
import { Blocked } from "../domain/block.js";
import type { Cursor } from "../domain/source.js";
import { FEED_MEGABYTES, loadDocument, textOf } from "./document.js";
import { parseDocument } from "./parse.js";
import type { Access, Collected } from "./reader.js";

const JSON_MEGABYTES = 8;

/** A source that is only a short name for a feed. Its entries are known under that name, wherever the feed is served. */
export async function readFeedAt(
  url: string,
  address: string,
  { moved_to: _moved, ...cursor }: Cursor,
  access: Access,
): Promise<Collected> {
  const document = await loadDocument(url, { megabytes: FEED_MEGABYTES, cursor }, access);
  if (document.unchanged) return { title: "", items: [], cursor: document.cursor, skipped: [] };
  return parseDocument("feed", address, document, access);
}

/** A reply of a site's own API. */
export async function readJsonAt<T>(url: string, schema: z.ZodType<T>, access: Access): Promise<T> {
  const document = await loadDocument(url, { megabytes: JSON_MEGABYTES }, access);
  try {
    return schema.parse(JSON.parse(textOf(document)));
  } catch {
    throw new Blocked("site-unreadable", { address: document.address }, { transient: true });
  }
}
