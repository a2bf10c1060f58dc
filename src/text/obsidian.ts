// Obsidian's own syntax, and the plain Markdown that stands for it. No parser is used, so that the Router can ask.
import type { Edit } from "../domain/check.js";
import { blanked, codeIn, rangeOf } from "./ranges.js";

const WIKI_LINK = /(?<![\w\]\\])(!?)\[\[([^[\]|\n]{1,300}?)(?:\\?\|([^[\]\n]{0,300}))?\]\](?!\(\S+\))/g;
/** A list of numbers, or a shell's test such as `[[ -f x ]]`. */
const NO_NAME = /^[\d\s,.]+$|^ .* $/;
/** Formulas, template tags, and indented code. An indented list is no code. */
const NOT_PROSE =
  /\$\$[^$]{1,5000}\$\$|\$(?![\s\d])[^$\n]{1,300}(?<!\s)\$|\{[{%][^{}\n]*[%}]\}|(?<=\n\n)(?:(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+[.)]) ).*\n?)+/g;

function proseOf(text: string): string {
  const withoutCode = blanked(text, codeIn(text), "\0");
  return blanked(withoutCode, Array.from(withoutCode.matchAll(NOT_PROSE), rangeOf), "\0");
}

/** What a reader gets of `[[Folder/Note#Heading]]`: the note's name, or the heading if it is in the same note. */
function nameIn(target: string): string {
  const [note = "", heading = ""] = target.split("#");
  return note.replace(/^.*\/|\.md$/g, "").trim() || (heading.startsWith("^") ? "" : heading);
}

/** A link keeps its words. An embed is left out, since its file stays in the vault. */
export function wikiLinkEdits(text: string): Edit[] {
  if (!text.includes("[[")) return [];
  return Array.from(proseOf(text).matchAll(WIKI_LINK)).flatMap((link) => {
    const range = rangeOf(link);
    const [, embeds, target = "", words] = link;
    if (embeds) return { ...range, text: "" };
    if (NO_NAME.test(target)) return [];
    return {
      ...range,
      text: words ? text.slice(range.end - 2 - words.length, range.end - 2) : nameIn(target),
    };
  });
}

/** Takes out the `^abc123` or `^a-name` marks by which other notes link to a paragraph. */
export function blockIdEdits(text: string): Edit[] {
  if (!text.includes("^")) return [];
  const marks = proseOf(text).matchAll(/(?:(?<=\S) |^)\^(?=\d{0,5}[a-z])[a-z\d-]{2,40}(?= *\r?$)/gm);
  return Array.from(marks, (mark) => ({ ...rangeOf(mark), text: "" }));
}

/** Few sites draw `==highlights==`, and bold is the nearest that all can show. */
export function highlightEdits(text: string): Edit[] {
  if (!text.includes("==")) return [];
  const marks = proseOf(text).matchAll(/(?<![\w=])==(?![\s=])[^\n=]{1,500}(?<!\s)==(?![\w=])/g);
  return Array.from(marks, rangeOf).map(({ start, end }) => ({
    start,
    end,
    text: `**${text.slice(start + 2, end - 2).replaceAll("**", "")}**`,
  }));
}

/** Where nothing draws a callout such as `> [!tip] Title`, its title can be bold instead. */
export function calloutEdits(text: string): Edit[] {
  if (!text.includes("[!")) return [];
  const marks = proseOf(text).matchAll(/(?<=^((?:> ?){1,9}))\[!(\p{L}+)\][+-]? ?(.*)$/gmu);
  return Array.from(marks, (mark) => {
    const range = rangeOf(mark);
    const [, quoting = "", kind = "", blankedTitle = ""] = mark;
    const title = text
      .slice(range.end - blankedTitle.length, range.end)
      .replaceAll("**", "")
      .trim();
    return { ...range, text: `**${title || kind}**\n${quoting.trim()}` };
  });
}

/** Takes out a last line of `#tags`, which only a notes app takes for tags. */
export function closingTagEdits(text: string): Edit[] {
  const end = text.trimEnd().length;
  const start = text.lastIndexOf("\n", end - 1) + 1;
  const words = text.slice(start, end).split(" ");
  const isTags = start > 0 && words.every((word) => /^#\p{L}[\p{L}\p{N}_/-]*$/u.test(word));
  const isCode = isTags && codeIn(text).some((code) => code.start <= start && start < code.end);
  return isTags && !isCode ? [{ start, end, text: "" }] : [];
}

/** One kind of mark after the other, since a highlight may hold a link. */
export function withPlainMarks(markdown: string, kinds: readonly ((text: string) => Edit[])[]): string {
  let text = markdown;
  for (const editsIn of kinds) {
    let [plain, at] = ["", 0];
    for (const edit of editsIn(text)) {
      plain += text.slice(at, edit.start) + edit.text;
      at = edit.end;
    }
    text = plain + text.slice(at);
  }
  return text;
}
