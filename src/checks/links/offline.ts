import type { Checked, Doubt } from "../../domain/check.js";
import { commentsIn, outside } from "../../text/comments.js";
import { lineFinder } from "../../text/ranges.js";
import { collectLinks, type Inventory, type Link } from "./collect.js";
import { type Fault, unchecked } from "./faults.js";
import { localFault } from "./local.js";
import { isTemplate, syntaxFaults, targetFault } from "./syntax.js";

/** Names that are reserved for examples, and are not meant to lead anywhere. */
const EXAMPLE_HOST = /(^|\.)example\.(com|org|net)$/;

/**
 * Finds the faults that need no network, and returns the links that must still be fetched. With `doubts`, it reads only
 * those passages.
 */
export async function settleLinks(
  article: Checked,
  doubts?: Doubt[],
): Promise<{ faults: Fault[]; remote: Link[] }> {
  const { text } = article;
  const lineAt = lineFinder(text);
  const doubted = doubts && new Set(doubts.flatMap(linesOf));
  const isWanted = ({ start }: { start: number }) => doubted?.has(lineAt(start)) ?? true;
  const found = collectLinks(text);
  // A link in a comment never goes out, and may be one that nobody else should open.
  const comments = commentsIn(text);
  const faults = outside(comments, syntaxFaults(text, found)).filter(isWanted);

  const remote: Link[] = [];
  for (const link of outside(comments, found.links).filter(isWanted)) {
    const fault = await faultOrAddress(article, link, found);
    if (fault instanceof URL) remote.push({ ...link, target: fault.href });
    else if (fault) faults.push(fault);
  }
  return { faults, remote };
}

function linesOf({ line, quote }: Doubt): number[] {
  return quote.split("\n").map((_, index) => line + index);
}

/** Settles what needs no network, and otherwise gives the address to ask. */
async function faultOrAddress(
  article: Checked,
  link: Link,
  found: Inventory,
): Promise<Fault | URL | undefined> {
  const { target, start } = link;
  // Only the words of a wiki link go out, and the text checker speaks of an embed.
  if (link.isWiki && article.for_desk) return undefined;
  if (isTemplate(target)) return unchecked(start, "link-template");
  if (target.startsWith("#") && (article.origin === "page" || article.origin === "platform")) {
    // The page's own anchors were lost when it became Markdown.
    return targetFault(article.text, link, found) && unchecked(start, "link-page-anchor");
  }
  const fault = targetFault(article.text, link, found);
  if (fault || target.startsWith("#")) return fault;

  const base = article.url ?? (target.startsWith("//") ? "https://example.com" : undefined);
  const isRelative = !/^[a-z][a-z\d+.-]*:/i.test(target);
  if (link.isWiki || (isRelative && !base)) return localFault(link, article.path);
  const url = URL.canParse(target, base) ? new URL(target, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  if (EXAMPLE_HOST.test(url.hostname)) return unchecked(start, "link-example");
  // The address goes into the report and the cache, where a password must not.
  url.username = "";
  url.password = "";
  return url;
}
