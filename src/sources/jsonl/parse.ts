import { decodeHTMLStrict } from "entities";
import { z } from "zod";
import { type Block, Blocked } from "../../domain/block.js";
import { readDate } from "../../text/dates.js";
import { oneLine, tidyText } from "../../text/html.js";
import { resolveLink } from "../address.js";
import { type Document, textOf } from "../document.js";
import { isGarbled } from "../garbled.js";
import type { Entry, Reading } from "../reader.js";
import { isTeaser } from "../teaser.js";
import { fieldsOn } from "./line.js";

const MOST_SKIPS_REPORTED = 100;

/** A field of the wrong type counts as missing, so that it does not cost the line. */
const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const words = optional(z.union([z.string(), z.number().transform(String)]));
const name = optional(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]));
const count = optional(z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]));

const recordSchema = z.object({
  id: words,
  title: words,
  text: words,
  content: words,
  url: words,
  author: name,
  submolt: name,
  source: name,
  published_at: words,
  created_at: words,
  date: words,
  upvotes: count,
  comment_count: count,
});
type LineRecord = z.infer<typeof recordSchema>;

export function parseJsonLines(document: Document, timezone: string): Reading {
  const entries: Entry[] = [];
  const skipped: Block[] = [];
  const text = textOf(document);
  const hasLostLetters = isGarbled(text, document.bytes);
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    const isLegible = !(hasLostLetters && line.includes("\uFFFD"));
    const record = isLegible ? recordSchema.safeParse(fieldsOn(line)).data : undefined;
    const entry = record && entryOf(record, document, timezone);
    if (entry?.title || entry?.text) {
      entries.push(entry);
    } else if (skipped.length < MOST_SKIPS_REPORTED) {
      const values = { address: document.address, line: String(index + 1) };
      const flaw = record ? "jsonl-no-text" : "jsonl-not-json";
      skipped.push({ code: isLegible ? flaw : "jsonl-not-utf8", values });
    }
  }
  // With no good line at all, this is the wrong file rather than a file with a flaw.
  const [flaw] = skipped;
  if (flaw && entries.length === 0) throw new Blocked(flaw.code, flaw.values);
  return { title: document.name, entries, cursor: document.cursor, skipped };
}

function entryOf(record: LineRecord, document: Document, timezone: string): Entry {
  const url = resolveLink(record.url, [document.url]);
  const text = tidyText(record.text || record.content || "");
  const { upvotes, comment_count: comments } = record;
  return {
    guid: record.id || null,
    source: oneLine(record.submolt || record.source || document.name),
    url,
    // Exports from websites often leave a title escaped for HTML.
    title: oneLine(decodeHTMLStrict(record.title ?? "")),
    text,
    author: oneLine(record.author ?? "") || null,
    published_at: readDate(record.published_at || record.created_at || record.date, timezone),
    teaser: isTeaser(url, text, true),
    reactions: upvotes === undefined && comments === undefined ? null : (upvotes ?? 0) + (comments ?? 0),
  };
}
