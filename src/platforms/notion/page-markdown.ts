import { markerOf } from "./callouts.js";
import { destination, escaped, fenceFor, inlineMarkdown } from "./inline-markdown.js";
import { plainText, type StoredBlock } from "./stored.js";

/** Where in Notion a line's words are kept. */
export type Origin = { block: StoredBlock; part: "rich_text" | "caption" | "cells" };

/** A line without an origin cannot be edited. */
export type Line = { text: string; origin?: Origin };

/** A callout that is to be read back as one. Any other is written as a quote. */
export const MARKED_CALLOUT = "marked_callout";

const BLANK: Line = { text: "" };
const LIST_ITEMS = ["bulleted_list_item", "numbered_list_item", "to_do"];

export function markdownOfPage(blocks: StoredBlock[]): string {
  return markdownOf(linesOf(blocks));
}

export function markdownOf(lines: Line[]): string {
  return lines.map(({ text }) => `${text}\n`).join("");
}

/** The blocks as Markdown, which is the same on every read of an unchanged page. */
export function linesOf(blocks: StoredBlock[]): Line[] {
  let number = 0;
  let previous: string | undefined;
  return blocks.flatMap((block) => {
    number = block.type === "numbered_list_item" ? number + 1 : 0;
    const lines = blockLines(block, number);
    if (lines.length === 0) return [];
    const isClose = !previous || (previous === block.type && LIST_ITEMS.includes(block.type));
    previous = block.type;
    return isClose ? lines : [BLANK, ...lines];
  });
}

function blockLines(block: StoredBlock, number: number): Line[] {
  const { type, content, children } = block;
  const own = (part: "rich_text" | "caption", prefix = ""): Line[] => {
    const text = inlineMarkdown(content[part]);
    return text ? [{ text: prefix + text, origin: { block, part } }] : [];
  };
  const withChildren = (lines: Line[]) => apart(lines, linesOf(children));

  switch (type) {
    case "paragraph":
    case "toggle":
      return withChildren(own("rich_text"));
    case "heading_1":
    case "heading_2":
    case "heading_3":
    case "heading_4":
      return withChildren(own("rich_text", `${"#".repeat(Number(type.at(-1)))} `));
    case "bulleted_list_item":
      return prefixed("- ", withChildren(own("rich_text")));
    case "numbered_list_item":
      return prefixed(`${number}. `, withChildren(own("rich_text")));
    case "to_do":
      return prefixed("- ", withChildren(own("rich_text", content.checked ? "[x] " : "[ ] ")));
    case "quote":
    case "callout":
      return prefixed("> ", withChildren(own("rich_text")), "> ");
    case MARKED_CALLOUT:
      return prefixed("> ", [{ text: markerOf(content.icon) }, ...withChildren(own("rich_text"))], "> ");
    case "code":
      return apart(codeLines(block), own("caption"));
    case "equation":
      return ["$$", ...(content.expression ?? "").split(/\r\n?|\n/), "$$"].map((text) => ({ text }));
    case "divider":
      return [{ text: "***" }];
    case "table":
      return children.flatMap(rowLines);
    case "image":
      return [{ text: `![${captionOf(block)}](${addressOf(block)})`, origin: { block, part: "caption" } }];
    case "column_list":
    case "column":
      return linesOf(children);
    case "synced_block":
      // A change to a copy would also change the page that it comes from.
      return content.synced_from ? linesOf(children).map(({ text }) => ({ text })) : linesOf(children);
    default:
      return withChildren([{ text: standIn(block) }]);
  }
}

function apart(first: Line[], second: Line[]): Line[] {
  return first.length > 0 && second.length > 0 ? [...first, BLANK, ...second] : [...first, ...second];
}

function prefixed(first: string, lines: Line[], others = " ".repeat(first.length)): Line[] {
  return lines.map(({ text, origin }, index) => {
    const prefix = index === 0 ? first : others;
    return { text: text ? prefix + text : prefix.trimEnd(), origin };
  });
}

function codeLines(block: StoredBlock): Line[] {
  const code = plainText(block.content.rich_text);
  const fence = fenceFor(code, 3);
  const language = (block.content.language ?? "").replace("plain text", "text").replaceAll(" ", "-");
  const origin: Origin = { block, part: "rich_text" };
  return [fence + language, ...code.split(/\r\n?|\n/), fence].map((text) => ({ text, origin }));
}

function rowLines(block: StoredBlock, index: number): Line[] {
  const cells = (block.content.cells ?? []).map((cell) => inlineMarkdown(cell).replace(/(?<!\\)\|/g, "\\|"));
  const row: Line = { text: `| ${cells.join(" | ")} |`, origin: { block, part: "cells" } };
  return index === 0 ? [row, { text: `|${" --- |".repeat(cells.length)}` }] : [row];
}

function captionOf({ content }: StoredBlock): string {
  return escaped(
    plainText(content.caption)
      .trim()
      .replace(/[\r\n]/g, " "),
  );
}

/** A file in Notion's keeping is signed anew on every read, and the signature is not ours to pass on. */
function addressOf({ content }: StoredBlock): string {
  return destination(content.file?.url.replace(/\?.*/s, "") ?? content.external?.url ?? content.url ?? "");
}

function standIn(block: StoredBlock): string {
  const kind = block.type.replaceAll("_", " ");
  const address = addressOf(block);
  if (address) return `[${captionOf(block) || kind}](${address})`;
  const { title } = block.content;
  return typeof title === "string" && title ? `(Notion ${kind}: ${escaped(title)})` : `(Notion ${kind})`;
}
