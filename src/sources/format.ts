import { type Document, textOf } from "./document.js";
import { isJsonArray } from "./jsonl/records.js";

const OPENING_BYTES = 64 * 1024;
const ROOT = /<!--[\s\S]*?(?:-->|$)|<(?:\w+:)?(rss|feed|rdf|opml|html|head|body)[\s/>]/gi;

export type Format = "rss" | "atom" | "rdf" | "json-feed" | "opml" | "jsonl" | "html" | "text" | "binary";

const ROOT_FORMATS: Record<string, Format> = { rss: "rss", feed: "atom", rdf: "rdf", opml: "opml" };

/** What a document is, by its opening. Names and content types are too often wrong. */
export function formatOf({ bytes, contentType }: Pick<Document, "bytes" | "contentType">): Format {
  const opening = textOf({ bytes: bytes.subarray(0, OPENING_BYTES), contentType }).trimStart();
  if (opening.startsWith("<")) return ROOT_FORMATS[findRoot(opening)?.name ?? ""] ?? "html";
  if (opening.startsWith("%PDF-") || opening.slice(0, 512).includes("\0")) return "binary";
  if (opening.startsWith("{")) return isJsonFeed(opening) ? "json-feed" : "jsonl";
  // Records in an array or a code fence are not a page of text.
  if (isJsonArray(opening) || /^```jsonl?\s*\{/.test(opening)) return "jsonl";
  // A heading or a damaged line may come before the first record.
  const firstLines = opening.split(/[\r\n]+/, 3);
  return firstLines.some((line) => line.startsWith('{"')) && !opening.includes("\n```") ? "jsonl" : "text";
}

export function isFeed(format: Format): boolean {
  return format === "rss" || format === "atom" || format === "rdf" || format === "json-feed";
}

/** The root element, past declarations, comments and any warnings that a server printed first. */
export function findRoot(markup: string): { name: string; index: number } | undefined {
  for (const { 1: name, index } of markup.matchAll(ROOT)) {
    if (name) return { name: name.toLowerCase(), index };
  }
  return undefined;
}

function isJsonFeed(opening: string): boolean {
  if (/"version"\s*:\s*"[^"]*jsonfeed\.org/.test(opening)) return true;
  return /"items"\s*:\s*\[/.test(opening) && !/\}\r?\n\{"/.test(opening);
}
