import type { Draft } from "../domain/draft.js";
import { splitTitle } from "./article.js";
import { commentsIn, withoutComments } from "./comments.js";
import { findFrontMatter } from "./front-matter.js";
import { contentsOf, ownFields } from "./post-fields.js";
import { blanked } from "./ranges.js";

export type OwnersText = {
  title: string | null;
  body: string;
  /** What its front matter says, if it has any. */
  fields: Omit<NonNullable<Draft["fields"]>, "in_place"> | null;
};

/** The owner's Markdown as readers may see it: its front matter read, and its comments left out. */
export function readOwnersText(markdown: string): OwnersText {
  const { yaml, end } = findFrontMatter(markdown) ?? {};
  if (yaml === undefined) return { ...splitTitle(withoutComments(markdown)), fields: null };
  const front_matter = ownFields(yaml);
  const { title, ...fields } = contentsOf(front_matter).fields;
  const body = withoutComments(markdown.slice(end));
  const headed = splitTitle(body);
  // A first heading that only repeats the title would show it twice.
  const isOwnHeading = title !== "" && headed.title !== title;
  return {
    ...(isOwnHeading ? { title, body: body.trim() } : headed),
    fields: { ...fields, front_matter },
  };
}

/** Each whole template tag and HTML tag, once. */
export function tagsIn(markdown: string): string[] {
  return [...new Set(markdown.match(/\{\{[<%][^{}]*[>%]\}\}|\{%[^{}]*%\}|<\/?[a-z][^<>]*>/g))];
}

const READ_FIELD = /^(?:title|summary|description)\s*[:=]\s*["']?|["']$/gi;

/** The body, the title and the summary, each on its own line of the file. Other fields and comments are blanked. */
export function readersWords(markdown: string): string {
  const end = findFrontMatter(markdown)?.end ?? 0;
  const fields = markdown
    .slice(0, end)
    .split("\n")
    .map((line) => (/^(?:title|summary|description)\b/i.test(line) ? line.replace(READ_FIELD, "") : ""));
  const body = markdown.slice(end);
  return fields.join("\n") + blanked(body, commentsIn(body));
}
