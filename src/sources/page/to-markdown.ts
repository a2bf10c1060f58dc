import { unescape as percentDecode } from "node:querystring";
import TurndownService from "turndown";
import { oneLine } from "../../text/html.js";
import type { Document } from "../document.js";
import { htmlArticleOf, isHtmlPage, plainTextOf } from "./parse.js";

export type MarkdownPage = { name: string; text: string; origin: "file" | "page" };

/** A page's article as Markdown. Its relative links stay relative. */
export function markdownOf(document: Document): MarkdownPage {
  // Markdown may open with an HTML tag, so a server that says "text" is believed.
  if (/^text\/(plain|(x-)?markdown)/i.test(document.contentType) || !isHtmlPage(document)) {
    const file = new URL(document.address).pathname.split("/").at(-1);
    return { name: percentDecode(file || document.name), text: plainTextOf(document), origin: "file" };
  }

  const { title, content } = htmlArticleOf(document);
  const turndown = new TurndownService({ headingStyle: "atx", codeBlockStyle: "fenced" });
  turndown.remove(["script", "style", "noscript"]);
  turndown.addRule("formula", {
    filter: (node) => node.hasAttribute("data-tex"),
    replacement: (_, node) =>
      node.hasAttribute("data-tex-block") ? `\n\n$$\n${node.textContent}\n$$\n\n` : `$$${node.textContent}$$`,
  });
  turndown.addRule("struck", { filter: ["del", "s"], replacement: (words) => `~~${words}~~` });
  const heading = title ? `# ${turndown.escape(oneLine(title))}\n\n` : "";
  const name = oneLine(title) || document.name;
  return { name, text: `${heading}${turndown.turndown(content)}\n`, origin: "page" };
}
