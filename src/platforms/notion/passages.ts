import type { Nodes } from "mdast";
import { parseMarkdown } from "../../text/markdown.js";
import { type Definitions, definitionsOf, inlinesOf, withoutPictures } from "./inline.js";
import { type Marks, marks, type Piece, piecesOf } from "./rich-text.js";

/** One character, or a whole equation. `style` is its marks and link in a form that can be compared. */
export type Letter = { text: string; isEquation: boolean; marks: Marks; link?: string; style: string };

/** A paragraph, heading, cell, caption or piece of code, however its Markdown is spelt. */
export type Passage = {
  /** All that an edit in place cannot change: its kind, what it lies within, and an image's address. */
  shape: string;
  letters: Letter[];
  isImage: boolean;
  line: number;
  /** Its place among its siblings, which for a cell is its column. */
  place: number;
};

export function passagesOf(body: string): Passage[] {
  const root = parseMarkdown(body.replace(/\r\n?/g, "\n"));
  return passagesIn(root, "", 0, definitionsOf(root));
}

function passagesIn(node: Nodes, within: string, place: number, definitions: Definitions): Passage[] {
  const shape = `${within}/${kindOf(node)}`;
  const passage = (pieces: Piece[], image?: string): Passage => ({
    shape: `${shape} ${image ?? ""}`,
    letters: pieces.flatMap(lettersOf),
    isImage: image !== undefined,
    line: node.position?.start.line ?? 0,
    place,
  });

  if (node.type === "paragraph" || node.type === "heading" || node.type === "tableCell") {
    const [first, ...rest] = node.children;
    if (first?.type === "image" && rest.length === 0) return [passage(piecesOf(first.alt ?? ""), first.url)];
    return [passage(withoutPictures(inlinesOf(node.children, definitions)))];
  }
  if ("children" in node) {
    return node.children.flatMap((child, index) => passagesIn(child, shape, index, definitions));
  }
  return [passage(piecesOf("value" in node ? node.value : ""))];
}

function kindOf(node: Nodes): string {
  if (node.type === "heading") return `heading ${node.depth}`;
  if (node.type === "list") return `list ${node.ordered}`;
  if (node.type === "listItem") return `item ${node.checked}`;
  return node.type === "code" ? `code ${node.lang}` : node.type;
}

export function lettersOf(piece: Piece): Letter[] {
  const isEquation = piece.type === "equation";
  const link = isEquation ? undefined : piece.text.link?.url;
  const style = JSON.stringify([isEquation, marks.filter((mark) => piece.annotations?.[mark]), link]);
  const texts = isEquation ? [piece.equation.expression] : [...piece.text.content];
  return texts.map((text) => ({ text, isEquation, marks: piece.annotations ?? {}, link, style }));
}

export function wordsOf({ letters }: Passage): string {
  return letters.map(({ text }) => text).join("");
}

/** Markdown cannot say whether a space at the edge of an emphasis belongs to it. */
export function isSame(one: Passage | undefined, other: Passage | undefined): boolean {
  if (!one || one.shape !== other?.shape || one.letters.length !== other.letters.length) return false;
  return one.letters.every(({ text, style }, index) => {
    const letter = other.letters[index];
    return text === letter?.text && (style === letter.style || !text.trim());
  });
}
