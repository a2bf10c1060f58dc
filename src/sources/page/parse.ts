import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { Blocked } from "../../domain/block.js";
import { MEGABYTE } from "../../net/body.js";
import { readDate } from "../../text/dates.js";
import { htmlToText, oneLine, tidyText, walkHtml } from "../../text/html.js";
import { type Document, PAGE_MEGABYTES, textOf } from "../document.js";
import { formatOf, isFeed } from "../format.js";
import { isGarbled } from "../garbled.js";
import type { Entry, Reading } from "../reader.js";

type Article = {
  title: string;
  text: string;
  site?: string | null;
  author?: string | null;
  date?: string | null;
};

/** What a page that is drawn by scripts, or is behind a robot check, says in place of its text. */
const PLACEHOLDER =
  /(enable|requires?|turn on|启用|开启)\s*javascript|^(loading|just a moment|加载中)[.…]*$/i;
const LONGEST_PLACEHOLDER = 200;

export function parsePage(document: Document, timezone: string): Reading {
  const { title, text, site, author, date } = articleOf(document);
  requireText(text, document.address);
  if (document.url === null && isGarbled(text, document.bytes)) {
    throw new Blocked("not-utf8", { name: document.address });
  }
  const entry: Entry = {
    guid: null,
    source: oneLine(site || document.name),
    url: document.url,
    title: oneLine(title),
    text,
    author: oneLine(author ?? "") || null,
    published_at: readDate(date, timezone),
    teaser: false,
    reactions: null,
  };
  return { title: entry.title || document.name, entries: [entry], cursor: document.cursor, skipped: [] };
}

export function requireText(text: string, address: string): void {
  if (text === "" || (text.length < LONGEST_PLACEHOLDER && PLACEHOLDER.test(text))) {
    throw new Blocked("page-no-text", { address });
  }
}

function articleOf(document: Document): Article {
  return isHtmlPage(document) ? readableOf(textOf(document)) : fromText(textOf(document));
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

/** A page's article without what surrounds it. `content` is its HTML. */
export function readableOf(html: string): Article & { content: string } {
  const tags = new Set<string>();
  walkHtml(html, { open: (name) => tags.add(name) });
  // Unlike a browser, linkedom does not supply the elements that a page may leave out.
  const whole =
    tags.has("html") && tags.has("body")
      ? html
      : `<html><body>${html.replace(/<!doctype[^<>]*>|<\/?(html|head|body)\b[^<>]*>/gi, "")}</body></html>`;
  const { document } = parseHTML(whole);
  const title = document.querySelector("title")?.textContent ?? "";
  const article = new Readability(document).parse();
  return {
    title: article?.title || title,
    text: htmlToText(article?.content ?? ""),
    content: article?.content ?? "",
    site: article?.siteName,
    author: article?.byline,
    date: article?.publishedTime,
  };
}

/** Plain text or Markdown. Only a heading near the top counts as a title. */
function fromText(written: string): Article {
  const text = tidyText(written);
  const heading = /^(?:# |title[:：] *)(.+)/im.exec(text.split("\n", 5).join("\n"));
  return { title: heading?.[1]?.replace(/^"(.*)"$/, "$1") ?? "", text };
}
