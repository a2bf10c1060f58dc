import type { Block } from "../domain/block.js";
import { inThread } from "../threads/in-thread.js";
import type { Document } from "./document.js";
import { identified, identifyPage } from "./identity.js";
import type { Access, Collected } from "./reader.js";

/** Parsing more than this would hold up the bot noticeably, so it goes to a thread. */
const MOST_BYTES_IN_PLACE = 256 * 1024;
/** Enough for a feed of the largest size on a slow machine. */
const MOST_SECONDS = 120;

export type DocumentKind = "feed" | "page" | "jsonl";
type Parsing = { kind: DocumentKind; address: string; document: Document; timezone: string };

const parser = inThread<{ parseInPlace: typeof parseInPlace }>("src/sources/parse");

/** A document's items. `address` is that of its source, within which GUIDs count. */
export async function parseDocument(
  kind: DocumentKind,
  address: string,
  document: Document,
  { settings, signal }: Access,
): Promise<Collected> {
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
