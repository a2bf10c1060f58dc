import { parseOpml } from "feedsmith";
import { Blocked, describeError } from "../domain/block.js";
import type { SourceSpec } from "../domain/source.js";
import { oneLine } from "../text/html.js";
import { isWebAddress, withScheme } from "./address.js";
import type { Document } from "./document.js";
import { formatOf } from "./format.js";
import { xmlOf } from "./xml.js";

type Outline = { text?: string; title?: string; xmlUrl?: string; outlines?: Outline[] };

/** The distinct web feeds of a subscription list, in its order. */
export function parseSubscriptions(document: Pick<Document, "bytes" | "contentType">): SourceSpec[] {
  if (formatOf(document) !== "opml") throw new Blocked("opml-not-opml");
  const sources = new Map<string, SourceSpec>();
  for (const { xmlUrl = "", title, text } of outlinesOf(xmlOf(document)).flatMap(withDescendants)) {
    // A path is no feed, though with a scheme before it, it would pass for a URL.
    const address = /^\s*[./\\~]/.test(xmlUrl) ? "" : withScheme(xmlUrl);
    if (!isWebAddress(address) || !URL.canParse(address)) continue;
    const { href, hostname } = new URL(address);
    if (sources.has(href)) continue;
    sources.set(href, {
      kind: "feed",
      address: href,
      title: oneLine(title ?? text ?? hostname),
      handed_over: false,
    });
  }
  if (sources.size === 0) throw new Blocked("opml-empty");
  return [...sources.values()];
}

function outlinesOf(xml: string): Outline[] {
  try {
    return parseOpml(xml).body?.outlines ?? [];
  } catch (error) {
    throw new Blocked("opml-damaged", { cause: describeError(error).slice(0, 200) });
  }
}

function withDescendants(outline: Outline): Outline[] {
  return [outline, ...(outline.outlines ?? []).flatMap(withDescendants)];
}
