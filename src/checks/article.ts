import type { Root } from "mdast";
import { parseMarkdown } from "../text/markdown.js";

export type ParsedArticle = {
  tree: Root;
  /** The line, counted from 1, that holds this offset. */
  lineAt(offset: number): number;
};

export function parseArticle(text: string): ParsedArticle {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  function lineAt(offset: number): number {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }
  return { tree: parseMarkdown(text), lineAt };
}
