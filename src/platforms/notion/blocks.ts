import type { List, RootContent, Table } from "mdast";
import { withoutComments } from "../../text/comments.js";
import { parseMarkdown } from "../../text/markdown.js";
import type { BodyBlock, Content } from "./body-block.js";
import { withQuotedCallouts } from "./callout-forms.js";
import { asCallout } from "./callouts.js";
import { codeLanguage } from "./code-languages.js";
import {
  type Definitions,
  definitionsOf,
  type Inline,
  inlinesOf,
  isEquation,
  withoutPictures,
} from "./inline.js";
import { bytesOf, MAX_BLOCK_BYTES, MAX_ITEMS, MAX_TEXT } from "./limits.js";
import { inBlockSizes, type Piece, piecesOf } from "./rich-text.js";

type Source = { markdown: string; definitions: Definitions };

/** Whatever Notion has no block for stays on the page as text. */
export function blocksOf(body: string): BodyBlock[] {
  const plain = body.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const markdown = withQuotedCallouts(withoutComments(plain, { dropMore: true }));
  const root = parseMarkdown(markdown);
  return convertAll(root.children, { markdown, definitions: definitionsOf(root) });
}

function convertAll(nodes: RootContent[], source: Source): BodyBlock[] {
  return nodes.flatMap((node) => convert(node, source));
}

function convert(node: RootContent, source: Source): BodyBlock[] {
  switch (node.type) {
    case "paragraph":
      return paragraphs(inlinesOf(node.children, source.definitions));
    case "heading": {
      const pieces = withoutPictures(inlinesOf(node.children, source.definitions));
      return textBlocks(`heading_${Math.min(node.depth, 3)}`, pieces);
    }
    case "list":
      return listItems(node, source);
    case "blockquote": {
      const quote = container("quote", convertAll(node.children, source));
      const isEscaped = source.markdown[node.children[0]?.position?.start.offset ?? -1] === "\\";
      return [isEscaped ? quote : asCallout(quote)];
    }
    case "code":
      return code(node.value, node.lang ?? "", node.meta ?? "");
    case "math":
      return isEquation(node.value) && !node.meta
        ? [block("equation", { expression: node.value.trim() })]
        : code(node.value, "latex", node.meta ?? "");
    case "table":
      return table(node, source);
    case "thematicBreak":
      return [block("divider", {})];
    case "footnoteDefinition":
      return labelled(`[${node.label ?? node.identifier}] `, convertAll(node.children, source));
    case "html":
      return textBlocks("paragraph", piecesOf(node.value));
    default: {
      // A definition that is used shows in its links. Front matter and unused ones show as written.
      const isShown = node.type === "definition" && source.definitions.get(node.identifier) === node;
      return isShown ? [] : textBlocks("paragraph", piecesOf(asWritten(node, source)));
    }
  }
}

function asWritten({ position }: RootContent, { markdown }: Source): string {
  return markdown.slice(position?.start.offset, position?.end.offset);
}

function block(type: string, content: Content, children: BodyBlock[] = []): BodyBlock {
  return { type, content, children };
}

function textBlocks(type: string, pieces: Piece[], content: Content = {}): BodyBlock[] {
  return inBlockSizes(pieces).map((rich_text) => block(type, { ...content, rich_text }));
}

/** A picture is a block of its own in Notion, so it divides its paragraph. */
function paragraphs(inlines: Inline[]): BodyBlock[] {
  const blocks: BodyBlock[][] = [];
  let pieces: Piece[] = [];
  function endParagraph(): void {
    const isBlank = pieces.every((piece) => piece.type === "text" && !piece.text.content.trim());
    if (!isBlank) blocks.push(textBlocks("paragraph", pieces));
    pieces = [];
  }
  for (const inline of inlines) {
    if (inline.type === "picture") {
      endParagraph();
      const [caption, ...more] = inBlockSizes(inline.caption);
      blocks.push([block("image", { external: { url: inline.url }, caption })]);
      pieces = more.flat();
    } else {
      pieces.push(inline);
    }
  }
  endParagraph();
  return blocks.flat();
}

/** A quote or list item: its first paragraph is its own text, and the rest are its children. */
function container(type: string, blocks: BodyBlock[], content: Content = {}): BodyBlock {
  const [first, ...rest] = blocks;
  return first?.type === "paragraph" && first.children.length === 0
    ? block(type, { ...content, ...first.content }, rest)
    : block(type, { ...content, rich_text: [] }, blocks);
}

function labelled(label: string, blocks: BodyBlock[]): BodyBlock[] {
  const { content, children } = container("paragraph", blocks);
  return [...textBlocks("paragraph", [...piecesOf(label), ...(content.rich_text ?? [])]), ...children];
}

function listItems({ children: items, ordered, start }: List, source: Source): BodyBlock[] {
  const first = start ?? 1;
  return items.flatMap(({ children, checked }, index) => {
    const blocks = convertAll(children, source);
    if (typeof checked === "boolean") return container("to_do", blocks, { checked });
    if (!ordered) return container("bulleted_list_item", blocks);
    // Notion counts every list from 1, which would change the writer's numbers.
    return first === 1 ? container("numbered_list_item", blocks) : labelled(`${first + index}. `, blocks);
  });
}

function code(text: string, fence: string, remark = ""): BodyBlock[] {
  const known = codeLanguage(fence);
  const language = known ?? "plain text";
  const caption = `${known ? "" : fence} ${remark}`.trim();
  if (caption.length > MAX_TEXT) {
    return [
      ...textBlocks("paragraph", piecesOf(caption)),
      ...textBlocks("code", piecesOf(text), { language }),
    ];
  }
  return textBlocks("code", piecesOf(text), { language, caption: piecesOf(caption) });
}

function table(node: Table, source: Source): BodyBlock[] {
  const width = node.children.reduce((widest, row) => Math.max(widest, row.children.length), 1);
  const asCode = () => code(asWritten(node, source), "markdown");
  if (width > MAX_ITEMS) return asCode();

  const rows = node.children.map((row) =>
    Array.from({ length: width }, (_, column) =>
      withoutPictures(inlinesOf(row.children[column]?.children ?? [], source.definitions)),
    ),
  );
  const fits = (cells: Piece[][]) =>
    bytesOf(cells) <= MAX_BLOCK_BYTES && cells.every((cell) => cell.length <= MAX_ITEMS);
  if (!rows.every(fits)) return asCode();

  const children = rows.map((cells) => block("table_row", { cells }));
  return [block("table", { table_width: width, has_column_header: true }, children)];
}
