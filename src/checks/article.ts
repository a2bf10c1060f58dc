import type { Root } from "mdast";
import { parseMarkdown } from "../text/markdown.js";
import { lineFinder } from "../text/ranges.js";

export type ParsedArticle = {
  tree: Root;
  /** The line, counted from 1, that holds this offset. */
  lineAt(offset: number): number;
};

export function parseArticle(text: string): ParsedArticle {
  return { tree: parseMarkdown(text), lineAt: lineFinder(text) };
}
