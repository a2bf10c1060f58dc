import type { Message, RichBlock, RichBlockCaption, RichText } from "grammy/types";

function inline(rich: RichText | undefined): string {
  if (rich === undefined || typeof rich === "string") return rich ?? "";
  if (Array.isArray(rich)) return rich.map(inline).join("");
  switch (rich.type) {
    case "url":
      return inline(rich.text) === rich.url ? rich.url : `[${inline(rich.text)}](${rich.url})`;
    case "code":
      return `\`${inline(rich.text)}\``;
    case "strikethrough":
      return `~~${inline(rich.text)}~~`;
    case "superscript":
      return `^${inline(rich.text)}`;
    case "mathematical_expression":
      return `$${rich.expression}$`;
    case "custom_emoji":
      return rich.alternative_text;
    default:
      return "text" in rich ? inline(rich.text) : "";
  }
}

function credited(text: string, credit: RichText | undefined): string {
  return credit ? `${text}\n— ${inline(credit)}` : text;
}

function captionOf(caption: RichBlockCaption | undefined): string {
  return credited(inline(caption?.text), caption?.credit);
}

function quotation(text: string, credit: RichText | undefined): string {
  return credited(text, credit).replace(/^/gm, "> ");
}

function textOfBlock(block: RichBlock): string {
  switch (block.type) {
    case "heading":
      return `${"#".repeat(block.size)} ${inline(block.text)}`;
    case "pre":
      return `\`\`\`${block.language ?? ""}\n${inline(block.text)}\n\`\`\``;
    case "mathematical_expression":
      return `$$${block.expression}$$`;
    case "list":
      return block.items
        .map(
          ({ value, blocks }) =>
            `${value ? `${value}.` : "-"} ${textOfBlocks(blocks).replace(/\n+/g, "\n   ")}`,
        )
        .join("\n");
    case "blockquote":
      return quotation(textOfBlocks(block.blocks), block.credit);
    case "expandable_blockquote":
    case "pullquote":
      return quotation(inline(block.text), block.credit);
    case "table":
      return [
        inline(block.caption),
        ...block.cells.map((row) => row.map(({ text }) => inline(text)).join(" | ")),
      ].join("\n");
    case "details":
      return `${inline(block.summary)}\n\n${textOfBlocks(block.blocks)}`;
    case "collage":
    case "slideshow":
      return `${textOfBlocks(block.blocks)}\n${captionOf(block.caption)}`;
    default:
      return "text" in block ? inline(block.text) : "caption" in block ? captionOf(block.caption) : "";
  }
}

function textOfBlocks(blocks: readonly RichBlock[]): string {
  return blocks
    .map((block) => textOfBlock(block).trim())
    .filter(Boolean)
    .join("\n\n");
}

/** A rich message has blocks in place of a text. From here on it is a message in Markdown like any other. */
export function withPlainText(message: Message): Message {
  const { rich_message, ...plain } = message;
  return rich_message ? { ...plain, text: textOfBlocks(rich_message.blocks) } : message;
}
