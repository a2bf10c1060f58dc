import type { Nodes } from "mdast";
import { parseMarkdown } from "../../src/text/markdown.js";
import { link, type Span, type Style } from "./view.js";

const styles: Partial<Record<Nodes["type"], Style>> = { strong: "bold", heading: "bold", emphasis: "italic" };

/** Emphasis, headings and links become formatting. All else, such as list marks and tables, stays as written. */
function spansOf(node: Nodes, source: string): Span[] {
  const { start, end } = node.position ?? {};
  if (node.type === "text") return [{ text: node.value }];
  if (!("children" in node)) return [{ text: source.slice(start?.offset, end?.offset) }];

  const style = styles[node.type];
  if (style || node.type === "link") {
    const inner = node.children.flatMap((child) => spansOf(child, source));
    if (style) {
      return inner.map((span) => ({ ...span, styles: [...new Set([style, ...(span.styles ?? [])])] }));
    }
    return inner.map((span) => ({ ...span, ...link(span.text, "url" in node ? node.url : null) }));
  }

  let at = start?.offset ?? 0;
  const spans = node.children.flatMap((child) => {
    const before = source.slice(at, child.position?.start.offset);
    at = child.position?.end.offset ?? at;
    return [{ text: before }, ...spansOf(child, source)];
  });
  return [...spans, { text: source.slice(at, end?.offset) }];
}

export function formatted(markdown: string): Span[] {
  return spansOf(parseMarkdown(markdown), markdown);
}
