import type { EntryFields, FeedFields } from "./fields.js";

const ENTRY_START = /(?=<(?:item|entry)[\s>])/i;
const ENTRY_END = /<\/(?:item|entry)\s*>/i;
const FEED_END = /<\/(?:\w+:)?(?:rss|channel|feed|rdf)\s*>/i;
/** The root's tag declares the prefixes that entries use. */
const ROOT_TAG = /^<[^<>]{1,4000}>/;

type Parse = (xml: string) => FeedFields;

/** The parser would take a half entry at the end of a broken download for a whole one. */
export function endsInsideEntry(xml: string): boolean {
  const start = Math.max(...["<item>", "<item ", "<entry>", "<entry "].map((tag) => xml.lastIndexOf(tag)));
  const last = xml.slice(start);
  return start >= 0 && !ENTRY_END.test(last) && !FEED_END.test(last);
}

/** Reads a feed that does not parse whole, entry by entry. One that is damaged or cut off is null. */
export function salvage(xml: string, parse: Parse): FeedFields {
  const [head = "", ...pieces] = xml.split(ENTRY_START);
  const root = ROOT_TAG.exec(head)?.[0] ?? "";
  const opening = /^<(\w+:)?rss/i.test(root) ? `${root}<channel>` : root;
  const channel = /^<(\w+:)?rdf/i.test(root) ? "<channel><title>-</title></channel>" : "";

  function entryIn(piece: string): EntryFields | null {
    const end = ENTRY_END.exec(piece);
    if (!end) return null;
    return attempt(parse, opening + channel + piece.slice(0, end.index) + end[0])?.entries[0] ?? null;
  }
  return { ...attempt(parse, head), entries: pieces.map(entryIn) };
}

function attempt(parse: Parse, xml: string): FeedFields | undefined {
  try {
    return parse(xml);
  } catch {
    return undefined;
  }
}
