import type { Nodes } from "mdast";
import { htmlToText, tidyText } from "../../text/html.js";
import { parseMarkdown } from "../../text/markdown.js";

const TEMPLATE_TAG = /\{\{[<%][^{}]*[>%]\}\}|\{%[^{}]*%\}|\{:[^{}]*\}/g;
const WIKI_LINK = /(!?)\[\[(?:[^[\]|]*\|)?([^[\]|]*)\]\]/g;

/** What stands between the children of a node. Words within a line have nothing between them. */
const SEPARATORS: Partial<Record<Nodes["type"], string>> = {
  root: "\n\n",
  blockquote: "\n\n",
  footnoteDefinition: "\n\n",
  list: "\n",
  listItem: "\n",
  table: "\n",
  tableRow: " | ",
};

/** The words that a reader of the page sees, with blank lines between paragraphs. */
export function plainTextOf(markdown: string): string {
  return tidyText(wordsOf(parseMarkdown(markdown.replace(TEMPLATE_TAG, ""))));
}

function wordsOf(node: Nodes): string {
  if ("children" in node) return node.children.map(wordsOf).join(SEPARATORS[node.type] ?? "");
  if (node.type === "break") return "\n";
  if (node.type === "html") return htmlToText(node.value);
  if (node.type === "text") return node.value.replace(WIKI_LINK, (_, embed, words) => (embed ? "" : words));
  return "value" in node ? node.value : "";
}
