import { createHash } from "node:crypto";
import { clip, clipAtSentence, head, sentences } from "./clip.js";
import { withoutComments } from "./comments.js";

const TITLE_LENGTH = 60;
const SLUG_LENGTH = 60;
const LONGEST_NAME_BYTES = 200;
/** Percent signs may lengthen a link by this much, which is what six Chinese characters add. */
const MOST_ADDED_BY_ENCODING = 48;
const DIGEST_LENGTH = 6;

/** Takes a leading `# Heading` off the owner's text as its title. */
export function splitTitle(markdown: string): { title: string | null; body: string } {
  const text = markdown.replaceAll("\r\n", "\n").trim();
  const [, title, body] = /^[#＃][ \u3000]+(.+)\n([\s\S]+)$/.exec(text) ?? [];
  return title && body
    ? { title: title.trim().replace(/ #+$/, ""), body: body.trim() }
    : { title: null, body: text };
}

const CALLOUT_MARKER = /\[![\p{L}\d_-]{1,30}(?:\|[^\]\n]{0,60})?\][+-]?/gu;
const EMBED = /!\[\[[^[\]\n]*\]\]/g;
/** A wiki link. If it has a bar, only the words after it are captured, since the name before it may be a private note's. */
const WIKI_LINK = /\[\[(?:[^[\]|\n]*\|)?([^[\]|\n]*)\]\]/g;
const TEMPLATE_TAG = /\{\{[<%][^{}]*[>%]\}\}|\{%[^{}]*%\}/g;

export function withoutCalloutMarkers(text: string): string {
  return text.replace(CALLOUT_MARKER, "");
}

/** An article's opening without what only a program should read. */
function openingOf(markdown: string, length: number): string {
  return withoutCalloutMarkers(head(withoutComments(markdown, { dropMore: true }).trim(), length * 8))
    .replace(/^(?:```|~~~).*\n?/gm, "")
    .replace(EMBED, "")
    .replace(WIKI_LINK, "$1")
    .replace(TEMPLATE_TAG, "");
}

/** Markdown's marks taken off a short stretch of text, for a title or a summary. */
export function plainOpening(markdown: string, length: number): string {
  const words = openingOf(markdown, length)
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/^\[\^[^\]]{1,40}\]:.*|\[\^[^\]]{1,40}\]| \^[a-z\d]{6}$/gm, "")
    .replace(/==(\S[^=\n]{0,200})==/g, "$1")
    .replace(/^[#>\-*\s]+|[*`]/gm, "")
    .replace(/\\([<>~])/g, "$1");
  return clip(words, length);
}

/** How an article's running text begins. Its headings, tables, code and pictures sum nothing up. */
function proseOpening(markdown: string, length: number): string {
  const prose = head(markdown, length * 100)
    .replace(/^(```|~~~)[\s\S]*?^\1.*/gm, "")
    .replace(/^(?:#{1,6} |\||!\[).*/gm, "");
  return plainOpening(prose, length) || plainOpening(markdown, length);
}

export function summaryFrom(markdown: string, length: number): string {
  return clipAtSentence(proseOpening(markdown, 2 * length), length);
}

/** Whether a summary is only the opening of this text, and so was not worded by anybody. */
export function isOpeningOf(markdown: string, summary: string): boolean {
  return proseOpening(markdown, 2 * summary.length).startsWith(summary.replace(/…$/, ""));
}

/** The first sentence, to name a text that has no heading. */
export function titleFrom(markdown: string): string {
  const titles = sentences(openingOf(markdown, TITLE_LENGTH)).map((one) => plainOpening(one, TITLE_LENGTH));
  const isMoreThanNumbering = (title: string): boolean => /[^\s\d.、)]/.test(title);
  const title = titles.find(isMoreThanNumbering) ?? titles.find(Boolean) ?? "";
  return title.replace(/[。.]$/, "");
}

/** Safe as a file name and in a URL's path: letters, digits and single hyphens. */
export function slugify(text: string): string {
  const words =
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return head(words.join("-"), SLUG_LENGTH).replace(/-$/, "");
}

/** A slug for a link that is passed around. A long Chinese title gives only its Latin words, and a digest of itself. */
export function shortSlug(title: string): string {
  const slug = slugify(title);
  if (encodeURIComponent(slug).length - slug.length <= MOST_ADDED_BY_ENCODING) return slug;
  const unaccented = slug.normalize("NFKD").replace(/\p{M}/gu, "");
  const digest = createHash("sha256").update(slug).digest("hex").slice(0, DIGEST_LENGTH);
  return [...(unaccented.match(/[a-z\d]+/g) ?? []), digest].join("-");
}

/** A blog's address keeps the owner's own spelling, wherever that is safe as a file's name too. */
export function blogSlug(written: string): string {
  const isSafe = /^[\p{L}\p{N}](?:[\p{L}\p{N}_-]|\.\d)*$/u.test(written);
  return isSafe && Buffer.byteLength(written) <= LONGEST_NAME_BYTES ? written : slugify(written);
}

/**
 * Escapes a stranger's words for use in our Markdown. Braces are escaped too, since Hugo and Hexo would run them as
 * template tags.
 */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>&|~$!#]/g, "\\$&").replaceAll("{", "&#123;");
}

export function linkTarget(url: string): string {
  return url.replace(
    /[ \t\n()<>{}\\]/g,
    (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

export function markdownLink(words: string, url: string | null): string {
  return url && /^https?:\/\//i.test(url)
    ? `[${escapeMarkdown(words)}](${linkTarget(url)})`
    : escapeMarkdown(words);
}

export function markdownImage(alt: string, address: string): string {
  return `![${escapeMarkdown(alt)}](${linkTarget(address)})`;
}

/** The slug itself, else with -2, -3 and so on. */
export function firstFreeSlug(slug: string, isTaken: (slug: string) => boolean): string {
  let free = slug;
  for (let count = 2; isTaken(free); count += 1) free = `${slug}-${count}`;
  return free;
}

/** Lines that begin with `>` are a quotation, and so somebody else's words. */
export function splitQuoted(markdown: string): { text: string; quoted: string[] } {
  const quotation = /(?:^[>＞].*(?:\n|$))+/gm;
  const quoted = (markdown.match(quotation) ?? [])
    .map((lines) => lines.replace(/^[>＞] ?/gm, "").trim())
    .filter(Boolean);
  return { text: markdown.replace(quotation, "").trim(), quoted };
}
