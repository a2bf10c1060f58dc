import type { Checked, Edit } from "../../domain/check.js";
import type { BlockCode } from "../../domain/words.js";
import { commentsIn } from "../../text/comments.js";
import {
  blockIdEdits,
  calloutEdits,
  closingTagEdits,
  highlightEdits,
  wikiLinkEdits,
} from "../../text/obsidian.js";
import { collectLinks } from "../links/collect.js";
import { type Fault, fail, warn } from "./fault.js";

/**
 * Finds `[[wiki links]]`, which lead somewhere only among the owner's notes. On a platform, a reader would see the
 * brackets and the note's name. Those that the desk makes plain only warn, since the words around them may point at nothing.
 */
function wikiLinks({ text, for_desk }: Checked): Fault[] {
  if (!text.includes("[[")) return [];
  const madePlain = new Set(for_desk ? wikiLinkEdits(text).map(({ start }) => start) : []);
  return collectLinks(text).links.flatMap((link) => {
    const written = text.slice(link.start, link.end);
    // A shell's test, `[[ -f x ]]`, has a space on its inside.
    if (!link.isWiki || /^\[\[ .* \]\]$/.test(written)) return [];
    const isEmbed = written.startsWith("!");
    if (madePlain.has(link.start)) return warn(isEmbed ? "text-embed-lost" : "text-link-lost", link);
    if (isEmbed) return fail("text-embed", link);
    return fail(
      "text-wiki-link",
      link,
      /\|(.+)\]\]$/.exec(written)?.[1] ?? link.target.replace(/^.*\/|^#/g, ""),
    );
  });
}

/** The marks of Obsidian that a reader would see. Those that the desk makes plain by itself are no faults. */
export function obsidianMarks(article: Checked): Fault[] {
  const { text, origin, for_desk, is_for_sites_only } = article;
  const warning = (code: BlockCode) => (edit: Edit) => warn(code, edit, edit.text);
  const isFile = origin === "file" && !for_desk;
  return [
    ...wikiLinks(article),
    ...(for_desk ? [] : blockIdEdits(text).map((edit) => fail("text-block-id", edit, edit.text))),
    ...(isFile ? highlightEdits(text).map(warning("text-highlight")) : []),
    ...(isFile ? closingTagEdits(text).map(warning("text-closing-tags")) : []),
    ...(is_for_sites_only ? calloutEdits(text).map(warning("text-callout")) : []),
  ];
}

export function unclosedComments(text: string): Fault[] {
  return commentsIn(text)
    .filter(({ isClosed }) => !isClosed)
    .map(({ start }) => fail("text-unclosed-comment", { start, end: start + 2 }));
}
