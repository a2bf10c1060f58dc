import type { Checked, Doubt, Findings } from "../../domain/check.js";
import { commentsIn, outside } from "../../text/comments.js";
import { parseArticle } from "../article.js";
import { collectLinks, type Inventory, type Link } from "./collect.js";
import { type Fault, rowsOf } from "./faults.js";
import { localFault } from "./local.js";
import type { Reach } from "./remote.js";
import { isTemplate, syntaxFaults, targetFault } from "./syntax.js";

type Options = Reach & {
  offline: boolean;
  /** For a second look: only these passages are judged. */
  doubts?: Doubt[];
};

/** Names that are reserved for examples, and are not meant to lead anywhere. */
const EXAMPLE_HOST = /(^|\.)example\.(com|org|net)$/;

/** Checks that each link and image is well formed, is defined, and leads somewhere. */
export async function checkLinks(article: Checked, options: Options): Promise<Findings> {
  const { text } = article;
  const { lineAt } = parseArticle(text);
  const doubted = options.doubts && new Set(options.doubts.flatMap(linesOf));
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

  let reached = { faults: remote.map(({ start }) => unchecked(start, "link-offline")), incomplete: false };
  if (!options.offline && remote.length > 0) {
    const { remoteFaults } = await import("./remote.js");
    reached = await remoteFaults(remote, options);
  }
  const all = [...faults, ...reached.faults].filter(({ status }) => !doubted || status === "fail");
  return { rows: rowsOf(text, all), doubts: [], incomplete: reached.incomplete };
}

function linesOf({ line, quote }: Doubt): number[] {
  return quote.split("\n").map((_, index) => line + index);
}

function unchecked(start: number, code: string): Fault {
  return { status: "unchecked", start, finding: { code, values: {} } };
}

/** Settles what needs no network, and otherwise gives the address to ask. */
async function faultOrAddress(
  article: Checked,
  link: Link,
  found: Inventory,
): Promise<Fault | URL | undefined> {
  const { target, start } = link;
  if (isTemplate(target)) return unchecked(start, "link-template");
  if (target.startsWith("#") && (article.origin === "page" || article.origin === "notion")) {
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
