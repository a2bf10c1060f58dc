import { type AnyNode, Element, isTag, isText, Text } from "domhandler";
import { findOne } from "domutils";
import { matching } from "./nodes.js";

const isScripts = matching(".msupsub");
const isFraction = matching(".mfrac");
const isRoot = matching(".sqrt");
const isStack = matching(".vlist");
const reachesBelowLine = matching(".vlist-t2");

/** The TeX of a formula that KaTeX laid out as HTML alone. */
export function texOfKatexLayout(node: AnyNode): string {
  if (isText(node)) return node.data.replaceAll("\u200B", "").replaceAll("−", "-");
  if (!isTag(node)) return "";
  if (isFraction(node)) {
    const [below = "", above = ""] = stackedIn(node);
    return `\\frac{${above}}{${below}}`;
  }
  if (isScripts(node)) {
    const [first = "", second] = stackedIn(node);
    if (second !== undefined) return `_{${first}}^{${second}}`;
    return node.children.filter(isTag).some(reachesBelowLine) ? `_{${first}}` : `^{${first}}`;
  }
  const inner = node.children.map(texOfKatexLayout).join("");
  return isRoot(node) ? `\\sqrt{${inner}}` : inner;
}

/** KaTeX lists what it stacks from the bottom up. */
function stackedIn(element: Element): string[] {
  const layers = findOne(isStack, element.children)?.children ?? [];
  return layers.map(texOfKatexLayout).filter((layer) => layer.trim() !== "");
}

/** The MathML of a formula that MathJax drew as SVG, where each group names its element and each shape its letter. */
export function mathmlOfDrawing(node: AnyNode): (Element | Text)[] {
  if (isText(node)) return node.data.trim() === "" ? [] : [new Text(node.data)];
  if (!isTag(node)) return [];
  const { "data-mml-node": name, "data-c": code = "" } = node.attribs;
  if (/^[\da-f]{1,5}$/i.test(code)) {
    // Variables are drawn in Unicode's mathematical italics.
    return [new Text(String.fromCodePoint(Number.parseInt(code, 16)).normalize("NFKC"))];
  }
  const children = node.children.flatMap(mathmlOfDrawing);
  if (name === undefined) return children;
  // The sign of a root is drawn as an operator of its own.
  const parts = children.filter((child) => !(isTag(child) && child.children.some(isRootSign)));
  return [new Element(/^m[a-z]+$/.test(name) ? name : "mrow", {}, parts)];
}

function isRootSign(node: AnyNode): boolean {
  return isText(node) && node.data === "√";
}
