// A Markdown text in the parts that a writer works with, cut so that the rest stays as it is, byte for byte.
import { blanked, closedCodeIn, type Range, rangeOf, replaced } from "./ranges.js";

const PARAGRAPH = /^.*\S.*(?:\n.*\S.*)*/gm;
const FENCE = /^\s*(?:```|~~~)/;
const TABLE = /^\|.*\n\|[ :|-]+(?:\n\|.*)+/gm;

/** A fenced block is one paragraph, whatever empty lines it holds. */
export function paragraphsIn(markdown: string): Range[] {
  const solid = replaced(markdown, closedCodeIn(markdown), (code) => "x".repeat(code.length));
  return Array.from(solid.matchAll(PARAGRAPH), rangeOf);
}

export function paragraphsOf(markdown: string): string[] {
  return paragraphsIn(markdown).map(({ start, end }) => markdown.slice(start, end));
}

export function isCode(paragraph: string): boolean {
  return FENCE.test(paragraph);
}

/** Its code blocks and tables, in order. */
export function exhibitsIn(markdown: string): string[] {
  const code = closedCodeIn(markdown).filter(({ start, end }) => isCode(markdown.slice(start, end)));
  const tables = Array.from(blanked(markdown, code).matchAll(TABLE), rangeOf);
  return [...code, ...tables]
    .sort((a, b) => a.start - b.start)
    .map(({ start, end }) => markdown.slice(start, end));
}

/** What stands before the first `##` heading is a section with none. */
export function sectionsOf(markdown: string): { heading: string; text: string }[] {
  const sections = [{ heading: "", paragraphs: [] as string[] }];
  for (const paragraph of paragraphsOf(markdown)) {
    const [, heading, rest = ""] = /^## +(.+)\n?([\s\S]*)/.exec(paragraph) ?? [];
    if (heading) sections.push({ heading, paragraphs: rest ? [rest] : [] });
    else sections.at(-1)?.paragraphs.push(paragraph);
  }
  return sections
    .map(({ heading, paragraphs }) => ({ heading, text: paragraphs.join("\n\n") }))
    .filter(({ heading, text }) => heading || text);
}

export function joinSections(sections: readonly { heading: string; text: string }[]): string {
  return sections
    .flatMap(({ heading, text }) => [heading && `## ${heading}`, text].filter(Boolean))
    .join("\n\n");
}

/** Paragraphs `from` to `to`, counted from 1, give way to `text`. An empty one deletes them. */
export type ParagraphEdit = { from: number; to: number; text: string };

/** The edits must lie within the text, and apart. */
export function withEdits(markdown: string, edits: readonly ParagraphEdit[]): string {
  const paragraphs = paragraphsIn(markdown);
  let edited = markdown;
  for (const { from, to, text } of edits.toSorted((a, b) => b.from - a.from)) {
    const before = edited.slice(0, paragraphs[from - 1]?.start);
    const after = edited.slice(paragraphs[to - 1]?.end);
    edited = before + (text.trim() ? text.trim() + after : after.replace(/^\s*\n/, ""));
  }
  return edited.trim();
}
