// Small replies in the shapes that the sites give.
import { escapeUTF8 } from "entities";
import type { Site } from "../doubles/site.js";

export function hoursAgo(hours: number): string {
  return new Date(Date.now() - hours * 3_600_000).toISOString();
}

function atom(title: string, entries: string[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom"><title>${title}</title>
${entries.map((entry) => `<entry>${entry}</entry>`).join("\n")}</feed>`;
}

export function stories(...hits: object[]): string {
  const usual = { author: "submitter", points: 50, num_comments: 0, created_at_i: 1_772_400_000 };
  return JSON.stringify({ hits: hits.map((hit, at) => ({ objectID: `${at + 1}`, ...usual, ...hit })) });
}

export function comment(author: string | null, text: string | null, replies = 0): object {
  return {
    author,
    text,
    title: null,
    children: Array.from({ length: replies }, () => comment("re", "Yes.")),
  };
}

export function thread(...children: object[]): string {
  return JSON.stringify({ title: "A story", text: null, author: "submitter", children });
}

export function subreddit(...posts: { title: string; text?: string; link?: string }[]): string {
  const entries = posts.map(({ title, text, link }, at) => {
    const url = `https://www.reddit.com/r/sre/comments/${at}/post/`;
    const html = `${text ? `<!-- SC_OFF --><div class="md"><p>${text}</p></div><!-- SC_ON -->` : ""} &#32; submitted by &#32;
      <a href="https://www.reddit.com/user/ann"> /u/ann </a> <br/>
      <span><a href="${escapeUTF8(link ?? url)}">[link]</a></span> &#32; <span><a href="${url}">[comments]</a></span>`;
    return `<author><name>/u/ann</name></author><content type="html">${escapeUTF8(html)}</content>
      <id>t3_${at}</id><link href="${url}"/><title>${title}</title>`;
  });
  return atom("top scoring links : sre", entries);
}

export function papers(...listed: { id: string; title?: string; summary?: string; date?: string }[]): string {
  const entries = listed.map(({ id, title = "Forgetting by\n  age", summary, date = hoursAgo(72) }) => {
    const url = `http://arxiv.org/${id.startsWith("api/") ? id : `abs/${id}`}`;
    return `<id>${url}</id><published>${date}</published><title>${title}</title>
      <summary>${summary ?? "  We kept every memory\nfor ninety days."}</summary>
      <author><name>A. Lin</name></author><link href="${url}" rel="alternate" type="text/html"/>`;
  });
  return atom("arXiv Query", entries);
}

export function releases(project: string, ...titles: string[]): string {
  const entries = titles.map(
    (title, at) => `<id>tag:github.com,2008:Repository/1/${at}</id><title>${title}</title>
      <link rel="alternate" href="https://github.com/${project}/releases/tag/${at}"/>
      <content type="html">${escapeUTF8(`<p>Notes on ${title}</p>`)}</content>`,
  );
  return atom("Release notes", entries);
}

export function channelPost(id: number, words: string, { before = "", kind = "" } = {}): string {
  const text = words && `<div class="tgme_widget_message_text js-message_text">${words}</div>`;
  return `<div class="tgme_widget_message ${kind}" data-post="OpsNotes/${id}">${before}${text}
    <span class="tgme_widget_message_views">1.2K</span><time datetime="2026-03-01T08:00:00+00:00">08:00</time></div>`;
}

export function channel(...posts: string[]): string {
  return `<html><body><div class="tgme_channel_info_header_title"><span>Ops notes</span></div>
    <section class="tgme_channel_history">${posts.join("")}</section></body></html>`;
}

/** A line given as a string is a title, with a link on Zhihu. */
export function serveHotList(
  site: Site,
  lines: (string | object)[],
  updatedTime: number | string = Date.now(),
) {
  const items = lines.map((line, id) =>
    typeof line === "string"
      ? { id, title: line, url: `https://www.zhihu.com/question/${id}`, extra: { info: false } }
      : line,
  );
  site.serve("/api/s", JSON.stringify({ status: "cache", id: "zhihu", updatedTime, items }));
}
