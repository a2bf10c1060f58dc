import { compile } from "css-select";
import { type AnyNode, type ChildNode, type Element, isTag, isText, Text } from "domhandler";

/** A test for elements that match any of the CSS selectors. */
export function matching(...selectors: string[]): (element: Element) => boolean {
  // The trees change between calls, so nothing may be remembered about them.
  return compile<AnyNode, Element>(selectors.join(","), { cacheResults: false });
}

/** The text within a node, or undefined if it is longer than `most`, where the reading stops. */
export function shortTextOf(node: ChildNode, most: number): string | undefined {
  let text = "";
  let steps = 0;
  function isShort(part: ChildNode): boolean {
    steps += 1;
    if (isText(part)) text += part.data;
    return text.length <= most && steps <= most && (!isTag(part) || part.children.every(isShort));
  }
  return isShort(node) ? text : undefined;
}

export function isBlank(node: ChildNode): boolean {
  return !isTag(node) && (!isText(node) || node.data.trim() === "");
}

/** The element beside this one, unless words stand between them. */
export function neighbour(element: Element, side: "prev" | "next"): Element | undefined {
  let node = element[side];
  while (node && isBlank(node)) node = node[side];
  return node && isTag(node) ? node : undefined;
}

/** Changes an element where it stands. Taking it out of its parent would cost a search among all its siblings. */
export function rewrite(
  element: Element,
  name: string,
  attributes: Record<string, string>,
  contents: (ChildNode | string)[],
): void {
  const children = contents.map((part) => (typeof part === "string" ? new Text(part) : part));
  for (const [at, child] of children.entries()) {
    Object.assign(child, { parent: element, prev: children[at - 1] ?? null, next: children[at + 1] ?? null });
  }
  Object.assign(element, { name, attribs: attributes, children });
}

export function erase(element: Element): void {
  rewrite(element, "span", {}, []);
}
