import { findAll, textContent } from "domutils";
import { Blocked } from "../../domain/block.js";
import { MEGABYTE } from "../../net/body.js";
import { clip } from "../../text/clip.js";
import { readDate } from "../../text/dates.js";
import { oneLine, tidyText, treeOf } from "../../text/html.js";
import { isWebAddress, resolveLink } from "../address.js";
import { type Document, htmlOf, PAGE_MEGABYTES, textOf } from "../document.js";
import { formatOf, isFeed } from "../format.js";
import { garbledTest, isGarbled } from "../garbled.js";
import type { Entry, PageLink, Reading } from "../reader.js";
import { endsAtLogin, noticeIn } from "./notices.js";
import { type Article, readableOf } from "./readable.js";
import { refusalOf } from "./stand-in.js";

const MOST_LINKS = 100;
const LONGEST_WORDS = 100;

export function parsePage(document: Document, timezone: string): Reading {
  const { title, text, site, author, date, content } = isHtmlPage(document)
    ? htmlArticleOf(document)
    : { ...fromText(plainTextOf(document)), content: "" };
  const entry: Entry = {
    guid: null,
    source: oneLine(site || document.name),
    url: document.url,
    title: oneLine(title),
    text,
    author: oneLine(author ?? "") || null,
    published_at: readDate(date, timezone),
    teaser: document.url !== null && endsAtLogin(text),
    reactions: null,
  };
  const links = linksIn(content, document.url);
  return {
    title: entry.title || document.name,
    entries: [entry],
    cursor: document.cursor,
    skipped: [],
    links,
  };
}

function linksIn(article: string, base: string | null): PageLink[] {
  return findAll(({ name }) => name === "a", treeOf(article).children)
    .flatMap((anchor) => {
      const { href = "#" } = anchor.attribs;
      const url = href.startsWith("#") ? null : resolveLink(href, [base]);
      return url && isWebAddress(url) ? [{ url, words: clip(textContent(anchor), LONGEST_WORDS) }] : [];
    })
    .slice(0, MOST_LINKS);
}

/** Whether a page is HTML or plain text. Anything else blocks. */
export function isHtmlPage(document: Document): boolean {
  const { address, contentType } = document;
  const format = formatOf(document);
  if (format === "binary" || /^(image|audio|video)\/|^application\/pdf/i.test(contentType)) {
    throw new Blocked("page-not-text", { address });
  }
  if (isFeed(format) || format === "opml") throw new Blocked("page-is-feed", { address });
  if (document.bytes.length > PAGE_MEGABYTES * MEGABYTE) {
    throw new Blocked("source-too-big", { address, megabytes: String(PAGE_MEGABYTES) });
  }
  return /html/i.test(contentType) || (format === "html" && !/markdown/i.test(contentType));
}

export function htmlArticleOf(document: Document): Article & { content: string } {
  const article = readableOf(htmlOf(document), document.address);
  requireLegible(document, article.title + article.text);
  return article;
}

export function plainTextOf(document: Document): string {
  const { address, url, bytes } = document;
  const text = textOf(document);
  if (url === null) {
    if (text.trim() === "") throw new Blocked("source-empty", { address });
    if (isGarbled(text, bytes)) throw new Blocked("not-utf8", { name: address });
    return text;
  }
  requireLegible(document, text);
  const reason = text.trim() === "" ? "script" : noticeIn(text);
  if (reason) throw refusalOf(reason, address);
  return text;
}

function requireLegible({ address, url, bytes }: Document, text: string): void {
  if (!garbledTest(bytes)(text)) return;
  throw url === null
    ? new Blocked("not-utf8", { name: address })
    : new Blocked("source-encoding", { address });
}

/** Plain text or Markdown. Only a heading near the top counts as a title. */
function fromText(written: string): Article {
  const text = tidyText(written);
  const heading = /^(?:# |title[:：] *)(.+)/im.exec(text.split("\n", 5).join("\n"));
  return { title: heading?.[1]?.replace(/^"(.*)"$/, "$1") ?? "", text };
}
