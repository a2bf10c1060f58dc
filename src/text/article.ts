import { clip, head, sentences } from "./clip.js";

const TITLE_LENGTH = 60;
const SLUG_LENGTH = 60;

/** Takes a leading `# Heading` off the owner's text as its title. */
export function splitTitle(markdown: string): { title: string | null; body: string } {
  const text = markdown.replaceAll("\r\n", "\n").trim();
  const [, title, body] = /^[#＃][ \u3000]+(.+)\n([\s\S]+)$/.exec(text) ?? [];
  return title && body ? { title: title.trim(), body: body.trim() } : { title: null, body: text };
}

/** Markdown's marks taken off a short stretch of text, for a title or a summary. */
export function plainOpening(markdown: string, length: number): string {
  const words = head(markdown, length * 8)
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/^[#>\-*\s]+|[*`]/gm, "");
  return clip(words, length);
}

/** The first sentence, to name a text that has no heading. */
export function titleFrom(markdown: string): string {
  const [first = ""] = sentences(head(markdown.trim(), TITLE_LENGTH * 8));
  return plainOpening(first, TITLE_LENGTH).replace(/[。.]$/, "");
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

/** A stranger's words inside our Markdown. Braces too, which Hugo and Hexo would run as template tags. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>&|~$!#]/g, "\\$&").replaceAll("{", "&#123;");
}

export function markdownLink(words: string, url: string | null): string {
  if (!url || !/^https?:\/\//i.test(url)) return escapeMarkdown(words);
  const percentEncoded = (character: string): string =>
    `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return `[${escapeMarkdown(words)}](${url.replace(/[ \t\n()<>{}\\]/g, percentEncoded)})`;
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
