// What readers get of an article that the owner wrote elsewhere.
import { type Article, toChecked } from "../../../src/domain/article.js";
import { findFrontMatter } from "../../../src/text/front-matter.js";
import {
  blockIdEdits,
  closingTagEdits,
  highlightEdits,
  wikiLinkEdits,
  withPlainMarks,
} from "../../../src/text/obsidian.js";
import { type OwnersText, readOwnersText } from "../../../src/text/owners-text.js";
import { contentsOf, ownFields } from "../../../src/text/post-fields.js";
import { fieldsForSite } from "../../../src/text/vault-fields.js";

/** The owner's own Markdown, checked in the chat, where a tap publishes it. */
export function isForDesk({ origin, agent, as_written }: Article): boolean {
  return (origin === "file" || origin === "paste") && !agent && !as_written;
}

/** Whether it comes from a folder of notes, or has what only Obsidian writes. */
export function isNote(article: Article): boolean {
  const { text, is_from_notes } = article;
  if (!isForDesk(article)) return false;
  if (is_from_notes || /^cssclass(?:es)?:/m.test(text)) return true;
  const body = text.slice(findFrontMatter(text)?.end ?? 0);
  return wikiLinkEdits(body).length + blockIdEdits(body).length > 0;
}

/** The fields of a note that no platform will get. */
export function fieldsLeftOut(article: Article): string[] {
  const yaml = isNote(article) && findFrontMatter(toChecked(article).text)?.yaml;
  return yaml ? fieldsForSite(ownFields(yaml), article.is_from_notes === true).left_out : [];
}

/** Callouts are left to each platform's publisher, since some draw them. */
export function asPublished(article: Article): OwnersText {
  const own = readOwnersText(toChecked(article).text);
  if (!isForDesk(article)) return own;
  const is_note = isNote(article);
  // In a pasted text, a last line of tags may be meant for a short post.
  const marks = article.origin === "file" || is_note ? [highlightEdits, closingTagEdits] : [];
  const body = withPlainMarks(own.body, [wikiLinkEdits, blockIdEdits, ...marks]).trim();
  const title = own.title && withPlainMarks(own.title, [wikiLinkEdits]);
  if (!is_note) return { ...own, title, body };
  const written = String(own.fields?.front_matter ?? "");
  const front_matter = fieldsForSite(written, article.is_from_notes === true).yaml;
  const { title: _title, ...fields } = contentsOf(front_matter).fields;
  return { title, body, fields: { ...fields, front_matter, is_note } };
}
