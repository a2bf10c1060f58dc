import { documentFormatOf } from "../documents/format.js";
import { readDocument } from "../documents/read.js";
import type { Block } from "../domain/block.js";
import { titleFrom } from "../text/article.js";
import { inThread } from "../threads/in-thread.js";
import type { Document } from "./document.js";
import { identified, identifyPage } from "./identity.js";
import type { Access, Collected, Entry } from "./reader.js";

/** Parsing more than this would hold up the bot noticeably, so it goes to a thread. */
const MOST_BYTES_IN_PLACE = 256 * 1024;
/** Enough for a feed of the largest size on a slow machine. */
const MOST_SECONDS = 120;

export type DocumentKind = "feed" | "page" | "jsonl";
type Parsing = { kind: DocumentKind; address: string; document: Document; timezone: string };

const parser = inThread<{ parseInPlace: typeof parseInPlace }>("src/sources/parse");

/** A PDF or a Word file at an address. */
export async function entryOfDocument(
  { address, name, url, bytes }: Document,
  signal: AbortSignal,
): Promise<Entry> {
  const { title, text, page_starts } = await readDocument(address, bytes, signal);
  const entry = {
    guid: null,
    source: name,
    url,
    author: null,
    published_at: null,
    teaser: false,
    reactions: null,
  };
  return { ...entry, title: title || titleFrom(text), text, page_starts };
}

/** A document's items. `address` is that of its source, within which GUIDs count. */
export async function parseDocument(
  kind: DocumentKind,
  address: string,
  document: Document,
  { settings, signal }: Access,
): Promise<Collected> {
  if (kind === "page" && documentFormatOf(document.bytes)) {
    const entry = await entryOfDocument(document, signal);
    return {
      title: entry.title,
      items: [identifyPage(address, entry)],
      cursor: document.cursor,
      skipped: [],
    };
  }
  const parsing = { kind, address, document, timezone: settings.timezone };
  // Even a small page can be slow: finding its article costs more with every level of nesting.
  if (kind !== "page" && document.bytes.length <= MOST_BYTES_IN_PLACE) return parseInPlace(parsing);
  const refusal: Block = { code: "source-too-heavy", values: { address: document.address } };
  return parser("parseInPlace", [parsing], { signal, seconds: MOST_SECONDS, refusal });
}

export async function parseInPlace({ kind, address, document, timezone }: Parsing): Promise<Collected> {
  if (kind === "page") {
    const { entries, ...rest } = (await import("./page/parse.js")).parsePage(document, timezone);
    return { ...rest, items: entries.map((entry) => identifyPage(address, entry)) };
  }
  const parse =
    kind === "feed"
      ? (await import("./feed/parse.js")).parseFeed
      : (await import("./jsonl/parse.js")).parseJsonLines;
  return identified(address, parse(document, timezone));
}
